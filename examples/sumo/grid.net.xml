<?xml version="1.0" encoding="UTF-8"?>

<!-- generated on 2026-12-26 10:08:56 by Eclipse SUMO netgenerate Version 1.15.0
<configuration xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="http://sumo.dlr.de/xsd/netgenerateConfiguration.xsd">

    <grid_network>
        <grid value="true"/>
        <grid.number value="3"/>
    </grid_network>

    <output>
        <output-file value="grid.net.xml"/>
    </output>

    <building_defaults>
        <default-junction-type value="allway_stop"/>
    </building_defaults>

    <junctions>
        <no-turnarounds value="true"/>
    </junctions>

    <report>
        <xml-validation value="never"/>
    </report>

</configuration>
-->

<net version="1.9" junctionCornerDetail="5" limitTurnSpeed="5.50" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="http://sumo.dlr.de/xsd/net_file.xsd">

    <location netOffset="0.00,0.00" convBoundary="0.00,0.00,200.00,200.00" origBoundary="0.00,0.00,200.00,200.00" projParameter="!"/>

    <edge id=":A0_0" function="internal">
        <lane id=":A0_0_0" index="0" speed="6.08" length="7.74" shape="-1.60,3.20 -1.30,1.10 -0.40,-0.40 1.10,-1.30 3.20,-1.60"/>
    </edge>
    <edge id=":A0_1" function="internal">
        <lane id=":A0_1_0" index="0" speed="3.90" length="2.58" shape="3.20,1.60 2.50,1.70 2.00,2.00 1.70,2.50 1.60,3.20"/>
    </edge>
    <edge id=":A1_0" function="internal">
        <lane id=":A1_0_0" index="0" speed="13.89" length="14.40" shape="-1.60,107.20 -1.60,92.80"/>
    </edge>
    <edge id=":A1_1" function="internal">
        <lane id=":A1_1_0" index="0" speed="8.00" length="14.19" shape="-1.60,107.20 -1.05,103.35 0.60,100.60 3.35,98.95 7.20,98.40"/>
    </edge>
    <edge id=":A1_2" function="internal">
        <lane id=":A1_2_0" index="0" speed="6.51" length="9.03" shape="7.20,101.60 4.75,101.95 3.00,103.00 1.95,104.75 1.60,107.20"/>
    </edge>
    <edge id=":A1_3" function="internal">
        <lane id=":A1_3_0" index="0" speed="8.00" length="14.19" shape="7.20,101.60 3.35,101.05 0.60,99.40 -1.05,96.65 -1.60,92.80"/>
    </edge>
    <edge id=":A1_4" function="internal">
        <lane id=":A1_4_0" index="0" speed="6.51" length="9.03" shape="1.60,92.80 1.95,95.25 3.00,97.00 4.75,98.05 7.20,98.40"/>
    </edge>
    <edge id=":A1_5" function="internal">
        <lane id=":A1_5_0" index="0" speed="13.89" length="14.40" shape="1.60,92.80 1.60,107.20"/>
    </edge>
    <edge id=":A2_0" function="internal">
        <lane id=":A2_0_0" index="0" speed="6.08" length="7.74" shape="3.20,201.60 1.10,201.30 -0.40,200.40 -1.30,198.90 -1.60,196.80"/>
    </edge>
    <edge id=":A2_1" function="internal">
        <lane id=":A2_1_0" index="0" speed="3.90" length="2.58" shape="1.60,196.80 1.70,197.50 2.00,198.00 2.50,198.30 3.20,198.40"/>
    </edge>
    <edge id=":B0_0" function="internal">
        <lane id=":B0_0_0" index="0" speed="6.51" length="9.03" shape="98.40,7.20 98.05,4.75 97.00,3.00 95.25,1.95 92.80,1.60"/>
    </edge>
    <edge id=":B0_1" function="internal">
        <lane id=":B0_1_0" index="0" speed="8.00" length="14.19" shape="98.40,7.20 98.95,3.35 100.60,0.60 103.35,-1.05 107.20,-1.60"/>
    </edge>
    <edge id=":B0_2" function="internal">
        <lane id=":B0_2_0" index="0" speed="6.51" length="9.03" shape="107.20,1.60 104.75,1.95 103.00,3.00 101.95,4.75 101.60,7.20"/>
    </edge>
    <edge id=":B0_3" function="internal">
        <lane id=":B0_3_0" index="0" speed="13.89" length="14.40" shape="107.20,1.60 92.80,1.60"/>
    </edge>
    <edge id=":B0_4" function="internal">
        <lane id=":B0_4_0" index="0" speed="13.89" length="14.40" shape="92.80,-1.60 107.20,-1.60"/>
    </edge>
    <edge id=":B0_5" function="internal">
        <lane id=":B0_5_0" index="0" speed="8.00" length="14.19" shape="92.80,-1.60 96.65,-1.05 99.40,0.60 101.05,3.35 101.60,7.20"/>
    </edge>
    <edge id=":B1_0" function="internal">
        <lane id=":B1_0_0" index="0" speed="6.51" length="9.03" shape="98.40,107.20 98.05,104.75 97.00,103.00 95.25,101.95 92.80,101.60"/>
    </edge>
    <edge id=":B1_1" function="internal">
        <lane id=":B1_1_0" index="0" speed="13.89" length="14.40" shape="98.40,107.20 98.40,92.80"/>
    </edge>
    <edge id=":B1_2" function="internal">
        <lane id=":B1_2_0" index="0" speed="8.00" length="14.19" shape="98.40,107.20 98.95,103.35 100.60,100.60 103.35,98.95 107.20,98.40"/>
    </edge>
    <edge id=":B1_3" function="internal">
        <lane id=":B1_3_0" index="0" speed="6.51" length="9.03" shape="107.20,101.60 104.75,101.95 103.00,103.00 101.95,104.75 101.60,107.20"/>
    </edge>
    <edge id=":B1_4" function="internal">
        <lane id=":B1_4_0" index="0" speed="13.89" length="14.40" shape="107.20,101.60 92.80,101.60"/>
    </edge>
    <edge id=":B1_5" function="internal">
        <lane id=":B1_5_0" index="0" speed="8.00" length="14.19" shape="107.20,101.60 103.35,101.05 100.60,99.40 98.95,96.65 98.40,92.80"/>
    </edge>
    <edge id=":B1_6" function="internal">
        <lane id=":B1_6_0" index="0" speed="6.51" length="9.03" shape="101.60,92.80 101.95,95.25 103.00,97.00 104.75,98.05 107.20,98.40"/>
    </edge>
    <edge id=":B1_7" function="internal">
        <lane id=":B1_7_0" index="0" speed="13.89" length="14.40" shape="101.60,92.80 101.60,107.20"/>
    </edge>
    <edge id=":B1_8" function="internal">
        <lane id=":B1_8_0" index="0" speed="8.00" length="14.19" shape="101.60,92.80 101.05,96.65 99.40,99.40 96.65,101.05 92.80,101.60"/>
    </edge>
    <edge id=":B1_9" function="internal">
        <lane id=":B1_9_0" index="0" speed="6.51" length="9.03" shape="92.80,98.40 95.25,98.05 97.00,97.00 98.05,95.25 98.40,92.80"/>
    </edge>
    <edge id=":B1_10" function="internal">
        <lane id=":B1_10_0" index="0" speed="13.89" length="14.40" shape="92.80,98.40 107.20,98.40"/>
    </edge>
    <edge id=":B1_11" function="internal">
        <lane id=":B1_11_0" index="0" speed="8.00" length="14.19" shape="92.80,98.40 96.65,98.95 99.40,100.60 101.05,103.35 101.60,107.20"/>
    </edge>
    <edge id=":B2_0" function="internal">
        <lane id=":B2_0_0" index="0" speed="13.89" length="14.40" shape="107.20,201.60 92.80,201.60"/>
    </edge>
    <edge id=":B2_1" function="internal">
        <lane id=":B2_1_0" index="0" speed="8.00" length="14.19" shape="107.20,201.60 103.35,201.05 100.60,199.40 98.95,196.65 98.40,192.80"/>
    </edge>
    <edge id=":B2_2" function="internal">
        <lane id=":B2_2_0" index="0" speed="6.51" length="9.03" shape="101.60,192.80 101.95,195.25 103.00,197.00 104.75,198.05 107.20,198.40"/>
    </edge>
    <edge id=":B2_3" function="internal">
        <lane id=":B2_3_0" index="0" speed="8.00" length="14.19" shape="101.60,192.80 101.05,196.65 99.40,199.40 96.65,201.05 92.80,201.60"/>
    </edge>
    <edge id=":B2_4" function="internal">
        <lane id=":B2_4_0" index="0" speed="6.51" length="9.03" shape="92.80,198.40 95.25,198.05 97.00,197.00 98.05,195.25 98.40,192.80"/>
    </edge>
    <edge id=":B2_5" function="internal">
        <lane id=":B2_5_0" index="0" speed="13.89" length="14.40" shape="92.80,198.40 107.20,198.40"/>
    </edge>
    <edge id=":C0_0" function="internal">
        <lane id=":C0_0_0" index="0" speed="3.90" length="2.58" shape="198.40,3.20 198.30,2.50 198.00,2.00 197.50,1.70 196.80,1.60"/>
    </edge>
    <edge id=":C0_1" function="internal">
        <lane id=":C0_1_0" index="0" speed="6.08" length="7.74" shape="196.80,-1.60 198.90,-1.30 200.40,-0.40 201.30,1.10 201.60,3.20"/>
    </edge>
    <edge id=":C1_0" function="internal">
        <lane id=":C1_0_0" index="0" speed="6.51" length="9.03" shape="198.40,107.20 198.05,104.75 197.00,103.00 195.25,101.95 192.80,101.60"/>
    </edge>
    <edge id=":C1_1" function="internal">
        <lane id=":C1_1_0" index="0" speed="13.89" length="14.40" shape="198.40,107.20 198.40,92.80"/>
    </edge>
    <edge id=":C1_2" function="internal">
        <lane id=":C1_2_0" index="0" speed="13.89" length="14.40" shape="201.60,92.80 201.60,107.20"/>
    </edge>
    <edge id=":C1_3" function="internal">
        <lane id=":C1_3_0" index="0" speed="8.00" length="14.19" shape="201.60,92.80 201.05,96.65 199.40,99.40 196.65,101.05 192.80,101.60"/>
    </edge>
    <edge id=":C1_4" function="internal">
        <lane id=":C1_4_0" index="0" speed="6.51" length="9.03" shape="192.80,98.40 195.25,98.05 197.00,97.00 198.05,95.25 198.40,92.80"/>
    </edge>
    <edge id=":C1_5" function="internal">
        <lane id=":C1_5_0" index="0" speed="8.00" length="14.19" shape="192.80,98.40 196.65,98.95 199.40,100.60 201.05,103.35 201.60,107.20"/>
    </edge>
    <edge id=":C2_0" function="internal">
        <lane id=":C2_0_0" index="0" speed="6.08" length="7.74" shape="201.60,196.80 201.30,198.90 200.40,200.40 198.90,201.30 196.80,201.60"/>
    </edge>
    <edge id=":C2_1" function="internal">
        <lane id=":C2_1_0" index="0" speed="3.90" length="2.58" shape="196.80,198.40 197.50,198.30 198.00,198.00 198.30,197.50 198.40,196.80"/>
    </edge>

    <edge id="A0A1" from="A0" to="A1" priority="-1">
        <lane id="A0A1_0" index="0" speed="13.89" length="89.60" shape="1.60,3.20 1.60,92.80"/>
    </edge>
    <edge id="A0B0" from="A0" to="B0" priority="-1">
        <lane id="A0B0_0" index="0" speed="13.89" length="89.60" shape="3.20,-1.60 92.80,-1.60"/>
    </edge>
    <edge id="A1A0" from="A1" to="A0" priority="-1">
        <lane id="A1A0_0" index="0" speed="13.89" length="89.60" shape="-1.60,92.80 -1.60,3.20"/>
    </edge>
    <edge id="A1A2" from="A1" to="A2" priority="-1">
        <lane id="A1A2_0" index="0" speed="13.89" length="89.60" shape="1.60,107.20 1.60,196.80"/>
    </edge>
    <edge id="A1B1" from="A1" to="B1" priority="-1">
        <lane id="A1B1_0" index="0" speed="13.89" length="85.60" shape="7.20,98.40 92.80,98.40"/>
    </edge>
    <edge id="A2A1" from="A2" to="A1" priority="-1">
        <lane id="A2A1_0" index="0" speed="13.89" length="89.60" shape="-1.60,196.80 -1.60,107.20"/>
    </edge>
    <edge id="A2B2" from="A2" to="B2" priority="-1">
        <lane id="A2B2_0" index="0" speed="13.89" length="89.60" shape="3.20,198.40 92.80,198.40"/>
    </edge>
    <edge id="B0A0" from="B0" to="A0" priority="-1">
        <lane id="B0A0_0" index="0" speed="13.89" length="89.60" shape="92.80,1.60 3.20,1.60"/>
    </edge>
    <edge id="B0B1" from="B0" to="B1" priority="-1">
        <lane id="B0B1_0" index="0" speed="13.89" length="85.60" shape="101.60,7.20 101.60,92.80"/>
    </edge>
    <edge id="B0C0" from="B0" to="C0" priority="-1">
        <lane id="B0C0_0" index="0" speed="13.89" length="89.60" shape="107.20,-1.60 196.80,-1.60"/>
    </edge>
    <edge id="B1A1" from="B1" to="A1" priority="-1">
        <lane id="B1A1_0" index="0" speed="13.89" length="85.60" shape="92.80,101.60 7.20,101.60"/>
    </edge>
    <edge id="B1B0" from="B1" to="B0" priority="-1">
        <lane id="B1B0_0" index="0" speed="13.89" length="85.60" shape="98.40,92.80 98.40,7.20"/>
    </edge>
    <edge id="B1B2" from="B1" to="B2" priority="-1">
        <lane id="B1B2_0" index="0" speed="13.89" length="85.60" shape="101.60,107.20 101.60,192.80"/>
    </edge>
    <edge id="B1C1" from="B1" to="C1" priority="-1">
        <lane id="B1C1_0" index="0" speed="13.89" length="85.60" shape="107.20,98.40 192.80,98.40"/>
    </edge>
    <edge id="B2A2" from="B2" to="A2" priority="-1">
        <lane id="B2A2_0" index="0" speed="13.89" length="89.60" shape="92.80,201.60 3.20,201.60"/>
    </edge>
    <edge id="B2B1" from="B2" to="B1" priority="-1">
        <lane id="B2B1_0" index="0" speed="13.89" length="85.60" shape="98.40,192.80 98.40,107.20"/>
    </edge>
    <edge id="B2C2" from="B2" to="C2" priority="-1">
        <lane id="B2C2_0" index="0" speed="13.89" length="89.60" shape="107.20,198.40 196.80,198.40"/>
    </edge>
    <edge id="C0B0" from="C0" to="B0" priority="-1">
        <lane id="C0B0_0" index="0" speed="13.89" length="89.60" shape="196.80,1.60 107.20,1.60"/>
    </edge>
    <edge id="C0C1" from="C0" to="C1" priority="-1">
        <lane id="C0C1_0" index="0" speed="13.89" length="89.60" shape="201.60,3.20 201.60,92.80"/>
    </edge>
    <edge id="C1B1" from="C1" to="B1" priority="-1">
        <lane id="C1B1_0" index="0" speed="13.89" length="85.60" shape="192.80,101.60 107.20,101.60"/>
    </edge>
    <edge id="C1C0" from="C1" to="C0" priority="-1">
        <lane id="C1C0_0" index="0" speed="13.89" length="89.60" shape="198.40,92.80 198.40,3.20"/>
    </edge>
    <edge id="C1C2" from="C1" to="C2" priority="-1">
        <lane id="C1C2_0" index="0" speed="13.89" length="89.60" shape="201.60,107.20 201.60,196.80"/>
    </edge>
    <edge id="C2B2" from="C2" to="B2" priority="-1">
        <lane id="C2B2_0" index="0" speed="13.89" length="89.60" shape="196.80,201.60 107.20,201.60"/>
    </edge>
    <edge id="C2C1" from="C2" to="C1" priority="-1">
        <lane id="C2C1_0" index="0" speed="13.89" length="89.60" shape="198.40,196.80 198.40,107.20"/>
    </edge>

    <junction id="A0" type="allway_stop" x="0.00" y="0.00" incLanes="A1A0_0 B0A0_0" intLanes=":A0_0_0 :A0_1_0" shape="-3.20,3.20 3.20,3.20 3.20,-3.20 -0.36,-2.49 -1.60,-1.60 -2.49,-0.36 -3.02,1.24">
        <request index="0" response="00" foes="00" cont="0"/>
        <request index="1" response="00" foes="00" cont="0"/>
    </junction>
    <junction id="A1" type="allway_stop" x="0.00" y="100.00" incLanes="A2A1_0 B1A1_0 A0A1_0" intLanes=":A1_0_0 :A1_1_0 :A1_2_0 :A1_3_0 :A1_4_0 :A1_5_0" shape="-3.20,107.20 3.20,107.20 3.64,104.98 4.20,104.20 4.98,103.64 5.98,103.31 7.20,103.20 7.20,96.80 4.98,96.36 4.20,95.80 3.64,95.02 3.31,94.02 3.20,92.80 -3.20,92.80">
        <request index="0" response="001000" foes="001000" cont="0"/>
        <request index="1" response="111000" foes="111000" cont="0"/>
        <request index="2" response="100000" foes="100000" cont="0"/>
        <request index="3" response="100011" foes="100011" cont="0"/>
        <request index="4" response="000010" foes="000010" cont="0"/>
        <request index="5" response="001110" foes="001110" cont="0"/>
    </junction>
    <junction id="A2" type="allway_stop" x="0.00" y="200.00" incLanes="B2A2_0 A1A2_0" intLanes=":A2_0_0 :A2_1_0" shape="3.20,203.20 3.20,196.80 -3.20,196.80 -2.49,200.36 -1.60,201.60 -0.36,202.49 1.24,203.02">
        <request index="0" response="00" foes="00" cont="0"/>
        <request index="1" response="00" foes="00" cont="0"/>
    </junction>
    <junction id="B0" type="allway_stop" x="100.00" y="0.00" incLanes="B1B0_0 C0B0_0 A0B0_0" intLanes=":B0_0_0 :B0_1_0 :B0_2_0 :B0_3_0 :B0_4_0 :B0_5_0" shape="96.80,7.20 103.20,7.20 103.64,4.98 104.20,4.20 104.98,3.64 105.98,3.31 107.20,3.20 107.20,-3.20 92.80,-3.20 92.80,3.20 95.02,3.64 95.80,4.20 96.36,4.98 96.69,5.98">
        <request index="0" response="001000" foes="001000" cont="0"/>
        <request index="1" response="111000" foes="111000" cont="0"/>
        <request index="2" response="100000" foes="100000" cont="0"/>
        <request index="3" response="100011" foes="100011" cont="0"/>
        <request index="4" response="000010" foes="000010" cont="0"/>
        <request index="5" response="001110" foes="001110" cont="0"/>
    </junction>
    <junction id="B1" type="allway_stop" x="100.00" y="100.00" incLanes="B2B1_0 C1B1_0 B0B1_0 A1B1_0" intLanes=":B1_0_0 :B1_1_0 :B1_2_0 :B1_3_0 :B1_4_0 :B1_5_0 :B1_6_0 :B1_7_0 :B1_8_0 :B1_9_0 :B1_10_0 :B1_11_0" shape="96.80,107.20 103.20,107.20 103.64,104.98 104.20,104.20 104.98,103.64 105.98,103.31 107.20,103.20 107.20,96.80 104.98,96.36 104.20,95.80 103.64,95.02 103.31,94.02 103.20,92.80 96.80,92.80 96.36,95.02 95.80,95.80 95.02,96.36 94.02,96.69 92.80,96.80 92.80,103.20 95.02,103.64 95.80,104.20 96.36,104.98 96.69,105.98">
        <request index="0"  response="000100010000" foes="000100010000" cont="0"/>
        <request index="1"  response="111100110000" foes="111100110000" cont="0"/>
        <request index="2"  response="110011110000" foes="110111110000" cont="0"/>
        <request index="3"  response="100010000000" foes="100010000000" cont="0"/>
        <request index="4"  response="100110000111" foes="100110000111" cont="0"/>
        <request index="5"  response="011110000110" foes="111110000110" cont="0"/>
        <request index="6"  response="010000000100" foes="010000000100" cont="0"/>
        <request index="7"  response="110000111100" foes="110000111100" cont="0"/>
        <request index="8"  response="110000110111" foes="110000110111" cont="0"/>
        <request index="9"  response="000000100010" foes="000000100010" cont="0"/>
        <request index="10" response="000111100110" foes="000111100110" cont="0"/>
        <request index="11" response="000110111110" foes="000110111110" cont="0"/>
    </junction>
    <junction id="B2" type="allway_stop" x="100.00" y="200.00" incLanes="C2B2_0 B1B2_0 A2B2_0" intLanes=":B2_0_0 :B2_1_0 :B2_2_0 :B2_3_0 :B2_4_0 :B2_5_0" shape="107.20,203.20 107.20,196.80 104.98,196.36 104.20,195.80 103.64,195.02 103.31,194.02 103.20,192.80 96.80,192.80 96.36,195.02 95.80,195.80 95.02,196.36 94.02,196.69 92.80,196.80 92.80,203.20">
        <request index="0" response="001000" foes="001000" cont="0"/>
        <request index="1" response="111000" foes="111000" cont="0"/>
        <request index="2" response="100000" foes="100000" cont="0"/>
        <request index="3" response="100011" foes="100011" cont="0"/>
        <request index="4" response="000010" foes="000010" cont="0"/>
        <request index="5" response="001110" foes="001110" cont="0"/>
    </junction>
    <junction id="C0" type="allway_stop" x="200.00" y="0.00" incLanes="C1C0_0 B0C0_0" intLanes=":C0_0_0 :C0_1_0" shape="196.80,3.20 203.20,3.20 202.49,-0.36 201.60,-1.60 200.36,-2.49 198.76,-3.02 196.80,-3.20">
        <request index="0" response="00" foes="00" cont="0"/>
        <request index="1" response="00" foes="00" cont="0"/>
    </junction>
    <junction id="C1" type="allway_stop" x="200.00" y="100.00" incLanes="C2C1_0 C0C1_0 B1C1_0" intLanes=":C1_0_0 :C1_1_0 :C1_2_0 :C1_3_0 :C1_4_0 :C1_5_0" shape="196.80,107.20 203.20,107.20 203.20,92.80 196.80,92.80 196.36,95.02 195.80,95.80 195.02,96.36 194.02,96.69 192.80,96.80 192.80,103.20 195.02,103.64 195.80,104.20 196.36,104.98 196.69,105.98">
        <request index="0" response="001000" foes="001000" cont="0"/>
        <request index="1" response="111000" foes="111000" cont="0"/>
        <request index="2" response="100000" foes="100000" cont="0"/>
        <request index="3" response="100011" foes="100011" cont="0"/>
        <request index="4" response="000010" foes="000010" cont="0"/>
        <request index="5" response="001110" foes="001110" cont="0"/>
    </junction>
    <junction id="C2" type="allway_stop" x="200.00" y="200.00" incLanes="C1C2_0 B2C2_0" intLanes=":C2_0_0 :C2_1_0" shape="203.20,196.80 196.80,196.80 196.80,203.20 200.36,202.49 201.60,201.60 202.49,200.36 203.02,198.76">
        <request index="0" response="00" foes="00" cont="0"/>
        <request index="1" response="00" foes="00" cont="0"/>
    </junction>

    <connection from="A0A1" to="A1B1" fromLane="0" toLane="0" via=":A1_4_0" dir="r" state="w"/>
    <connection from="A0A1" to="A1A2" fromLane="0" toLane="0" via=":A1_5_0" dir="s" state="w"/>
    <connection from="A0B0" to="B0C0" fromLane="0" toLane="0" via=":B0_4_0" dir="s" state="w"/>
    <connection from="A0B0" to="B0B1" fromLane="0" toLane="0" via=":B0_5_0" dir="l" state="w"/>
    <connection from="A1A0" to="A0B0" fromLane="0" toLane="0" via=":A0_0_0" dir="l" state="w"/>
    <connection from="A1A2" to="A2B2" fromLane="0" toLane="0" via=":A2_1_0" dir="r" state="w"/>
    <connection from="A1B1" to="B1B0" fromLane="0" toLane="0" via=":B1_9_0" dir="r" state="w"/>
    <connection from="A1B1" to="B1C1" fromLane="0" toLane="0" via=":B1_10_0" dir="s" state="w"/>
    <connection from="A1B1" to="B1B2" fromLane="0" toLane="0" via=":B1_11_0" dir="l" state="w"/>
    <connection from="A2A1" to="A1A0" fromLane="0" toLane="0" via=":A1_0_0" dir="s" state="w"/>
    <connection from="A2A1" to="A1B1" fromLane="0" toLane="0" via=":A1_1_0" dir="l" state="w"/>
    <connection from="A2B2" to="B2B1" fromLane="0" toLane="0" via=":B2_4_0" dir="r" state="w"/>
    <connection from="A2B2" to="B2C2" fromLane="0" toLane="0" via=":B2_5_0" dir="s" state="w"/>
    <connection from="B0A0" to="A0A1" fromLane="0" toLane="0" via=":A0_1_0" dir="r" state="w"/>
    <connection from="B0B1" to="B1C1" fromLane="0" toLane="0" via=":B1_6_0" dir="r" state="w"/>
    <connection from="B0B1" to="B1B2" fromLane="0" toLane="0" via=":B1_7_0" dir="s" state="w"/>
    <connection from="B0B1" to="B1A1" fromLane="0" toLane="0" via=":B1_8_0" dir="l" state="w"/>
    <connection from="B0C0" to="C0C1" fromLane="0" toLane="0" via=":C0_1_0" dir="l" state="w"/>
    <connection from="B1A1" to="A1A2" fromLane="0" toLane="0" via=":A1_2_0" dir="r" state="w"/>
    <connection from="B1A1" to="A1A0" fromLane="0" toLane="0" via=":A1_3_0" dir="l" state="w"/>
    <connection from="B1B0" to="B0A0" fromLane="0" toLane="0" via=":B0_0_0" dir="r" state="w"/>
    <connection from="B1B0" to="B0C0" fromLane="0" toLane="0" via=":B0_1_0" dir="l" state="w"/>
    <connection from="B1B2" to="B2C2" fromLane="0" toLane="0" via=":B2_2_0" dir="r" state="w"/>
    <connection from="B1B2" to="B2A2" fromLane="0" toLane="0" via=":B2_3_0" dir="l" state="w"/>
    <connection from="B1C1" to="C1C0" fromLane="0" toLane="0" via=":C1_4_0" dir="r" state="w"/>
    <connection from="B1C1" to="C1C2" fromLane="0" toLane="0" via=":C1_5_0" dir="l" state="w"/>
    <connection from="B2A2" to="A2A1" fromLane="0" toLane="0" via=":A2_0_0" dir="l" state="w"/>
    <connection from="B2B1" to="B1A1" fromLane="0" toLane="0" via=":B1_0_0" dir="r" state="w"/>
    <connection from="B2B1" to="B1B0" fromLane="0" toLane="0" via=":B1_1_0" dir="s" state="w"/>
    <connection from="B2B1" to="B1C1" fromLane="0" toLane="0" via=":B1_2_0" dir="l" state="w"/>
    <connection from="B2C2" to="C2C1" fromLane="0" toLane="0" via=":C2_1_0" dir="r" state="w"/>
    <connection from="C0B0" to="B0B1" fromLane="0" toLane="0" via=":B0_2_0" dir="r" state="w"/>
    <connection from="C0B0" to="B0A0" fromLane="0" toLane="0" via=":B0_3_0" dir="s" state="w"/>
    <connection from="C0C1" to="C1C2" fromLane="0" toLane="0" via=":C1_2_0" dir="s" state="w"/>
    <connection from="C0C1" to="C1B1" fromLane="0" toLane="0" via=":C1_3_0" dir="l" state="w"/>
    <connection from="C1B1" to="B1B2" fromLane="0" toLane="0" via=":B1_3_0" dir="r" state="w"/>
    <connection from="C1B1" to="B1A1" fromLane="0" toLane="0" via=":B1_4_0" dir="s" state="w"/>
    <connection from="C1B1" to="B1B0" fromLane="0" toLane="0" via=":B1_5_0" dir="l" state="w"/>
    <connection from="C1C0" to="C0B0" fromLane="0" toLane="0" via=":C0_0_0" dir="r" state="w"/>
    <connection from="C1C2" to="C2B2" fromLane="0" toLane="0" via=":C2_0_0" dir="l" state="w"/>
    <connection from="C2B2" to="B2A2" fromLane="0" toLane="0" via=":B2_0_0" dir="s" state="w"/>
    <connection from="C2B2" to="B2B1" fromLane="0" toLane="0" via=":B2_1_0" dir="l" state="w"/>
    <connection from="C2C1" to="C1B1" fromLane="0" toLane="0" via=":C1_0_0" dir="r" state="w"/>
    <connection from="C2C1" to="C1C0" fromLane="0" toLane="0" via=":C1_1_0" dir="s" state="w"/>

    <connection from=":A0_0" to="A0B0" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":A0_1" to="A0A1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A1_0" to="A1A0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A1_1" to="A1B1" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":A1_2" to="A1A2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A1_3" to="A1A0" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":A1_4" to="A1B1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":A1_5" to="A1A2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":A2_0" to="A2A1" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":A2_1" to="A2B2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B0_0" to="B0A0" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B0_1" to="B0C0" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":B0_2" to="B0B1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B0_3" to="B0A0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B0_4" to="B0C0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B0_5" to="B0B1" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":B1_0" to="B1A1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B1_1" to="B1B0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B1_2" to="B1C1" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":B1_3" to="B1B2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B1_4" to="B1A1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B1_5" to="B1B0" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":B1_6" to="B1C1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B1_7" to="B1B2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B1_8" to="B1A1" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":B1_9" to="B1B0" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B1_10" to="B1C1" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B1_11" to="B1B2" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":B2_0" to="B2A2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":B2_1" to="B2B1" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":B2_2" to="B2C2" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B2_3" to="B2A2" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":B2_4" to="B2B1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":B2_5" to="B2C2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C0_0" to="C0B0" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C0_1" to="C0C1" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":C1_0" to="C1B1" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C1_1" to="C1C0" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C1_2" to="C1C2" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":C1_3" to="C1B1" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":C1_4" to="C1C0" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":C1_5" to="C1C2" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":C2_0" to="C2B2" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":C2_1" to="C2C1" fromLane="0" toLane="0" dir="r" state="M"/>

</net>
