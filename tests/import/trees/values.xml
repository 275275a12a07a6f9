<root BTCPP_format="4">
  <BehaviorTree ID="Spellings">
    <Repeat num_cycles="2 ">
      <Timeout msec="1000.0">
        <Script code="count += 1
                      small := '7.0'
                      (count == 2) ? (small += 1) : 0"/>
      </Timeout>
    </Repeat>
  </BehaviorTree>

  <BehaviorTree ID="Json">
    <SetBlackboard output_key="text" value='{"rate": 4}'/>
  </BehaviorTree>

  <BehaviorTree ID="Planned">
    <Sequence>
      <Fallback>
        <Script code="followed := plan"/>
        <Script code="plan := goal; followed := plan"/>
      </Fallback>
      <SubTree ID="Spend" left="3" rest="{rest}"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Spend">
    <Script code="left -= 1; rest := left"/>
  </BehaviorTree>

  <BehaviorTree ID="Faulty">
    <Fallback>
      <Script code="code := goal"/>
      <ScriptCondition code="code == 0"/>
    </Fallback>
  </BehaviorTree>
</root>
