<root BTCPP_format="4">
  <BehaviorTree ID="Truths">
    <Sequence>
      <ScriptCondition code="1 + 2 * 3 == 7 && (1 + 2) * 3 == 9 && 7 - 2 - 1 == 4 && 8 / 4 / 2 == 1 && -2 * -2 == 4"/>
      <ScriptCondition code="0xFF == 255 && 1e3 == 1000 && 2.5e-1 == 0.25 && true + true == 2"/>
      <ScriptCondition code="6 & 3 == 2 && 4 | 1 == 5 && 5 ^ 1 == 4 && 1 | 2 & 0 == 1 && ~0 == -1"/>
      <ScriptCondition code="0 < 1 <= 1 && !(3 > 2 > 2) && 1 != 2 && 0.1 + 0.2 == 0.3 && 1 != 1.001"/>
      <ScriptCondition code="(0 || 2) && !(0 && 1) && (0 ? 1 : 0 ? 2 : 3) == 3"/>
      <ScriptCondition code="a := 'x'; b := a + &quot;y&quot; + a; b == 'xyx' && b > a && b .. 1.5 .. 2 == 'xyx1.52';"/>
      <ScriptCondition code="n := m := 4; n += 2; n -= 1; n *= 4; n /= 5; n == m && m == LIMIT"/>
      <ScriptCondition code="a == (a := 'z') ? false : a == 'z'"/>
      <ScriptCondition code="größe := 2; @größe == 2"/>
      <Inverter><ScriptCondition code="1; 0"/></Inverter>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Conversions">
    <Sequence>
      <Script code="small := given"/>
      <Script code="address := '127.0.0.' .. small; copy := address; list := '1;2'; label := 'n' .. small"/>
      <SetBlackboard output_key="second" value="10.0.0.1"/>
    </Sequence>
  </BehaviorTree>

  <BehaviorTree ID="Text">
    <Script name="&quot;); panic!(); //{}" code="text := '&quot;#; \n } {0} */ é'"/>
  </BehaviorTree>
</root>
