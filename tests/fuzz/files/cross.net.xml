<net lefthand="false">
  <edge id=":0" function="internal"><lane id=":0_0" speed="10" length="10" shape="-5,0 5,0"/></edge>
  <edge id=":1" function="internal"><lane id=":1_0" speed="8" length="4" shape="-5,3 -1,3"/></edge>
  <edge id=":2" function="internal"><lane id=":2_0" speed="8" length="3" shape="-1,3 0,5"/></edge>
  <edge id=":3" function="internal"><lane id=":3_0" speed="10" length="10" shape="0,-5 0,5"/></edge>
  <edge id="w" from="W" to="X">
    <lane id="w_0" speed="14" length="50" shape="-55,0 -5,0"/>
    <lane id="w_1" speed="14" length="50" shape="-55,3 -5,3" disallow="bus"/>
  </edge>
  <edge id="e" from="X" to="E"><lane id="e_0" speed="14" length="50" shape="5,0 55,0"/></edge>
  <edge id="s" from="S" to="X"><lane id="s_0" speed="10" length="40" shape="0,-45 0,-5"/></edge>
  <edge id="n" from="X" to="N"><lane id="n_0" speed="10" length="40" shape="0,5 0,45" allow="passenger truck"/></edge>
  <edge id="back" from="N" to="S"><lane id="back_0" speed="10" length="9" shape="0,45 9,0 0,-45"/></edge>
  <tlLogic id="X" programID="0" type="actuated"><phase duration="9" state="Ggr"/><phase duration="9" state="rrG"/></tlLogic>
  <junction id="X" type="traffic_light" incLanes="w_0 w_1 s_0">
    <request index="0" response="000" foes="100"/>
    <request index="1" response="100" foes="100"/>
    <request index="2" response="001" foes="011"/>
  </junction>
  <connection from="w" to="e" fromLane="0" toLane="0" via=":0_0" tl="X" linkIndex="0" state="O"/>
  <connection from="w" to="n" fromLane="1" toLane="0" via=":1_0" tl="X" linkIndex="1" state="o" visibility="9"/>
  <connection from=":1" to="n" fromLane="0" toLane="0" via=":2_0" state="m"/>
  <connection from="s" to="n" fromLane="0" toLane="0" via=":3_0" tl="X" linkIndex="2" state="o" keepClear="0"/>
  <connection from="n" to="back" fromLane="0" toLane="0" state="s"/>
  <connection from="back" to="s" fromLane="0" toLane="0" state="Z"/>
</net>
