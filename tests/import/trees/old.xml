<root main_tree_to_execute="Old tree">
  <!-- Format 3 -- with no word of it. -->
  <include path="parts/inner.xml"/>
  <BehaviorTree ID="Old tree">
    <SequenceStar name="steps">
      <SubTree ID="Add" total="halts" amount="{count}"/>
      <SubTree ID="Shared" __shared_blackboard="true" halts="void"/>
      <Decorator ID="RetryUntilSuccesful" num_attempts="2">
        <Parallel threshold="1"><Action ID="arm.work" name="reach" _description="An editor's"/></Parallel>
      </Decorator>
    </SequenceStar>
  </BehaviorTree>
</root>
