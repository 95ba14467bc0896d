<additional>
  <vTypeDistribution id="mixed">
    <vType id="car" speedFactor="normc(1,0.1,0.5,2)" tau="1.2" impatience="0.2" probability="3"/>
    <vType id="lorry" vClass="truck" length="9" minGap="3" accel="1" decel="4" sigma="0.5" maxSpeed="12"/>
  </vTypeDistribution>
  <vType id="bus" vClass="bus"/>
  <busStop id="market" lane="e_0" startPos="10" endPos="30"/>
  <parkingArea id="yard" lane="n_0" startPos="5" endPos="-5"/>
  <taz id="in" edges="w s"/>
  <taz id="out"><tazSink id="n"/><tazSink id="e"/></taz>
  <tlLogic id="X" programID="own" offset="2">
    <phase duration="8" state="Ggs"/><phase duration="3" state="yyu"/><phase duration="8" state="rrG"/>
  </tlLogic>
</additional>
