<!-- For the example of `include_tree!`. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Greet">
    <Sequence>
      <Script code="text := 'hello ' .. who"/>
      <Say message="{text}"/>
    </Sequence>
  </BehaviorTree>
</root>
