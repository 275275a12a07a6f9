<!-- Shaped like Nav2's default: it replans while it follows the path, and clears the costmap and waits after a failure. -->
<root BTCPP_format="4" main_tree_to_execute="Navigate">
  <BehaviorTree ID="Navigate">
    <RecoveryNode number_of_retries="3" name="navigate">
      <PipelineSequence>
        <RateController hz="1">
          <ComputePathToPose goal="{goal}" path="{path}"/>
        </RateController>
        <FollowPath path="{path}" error_code_id="{error}"/>
      </PipelineSequence>
      <Sequence name="recover" _failureIf="error != BLOCKED">
        <ClearEntireCostmap/>
        <Sleep msec="1000"/>
      </Sequence>
    </RecoveryNode>
  </BehaviorTree>
</root>
