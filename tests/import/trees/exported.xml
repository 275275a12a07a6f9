<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Main">
  <BehaviorTree ID="Main">
    <SequenceWithMemory name="steps">
      <SubTree ID="Add" total="{halts}" amount="{count}" factor="10"/>
      <SubTree ID="Shared" __shared_blackboard="true" _autoremap="true"/>
      <RetryUntilSuccessful num_attempts="2">
        <Parallel success_count="1">
          <Action ID="arm.work" speed="{@speed}" name="reach"/>
        </Parallel>
      </RetryUntilSuccessful>
    </SequenceWithMemory>
  </BehaviorTree>
  <BehaviorTree ID="Add">
    <Script code="total += amount * factor"/>
  </BehaviorTree>
  <BehaviorTree ID="Shared">
    <Script code="halts += 1000"/>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="arm.work">
      <input_port name="speed" type="f32" default="">In &lt;metres&gt; a second.</input_port>
    </Action>
  </TreeNodesModel>
</root>
