<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Größe holen">
  <BehaviorTree ID="Größe holen">
    <ReactiveSequence name="Straße &amp; &quot;Weg&quot;">
      <Condition ID="is.charged" above="20"/>
      <Sequence>
        <Script code="tries := 0; note := 'a' .. tries"/>
        <Locate type="part" pose="{where.to}" gen="{tries}"/>
        <SubTree ID="Fetch" target="{where.to}" speed="0.5" _skipIf="tries > 3 &amp;&amp; !forced"/>
        <LoopInt queue="{bins}" value="{bin}">
          <Throttle rate="2"><Status text="{bin}"/></Throttle>
        </LoopInt>
        <AlwaysFailure/>
        <Sleep msec="10"/>
      </Sequence>
    </ReactiveSequence>
  </BehaviorTree>
  <BehaviorTree ID="Fetch">
    <Switch2 variable="{@mode}" case_1="fast" case_2="slow">
      <Move to="{target}" speed="{speed}"/>
      <Move to="1;2"/>
      <Move to="{nobody}"/>
    </Switch2>
  </BehaviorTree>
</root>
