<!-- Replans every second while it follows the path, and tries a remedy that suits each failure. -->
<root BTCPP_format="4" main_tree_to_execute="Navigate">
  <BehaviorTree ID="Navigate">
    <RecoveryNode number_of_retries="6">
      <PipelineSequence>
        <RateController hz="1">
          <RecoveryNode number_of_retries="1">
            <PlanPath goal="{goal}" path="{path}" _onSuccess="plans += 1"/>
            <ClearCostmap/>
          </RecoveryNode>
        </RateController>
        <FollowPath name="follow the path" path="{path}" error_code="{error}"/>
      </PipelineSequence>
      <SubTree ID="Recover" cause="{error}"/>
    </RecoveryNode>
  </BehaviorTree>

  <BehaviorTree ID="Recover">
    <Switch2 variable="{cause}" case_1="BLOCKED" case_2="NO_PROGRESS">
      <Sleep name="wait for the way to clear" msec="2000"/>
      <RoundRobin>
        <ClearCostmap/>
        <Move name="spin" turn_rate="1" seconds="1"/>
        <Move name="back up" speed="-0.5" seconds="1"/>
        <Sleep name="wait" msec="1000"/>
      </RoundRobin>
      <ClearCostmap/>
    </Switch2>
  </BehaviorTree>
</root>
