<root BTCPP_format="4">
  <BehaviorTree ID="Add"><Script code="total += amount * factor"/></BehaviorTree>
  <BehaviorTree ID="Shared"><Script code="halts += 1000"/></BehaviorTree>
  <BehaviorTree ID="Never reached"><NoSuchNode/><Inverter/></BehaviorTree>
  <TreeNodesModel>
    <SubTree ID="Add"><input_port name="factor" default="10"/></SubTree>
  </TreeNodesModel>
</root>
