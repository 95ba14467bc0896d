<additional>
    <vTypeDistribution id="mixed">
        <vType id="car" probability="0.92"/>
        <vType id="lorry" vClass="truck" length="10" probability="0.08"/>
    </vTypeDistribution>
    <vType id="bus" vClass="bus"/>
    <vType id="ambulance" vClass="emergency" speedFactor="1.4" sigma="0.1" impatience="0.5"/>
    <busStop id="market" lane="a-b_0" startPos="80" endPos="110"/>
</additional>
