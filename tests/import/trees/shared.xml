<root BTCPP_format="4" main_tree_to_execute="Main">
  <BehaviorTree ID="Main">
    <Sequence>
      <Script code="a := 1; b := 2; c := 3; d := 4; e := 5; f := 6; halts := ''"/>
      <ReactiveSequence>
        <Check _successIf="a != 3" value="{a}"/>
        <ParallelAll max_failures="6">
          <SubTree ID="Job" from="{a}" to="{b}" tag="one" limit="1"/>
          <SubTree ID="Job" from="{b}" to="{a}" tag="two" limit="2" _onHalted="halts := halts .. ' job'"/>
          <SubTree ID="Job" from="{c}" to="{d}" tag="three" limit="3" _while="d != 2"/>
          <Timeout msec="40"><SubTree ID="Job" from="{d}" to="{e}" tag="four" limit="1"/></Timeout>
          <SubTree ID="Job" from="{e}" to="{a}" tag="five" limit="2"/>
          <!-- Two names for one key need other code. -->
          <SubTree ID="Job" from="{f}" to="{f}" tag="six" limit="3"/>
        </ParallelAll>
      </ReactiveSequence>
      <Script code="a := b"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Job">
    <Sequence _onHalted="@halts := @halts .. ' ' .. tag">
      <Script code="own := from + limit; to := from"/>
      <Parallel success_count="2" failure_count="2">
        <SubTree ID="Step" value="{from}" tag="{tag}" result="{own}" _onHalted="own += 10"/>
        <SubTree ID="Step" value="{from}" tag="{tag}" result="{to}" _skipIf="own == 4"/>
      </Parallel>
      <Repeat num_cycles="{limit}"><Act value="{own}" tag="{tag}" result="{to}"/></Repeat>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Step">
    <Sequence>
      <SetBlackboard output_key="count" value="2"/>
      <Relay value="{value}" result="{result}">
        <Act value="{value}" tag="{tag}" result="{seen}" _onHalted="count += 1; @halts := @halts .. ' ' .. tag .. count"/>
      </Relay>
      <ForceSuccess>
        <SkipUnlessUpdated entry="seen"><Check value="{seen}"/></SkipUnlessUpdated>
      </ForceSuccess>
      <LoopDouble queue="1;2" value="{item}">
        <Switch2 variable="{item}" case_1="{count}" case_2="{value}">
          <Act value="{item}" tag="{tag}" result="{count}"/>
          <Sleep msec="10"/>
          <Script code="result := count"/>
        </Switch2>
      </LoopDouble>
    </Sequence>
  </BehaviorTree>
</root>
