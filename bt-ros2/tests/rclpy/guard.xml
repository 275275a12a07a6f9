<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <IsPressed/>
  </BehaviorTree>
</root>
