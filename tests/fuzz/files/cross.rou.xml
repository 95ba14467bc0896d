<routes>
  <route id="ring" edges="s n back" repeat="2" cycleTime="20"><stop lane="s_0" endPos="20" until="3"/></route>
  <routeDistribution id="ways"><route edges="w e" probability="2"/><route refId="ring"/></routeDistribution>
  <vehicle id="007" type="bus" depart="0" departSpeed="5"><route edges="w e"/><stop busStop="market" duration="4"/></vehicle>
  <flow id="a" type="mixed" route="ways" begin="0" end="30" period="4" departLane="random" departPos="free"/>
  <flow id="b" from="w" to="n" number="4" probability="0.3" departLane="0" departSpeed="max" arrivalPos="random"/>
  <interval begin="5" end="35"><flow id="c" fromTaz="in" toTaz="out" period="exp(0.2)" departPos="last"/></interval>
  <trip id="7" depart="2.5" from="s" via="n" to="back" speedFactor="1.1"><stop parkingArea="yard" duration="3"/></trip>
  <trip id="j" depart="6" fromJunction="W" toJunction="N" departLane="best" departPos="random" departSpeed="random"/>
</routes>
