<root BTCPP_format="4" main_tree_to_execute="Main">
  <BehaviorTree ID="Main">
    <Sequence>
      <RunOnce><Script code="laps := 0; need := 2; word := 'none'"/></RunOnce>
      <Parallel success_count="{need}" failure_count="3">
        <LoopInt queue="{queue}" value="{item}">
          <ForceSuccess><Work _post="laps += 1"/></ForceSuccess>
        </LoopInt>
        <Repeat num_cycles="-1">
          <ForceSuccess><WaitValueUpdate entry="{laps}"><SubTree ID="Part" side="{name}"/></WaitValueUpdate></ForceSuccess>
        </Repeat>
        <KeepRunningUntilFailure _while="laps &lt; 6" _onHalted="word = 'halted'">
          <Precondition if="laps != 2" else="SUCCESS"><Timeout msec="35"><Sleep msec="25"/></Timeout></Precondition>
        </KeepRunningUntilFailure>
      </Parallel>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Part">
    <Switch2 variable="{side}" case_1="left" case_2="right">
      <SequenceWithMemory><Work/><Script code="side = 'right'; own := 1.5"/></SequenceWithMemory>
      <Work _onSuccess="side = 'left'"/>
      <AlwaysFailure/>
    </Switch2>
  </BehaviorTree>
</root>
