<root BTCPP_format="4">
  <BehaviorTree ID="Dock">
    <RetryUntilSuccessful num_attempts="3" _skipIf="battery > 0.9">
      <DriveTo goal="{dock}" speed="0.2"/>
    </RetryUntilSuccessful>
  </BehaviorTree>
</root>
