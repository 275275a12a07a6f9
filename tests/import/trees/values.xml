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
</root>
