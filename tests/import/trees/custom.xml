<root BTCPP_format="4">
  <BehaviorTree ID="Tallied">
    <Tally ticks="{ticks}" _onHalted="halts += 1">
      <Wait/>
      <Wait/>
    </Tally>
  </BehaviorTree>

  <BehaviorTree ID="Sleeping">
    <ReactiveSequence>
      <IsQuiet/>
      <Wait/>
    </ReactiveSequence>
  </BehaviorTree>

  <BehaviorTree ID="Scripted">
    <ReactiveSequence>
      <IsQuiet _failureIf="halts == 1"/>
      <Wait/>
    </ReactiveSequence>
  </BehaviorTree>
</root>
