<root BTCPP_format="4">
  <BehaviorTree ID="Navigate">
    <RecoveryNode number_of_retries="6">
      <PipelineSequence>
        <RateController hz="1">
          <RecoveryNode number_of_retries="1">
            <Plan goal="{goal}" path="{path}" error="{plan_error}"/>
            <Clear costmap="0"/>
          </RecoveryNode>
        </RateController>
        <RecoveryNode number_of_retries="1">
          <Follow path="{path}" error="{follow_error}"/>
          <Clear costmap="1"/>
        </RecoveryNode>
      </PipelineSequence>
      <ReactiveFallback>
        <GoalUpdated/>
        <RoundRobin wrap_around="true">
          <Sequence>
            <Clear costmap="1"/>
            <Clear costmap="0"/>
          </Sequence>
          <Recover action="2"/>
          <Recover action="3"/>
          <Recover action="4"/>
        </RoundRobin>
      </ReactiveFallback>
    </RecoveryNode>
  </BehaviorTree>
</root>
