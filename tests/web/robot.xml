<root BTCPP_format="4" main_tree_to_execute="Pick">
  <BehaviorTree ID="Pick">
    <Sequence>
      <Script code="force := 2.5"/>
      <SubTree ID="Hold" force="{force}"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Hold">
    <RetryUntilSuccessful num_attempts="2">
      <Action ID="arm grip" name="grip" force="{force}"/>
    </RetryUntilSuccessful>
  </BehaviorTree>
</root>
