<?xml version="1.0" encoding="UTF-8"?>
<!-- An invented network: a one-way triangle with a spur, a cycle path, and a road that only buses may turn onto. -->
<net version="1.9">
  <edge id=":b_0" function="internal"><lane id=":b_0_0" index="0" speed="5" length="4" shape="100,0 101,1"/></edge>
  <edge id="ab" from="a" to="b">
    <lane id="ab_0" index="0" allow="bus" speed="20" length="100" shape="0,-6.4 100,-6.4"/>
    <lane id="ab_1" index="1" disallow="tram" speed="8" length="100" shape="0,-3.2 100,-3.2"/>
    <lane id="ab_2" index="2" allow="passenger bus" speed="10" length="100" shape="0,0,2 100,0,2"/>
  </edge>
  <edge id="bc" from="b" to="c"><lane id="bc_0" index="0" speed="13.89" length="90" shape="100,0 50,80"/></edge>
  <edge id="ca" from="c" to="a"><lane id="ca_0" index="0" speed="13.89" length="90" shape="50,80 0,0"/></edge>
  <edge id="cd" from="c" to="d"><lane id="cd_0" index="0" speed="13.89" length="60" shape="52,80 52,140"/></edge>
  <edge id="-cd" from="d" to="c"><lane id="-cd_0" index="0" speed="13.89" length="60" shape="48,140 48,80"/></edge>
  <edge id="ba" from="b" to="a"><lane id="ba_0" index="0" speed="13.89" length="100" shape="100,3 0,3"/></edge>
  <edge id="ad" from="a" to="d"><lane id="ad_0" index="0" allow="bicycle" speed="5" length="150" shape="0,0 50,140"/></edge>
  <connection from="ab" to="bc" fromLane="1" toLane="0" via=":b_0_0"/>
  <connection from="ab" to="bc" fromLane="2" toLane="0"/>
  <connection from="ab" to="ba" fromLane="0" toLane="0"/>
  <connection from="ba" to="ab" fromLane="0" toLane="2"/>
  <connection from="bc" to="ca" fromLane="0" toLane="0"/>
  <connection from="bc" to="cd" fromLane="0" toLane="0"/>
  <connection from="cd" to="-cd" fromLane="0" toLane="0"/>
  <connection from="-cd" to="ca" fromLane="0" toLane="0"/>
  <connection from="ca" to="ab" fromLane="0" toLane="1"/>
  <connection from=":b_0" to="bc" fromLane="0" toLane="0"/>
</net>
