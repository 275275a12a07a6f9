<root BTCPP_format="4">
  <TreeNodesModel>
    <Condition ID="is.charged"><input_port name="above" type="unsigned char"/></Condition>
    <Action ID="Locate">
      <input_port name="type" type="std::string"/>
      <input_port name="gen" default="0"/>
      <output_port name="pose" type="geometry_msgs::msg::Pose_&lt;std::allocator&lt;void&gt; &gt;"/>
    </Action>
    <Action ID="Move">
      <input_port name="to" type="geometry_msgs::msg::Pose"/>
      <input_port name="speed" type="float" default="1.0"/>
    </Action>
    <Action ID="Status"><input_port name="text"/></Action>
    <Decorator ID="Throttle"><input_port name="rate" type="double"/></Decorator>
  </TreeNodesModel>
</root>
