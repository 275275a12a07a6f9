<root BTCPP_format="4">
  <BehaviorTree ID="Lending">
    <Sequence>
      <Plan from="{path}" path="{path}"/>
      <Follow path="{path}" again="{path}" speed="{speed}" laps="{laps}"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Literals">
    <Sequence>
      <Show count="7" flag="True" text=" {a}_b " list="1;2;3" pair="0.5;1" colour="red" type="{}" _editor="x"/>
      <Show count="1" flag="" text="" list="" pair="" colour="" type="" gone=""/>
      <Show count="0" flag="0"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="BadLiteral">
    <Show count="1"
          colour="mauve"/>
  </BehaviorTree>

  <BehaviorTree ID="Publishing">
    <PipelineSequence>
      <Each limit="{limit}" index="{index}">
        <Script code="seen := seen .. index" _skipIf="index == 1"/>
      </Each>
      <Follow path="{path}" laps="{laps}"/>
    </PipelineSequence>
  </BehaviorTree>
</root>
