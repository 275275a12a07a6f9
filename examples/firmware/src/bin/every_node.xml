<root BTCPP_format="4">
  <BehaviorTree ID="Imported">
    <Parallel success_count="{limit}" _onHalted="limit += 1">
      <Compare limit="{limit}" excess="{excess}"/>
      <Compare limit="7" _skipIf="excess > 2 && limit != 3"/>
      <Timeout msec="{limit}"><Work _while="excess"/></Timeout>
      <LoopInt queue="1;2" value="{excess}"><SkipUnlessUpdated entry="{limit}"><Work/></SkipUnlessUpdated></LoopInt>
      <RunOnce><Precondition if="excess &lt; 5"><Script code="limit := excess * 2"/></Precondition></RunOnce>
    </Parallel>
  </BehaviorTree>
</root>
