<root BTCPP_format="4">
  <BehaviorTree ID="Quorum">
    <Parallel success_count="{count}" failure_count="2">
      <AlwaysSuccess/>
      <Work/>
    </Parallel>
  </BehaviorTree>

  <BehaviorTree ID="Counts">
    <Timeout msec="{count}"><Repeat num_cycles="-1"><Work/></Repeat></Timeout>
  </BehaviorTree>

  <BehaviorTree ID="While">
    <Sequence _while="count" _onHalted="halts += 1" _post="halts += 100">
      <Work _onHalted="halts += 10"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Rate">
    <PipelineSequence>
      <RateController hz="1" _skipIf="count"><Script code="halts += 1"/></RateController>
      <Work/>
    </PipelineSequence>
  </BehaviorTree>

  <BehaviorTree ID="Queue">
    <Sequence>
      <LoopInt queue="{queue}" value="{count}"><Script code="halts += count"/></LoopInt>
      <WaitValueUpdate entry="{queue}"><UnsetBlackboard key="count"/></WaitValueUpdate>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Cycles">
    <Repeat num_cycles="{count}"><Script code="halts += 1"/></Repeat>
  </BehaviorTree>
</root>
