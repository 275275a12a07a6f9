<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <Sequence>
      <RetryUntilSuccessful num_attempts="-1">
        <Heard seconds="{seconds}"/>
      </RetryUntilSuccessful>
      <Measure word="ab" length="{order}"/>
      <Work order="{order}" steps="{steps}" reason="{reason}"/>
    </Sequence>
  </BehaviorTree>
</root>
