<root BTCPP_format="4">
  <BehaviorTree ID="Leg">
    <Sequence>
      <Script code="laps := first"/>
      <Repeat num_cycles="-1"><Script code="laps += 1; @seen := laps"/></Repeat>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Old">
    <Sequence>
      <Script code="count := 1"/>
      <Parallel>
        <SubTree ID="Leg" first="10"/>
        <SubTree ID="Leg" first="20"/>
        <Work speed="1" _onHalted="count += 10"/>
      </Parallel>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Swapped">
    <Sequence name="mission">
      <Script code="count := 1"/>
      <Parallel>
        <Work _onHalted="count += 10" speed="2"/>
        <SubTree ID="Leg" first="20"/>
        <SubTree ID="Leg" first="10"/>
      </Parallel>
      <Script code="later := 1"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Remapped">
    <Sequence>
      <Script code="count := 1"/>
      <Parallel>
        <SubTree ID="Leg" first="10" laps="{outer}"/>
        <SubTree ID="Leg" first="20"/>
        <Work speed="1" _onHalted="count += 10"/>
      </Parallel>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Shorter">
    <Sequence>
      <Script code="count := 1"/>
      <Timeout msec="100"><Work speed="1" _onHalted="count += 10"/></Timeout>
    </Sequence>
  </BehaviorTree>
</root>
