<routes>
    <flow id="west_east" type="mixed" from="west-a" to="c-east" end="900" vehsPerHour="520" departLane="best" departSpeed="max"/>
    <flow id="east_west" type="mixed" from="east-c" to="a-west" end="900" vehsPerHour="480" departLane="best" departSpeed="max"/>
    <flow id="west_north" type="mixed" from="west-a" to="e-north" end="900" vehsPerHour="110" departLane="best" departSpeed="max"/>
    <flow id="east_school" type="mixed" from="east-c" to="f-school" end="900" vehsPerHour="70" departLane="best" departSpeed="max"/>
    <flow id="station_park" type="mixed" from="station-d" to="re-park" end="900" vehsPerHour="150" departLane="best" departSpeed="max"/>
    <flow id="park_station" type="mixed" from="park-re" to="d-station" end="900" vehsPerHour="140" departLane="best" departSpeed="max"/>
    <flow id="north_hospital" type="mixed" from="north-e" to="f-hospital" end="900" vehsPerHour="90" departLane="best" departSpeed="max"/>
    <flow id="north_east" type="mixed" from="north-e" to="c-east" end="900" vehsPerHour="80" departLane="best" departSpeed="max"/>
    <flow id="station_west" type="mixed" from="station-d" to="a-west" end="900" vehsPerHour="90" departLane="best" departSpeed="max"/>
    <flow id="park_east" type="mixed" from="park-re" to="c-east" end="900" vehsPerHour="110" departLane="best" departSpeed="max"/>
    <flow id="school_north" type="mixed" from="school-f" to="e-north" end="900" vehsPerHour="80" departLane="best" departSpeed="max"/>
    <flow id="hospital_west" type="mixed" from="hospital-f" to="a-west" end="900" vehsPerHour="70" departLane="best" departSpeed="max"/>
    <flow id="school_hospital" type="mixed" from="school-f" to="f-hospital" end="900" vehsPerHour="40" departLane="best" departSpeed="max"/>
    <flow id="east_park" type="mixed" from="east-c" to="re-park" end="900" vehsPerHour="100" departLane="best" departSpeed="max"/>
    <flow id="west_station" type="mixed" from="west-a" to="d-station" end="900" vehsPerHour="70" departLane="best" departSpeed="max"/>
    <flow id="line_1" type="bus" from="west-a" to="c-east" end="900" period="180">
        <stop busStop="market" duration="20"/>
    </flow>
    <trip id="ambulance" type="ambulance" depart="480" from="station-d" via="a-b" to="f-hospital"/>
</routes>
