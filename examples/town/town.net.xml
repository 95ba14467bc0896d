<?xml version="1.0" encoding="UTF-8"?>

<net version="1.9" limitTurnSpeed="5.50" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="http://sumo.dlr.de/xsd/net_file.xsd">

    <location netOffset="200.00,140.00" convBoundary="0.00,0.00,800.00,440.00" origBoundary="-200.00,-140.00,600.00,300.00" projParameter="!"/>

    <edge id=":a_0" function="internal">
        <lane id=":a_0_0" index="0" speed="6.51" length="9.03" shape="198.40,150.40 198.05,147.95 197.00,146.20 195.25,145.15 192.80,144.80"/>
    </edge>
    <edge id=":a_1" function="internal">
        <lane id=":a_1_0" index="0" speed="8.67" length="16.85" shape="198.40,150.40 198.95,145.15 200.60,141.40 203.35,139.15 207.20,138.40"/>
    </edge>
    <edge id=":a_2" function="internal">
        <lane id=":a_2_0" index="0" speed="6.51" length="9.03" shape="207.20,144.80 204.75,145.15 203.00,146.20 201.95,147.95 201.60,150.40"/>
    </edge>
    <edge id=":a_3" function="internal">
        <lane id=":a_3_0" index="0" speed="13.89" length="14.40" shape="207.20,144.80 192.80,144.80"/>
        <lane id=":a_3_1" index="1" speed="13.89" length="14.40" shape="207.20,141.60 192.80,141.60"/>
    </edge>
    <edge id=":a_5" function="internal">
        <lane id=":a_5_0" index="0" speed="13.89" length="14.40" shape="192.80,135.20 207.20,135.20"/>
        <lane id=":a_5_1" index="1" speed="13.89" length="14.40" shape="192.80,138.40 207.20,138.40"/>
    </edge>
    <edge id=":a_7" function="internal">
        <lane id=":a_7_0" index="0" speed="8.67" length="3.71" shape="192.80,138.40 196.44,139.11"/>
    </edge>
    <edge id=":a_8" function="internal">
        <lane id=":a_8_0" index="0" speed="8.67" length="13.14" shape="196.44,139.11 196.65,139.15 199.40,141.40 201.05,145.15 201.60,150.40"/>
    </edge>
    <edge id=":b_0" function="internal">
        <lane id=":b_0_0" index="0" speed="6.51" length="9.03" shape="398.40,150.40 398.05,147.95 397.00,146.20 395.25,145.15 392.80,144.80"/>
    </edge>
    <edge id=":b_1" function="internal">
        <lane id=":b_1_0" index="0" speed="11.11" length="20.80" shape="398.40,150.40 398.40,129.60"/>
    </edge>
    <edge id=":b_2" function="internal">
        <lane id=":b_2_0" index="0" speed="8.67" length="5.56" shape="398.40,150.40 398.95,145.15 399.06,144.89"/>
    </edge>
    <edge id=":b_14" function="internal">
        <lane id=":b_14_0" index="0" speed="8.67" length="11.29" shape="399.06,144.89 400.60,141.40 403.35,139.15 407.20,138.40"/>
    </edge>
    <edge id=":b_3" function="internal">
        <lane id=":b_3_0" index="0" speed="6.51" length="9.03" shape="407.20,144.80 404.75,145.15 403.00,146.20 401.95,147.95 401.60,150.40"/>
    </edge>
    <edge id=":b_4" function="internal">
        <lane id=":b_4_0" index="0" speed="13.89" length="14.40" shape="407.20,144.80 392.80,144.80"/>
        <lane id=":b_4_1" index="1" speed="13.89" length="14.40" shape="407.20,141.60 392.80,141.60"/>
    </edge>
    <edge id=":b_6" function="internal">
        <lane id=":b_6_0" index="0" speed="8.67" length="3.71" shape="407.20,141.60 403.56,140.89"/>
    </edge>
    <edge id=":b_15" function="internal">
        <lane id=":b_15_0" index="0" speed="8.67" length="13.14" shape="403.56,140.89 403.35,140.85 400.60,138.60 398.95,134.85 398.40,129.60"/>
    </edge>
    <edge id=":b_7" function="internal">
        <lane id=":b_7_0" index="0" speed="6.51" length="9.03" shape="401.60,129.60 401.95,132.05 403.00,133.80 404.75,134.85 407.20,135.20"/>
    </edge>
    <edge id=":b_8" function="internal">
        <lane id=":b_8_0" index="0" speed="11.11" length="20.80" shape="401.60,129.60 401.60,150.40"/>
    </edge>
    <edge id=":b_9" function="internal">
        <lane id=":b_9_0" index="0" speed="8.67" length="5.56" shape="401.60,129.60 401.05,134.85 400.94,135.11"/>
    </edge>
    <edge id=":b_16" function="internal">
        <lane id=":b_16_0" index="0" speed="8.67" length="11.29" shape="400.94,135.11 399.40,138.60 396.65,140.85 392.80,141.60"/>
    </edge>
    <edge id=":b_10" function="internal">
        <lane id=":b_10_0" index="0" speed="6.51" length="9.03" shape="392.80,135.20 395.25,134.85 397.00,133.80 398.05,132.05 398.40,129.60"/>
    </edge>
    <edge id=":b_11" function="internal">
        <lane id=":b_11_0" index="0" speed="13.89" length="14.40" shape="392.80,135.20 407.20,135.20"/>
        <lane id=":b_11_1" index="1" speed="13.89" length="14.40" shape="392.80,138.40 407.20,138.40"/>
    </edge>
    <edge id=":b_13" function="internal">
        <lane id=":b_13_0" index="0" speed="8.67" length="3.71" shape="392.80,138.40 396.44,139.11"/>
    </edge>
    <edge id=":b_17" function="internal">
        <lane id=":b_17_0" index="0" speed="8.67" length="13.14" shape="396.44,139.11 396.65,139.15 399.40,141.40 401.05,145.15 401.60,150.40"/>
    </edge>
    <edge id=":c_0" function="internal">
        <lane id=":c_0_0" index="0" speed="6.51" length="9.03" shape="598.40,150.40 598.05,147.95 597.00,146.20 595.25,145.15 592.80,144.80"/>
    </edge>
    <edge id=":c_1" function="internal">
        <lane id=":c_1_0" index="0" speed="8.67" length="16.85" shape="598.40,150.40 598.95,145.15 600.60,141.40 603.35,139.15 607.20,138.40"/>
    </edge>
    <edge id=":c_2" function="internal">
        <lane id=":c_2_0" index="0" speed="6.51" length="9.03" shape="607.20,144.80 604.75,145.15 603.00,146.20 601.95,147.95 601.60,150.40"/>
    </edge>
    <edge id=":c_3" function="internal">
        <lane id=":c_3_0" index="0" speed="13.89" length="14.40" shape="607.20,144.80 592.80,144.80"/>
        <lane id=":c_3_1" index="1" speed="13.89" length="14.40" shape="607.20,141.60 592.80,141.60"/>
    </edge>
    <edge id=":c_5" function="internal">
        <lane id=":c_5_0" index="0" speed="13.89" length="14.40" shape="592.80,135.20 607.20,135.20"/>
        <lane id=":c_5_1" index="1" speed="13.89" length="14.40" shape="592.80,138.40 607.20,138.40"/>
    </edge>
    <edge id=":c_7" function="internal">
        <lane id=":c_7_0" index="0" speed="8.67" length="3.71" shape="592.80,138.40 596.44,139.11"/>
    </edge>
    <edge id=":c_8" function="internal">
        <lane id=":c_8_0" index="0" speed="8.67" length="13.14" shape="596.44,139.11 596.65,139.15 599.40,141.40 601.05,145.15 601.60,150.40"/>
    </edge>
    <edge id=":d_0" function="internal">
        <lane id=":d_0_0" index="0" speed="13.89" length="14.40" shape="207.20,301.60 192.80,301.60"/>
    </edge>
    <edge id=":d_1" function="internal">
        <lane id=":d_1_0" index="0" speed="8.00" length="14.19" shape="207.20,301.60 203.35,301.05 200.60,299.40 198.95,296.65 198.40,292.80"/>
    </edge>
    <edge id=":d_2" function="internal">
        <lane id=":d_2_0" index="0" speed="6.51" length="9.03" shape="201.60,292.80 201.95,295.25 203.00,297.00 204.75,298.05 207.20,298.40"/>
    </edge>
    <edge id=":d_3" function="internal">
        <lane id=":d_3_0" index="0" speed="8.00" length="14.19" shape="201.60,292.80 201.05,296.65 199.40,299.40 196.65,301.05 192.80,301.60"/>
    </edge>
    <edge id=":d_4" function="internal">
        <lane id=":d_4_0" index="0" speed="6.51" length="9.03" shape="192.80,298.40 195.25,298.05 197.00,297.00 198.05,295.25 198.40,292.80"/>
    </edge>
    <edge id=":d_5" function="internal">
        <lane id=":d_5_0" index="0" speed="13.89" length="14.40" shape="192.80,298.40 207.20,298.40"/>
    </edge>
    <edge id=":e_0" function="internal">
        <lane id=":e_0_0" index="0" speed="6.51" length="9.03" shape="398.40,307.20 398.05,304.75 397.00,303.00 395.25,301.95 392.80,301.60"/>
    </edge>
    <edge id=":e_1" function="internal">
        <lane id=":e_1_0" index="0" speed="11.11" length="14.40" shape="398.40,307.20 398.40,292.80"/>
    </edge>
    <edge id=":e_2" function="internal">
        <lane id=":e_2_0" index="0" speed="8.00" length="14.19" shape="398.40,307.20 398.95,303.35 400.60,300.60 403.35,298.95 407.20,298.40"/>
    </edge>
    <edge id=":e_3" function="internal">
        <lane id=":e_3_0" index="0" speed="6.51" length="9.03" shape="407.20,301.60 404.75,301.95 403.00,303.00 401.95,304.75 401.60,307.20"/>
    </edge>
    <edge id=":e_4" function="internal">
        <lane id=":e_4_0" index="0" speed="13.89" length="14.40" shape="407.20,301.60 392.80,301.60"/>
    </edge>
    <edge id=":e_5" function="internal">
        <lane id=":e_5_0" index="0" speed="8.00" length="4.07" shape="407.20,301.60 403.35,301.05 403.20,300.96"/>
    </edge>
    <edge id=":e_12" function="internal">
        <lane id=":e_12_0" index="0" speed="8.00" length="10.13" shape="403.20,300.96 400.60,299.40 398.95,296.65 398.40,292.80"/>
    </edge>
    <edge id=":e_6" function="internal">
        <lane id=":e_6_0" index="0" speed="6.51" length="9.03" shape="401.60,292.80 401.95,295.25 403.00,297.00 404.75,298.05 407.20,298.40"/>
    </edge>
    <edge id=":e_7" function="internal">
        <lane id=":e_7_0" index="0" speed="11.11" length="14.40" shape="401.60,292.80 401.60,307.20"/>
    </edge>
    <edge id=":e_8" function="internal">
        <lane id=":e_8_0" index="0" speed="8.00" length="14.19" shape="401.60,292.80 401.05,296.65 399.40,299.40 396.65,301.05 392.80,301.60"/>
    </edge>
    <edge id=":e_9" function="internal">
        <lane id=":e_9_0" index="0" speed="6.51" length="9.03" shape="392.80,298.40 395.25,298.05 397.00,297.00 398.05,295.25 398.40,292.80"/>
    </edge>
    <edge id=":e_10" function="internal">
        <lane id=":e_10_0" index="0" speed="13.89" length="14.40" shape="392.80,298.40 407.20,298.40"/>
    </edge>
    <edge id=":e_11" function="internal">
        <lane id=":e_11_0" index="0" speed="8.00" length="4.07" shape="392.80,298.40 396.65,298.95 396.80,299.04"/>
    </edge>
    <edge id=":e_13" function="internal">
        <lane id=":e_13_0" index="0" speed="8.00" length="10.13" shape="396.80,299.04 399.40,300.60 401.05,303.35 401.60,307.20"/>
    </edge>
    <edge id=":f_0" function="internal">
        <lane id=":f_0_0" index="0" speed="6.51" length="9.03" shape="398.40,7.20 398.05,4.75 397.00,3.00 395.25,1.95 392.80,1.60"/>
    </edge>
    <edge id=":f_1" function="internal">
        <lane id=":f_1_0" index="0" speed="8.00" length="14.19" shape="398.40,7.20 398.95,3.35 400.60,0.60 403.35,-1.05 407.20,-1.60"/>
    </edge>
    <edge id=":f_2" function="internal">
        <lane id=":f_2_0" index="0" speed="6.51" length="9.03" shape="407.20,1.60 404.75,1.95 403.00,3.00 401.95,4.75 401.60,7.20"/>
    </edge>
    <edge id=":f_3" function="internal">
        <lane id=":f_3_0" index="0" speed="8.33" length="14.40" shape="407.20,1.60 392.80,1.60"/>
    </edge>
    <edge id=":f_4" function="internal">
        <lane id=":f_4_0" index="0" speed="8.33" length="14.40" shape="392.80,-1.60 407.20,-1.60"/>
    </edge>
    <edge id=":f_5" function="internal">
        <lane id=":f_5_0" index="0" speed="8.00" length="14.19" shape="392.80,-1.60 396.65,-1.05 399.40,0.60 401.05,3.35 401.60,7.20"/>
    </edge>
    <edge id=":re_0" function="internal">
        <lane id=":re_0_0" index="0" speed="11.10" length="19.49" shape="626.99,301.60 623.91,303.84 621.66,308.89 619.46,314.27 616.56,317.50"/>
    </edge>
    <edge id=":re_1" function="internal">
        <lane id=":re_1_0" index="0" speed="6.63" length="6.83" shape="621.75,294.77 622.58,296.36 623.74,297.49 625.21,298.17 626.99,298.40"/>
    </edge>
    <edge id=":re_2" function="internal">
        <lane id=":re_2_0" index="0" speed="8.30" length="26.26" shape="621.75,294.77 623.99,303.02 623.87,309.56 621.39,314.39 616.56,317.50"/>
    </edge>
    <edge id=":rs_0" function="internal">
        <lane id=":rs_0_0" index="0" speed="6.63" length="6.83" shape="601.60,273.01 601.83,274.79 602.51,276.26 603.64,277.42 605.23,278.25"/>
    </edge>
    <edge id=":rs_1" function="internal">
        <lane id=":rs_1_0" index="0" speed="6.63" length="6.83" shape="594.77,278.25 596.36,277.42 597.49,276.26 598.17,274.79 598.40,273.01"/>
    </edge>
    <edge id=":rs_2" function="internal">
        <lane id=":rs_2_0" index="0" speed="8.30" length="10.84" shape="594.77,278.25 597.72,277.27 600.00,276.94 602.28,277.27 605.23,278.25"/>
    </edge>
    <edge id=":rw_0" function="internal">
        <lane id=":rw_0_0" index="0" speed="11.10" length="19.49" shape="583.44,317.50 580.54,314.27 578.34,308.89 576.09,303.84 573.01,301.60"/>
    </edge>
    <edge id=":rw_1" function="internal">
        <lane id=":rw_1_0" index="0" speed="8.30" length="26.26" shape="583.44,317.50 578.61,314.39 576.13,309.56 576.01,303.02 578.25,294.77"/>
    </edge>
    <edge id=":rw_2" function="internal">
        <lane id=":rw_2_0" index="0" speed="6.63" length="6.83" shape="573.01,298.40 574.79,298.17 576.26,297.49 577.42,296.36 578.25,294.77"/>
    </edge>

    <edge id="a-b" from="a" to="b" priority="3">
        <lane id="a-b_0" index="0" speed="13.89" length="185.60" shape="207.20,135.20 392.80,135.20"/>
        <lane id="a-b_1" index="1" speed="13.89" length="185.60" shape="207.20,138.40 392.80,138.40"/>
    </edge>
    <edge id="a-d" from="a" to="d" priority="1">
        <lane id="a-d_0" index="0" speed="11.11" length="142.40" shape="201.60,150.40 201.60,292.80"/>
    </edge>
    <edge id="a-west" from="a" to="west" priority="3">
        <lane id="a-west_0" index="0" speed="13.89" length="192.80" shape="192.80,144.80 0.00,144.80"/>
        <lane id="a-west_1" index="1" speed="13.89" length="192.80" shape="192.80,141.60 0.00,141.60"/>
    </edge>
    <edge id="b-a" from="b" to="a" priority="3">
        <lane id="b-a_0" index="0" speed="13.89" length="185.60" shape="392.80,144.80 207.20,144.80"/>
        <lane id="b-a_1" index="1" speed="13.89" length="185.60" shape="392.80,141.60 207.20,141.60"/>
    </edge>
    <edge id="b-c" from="b" to="c" priority="3">
        <lane id="b-c_0" index="0" speed="13.89" length="185.60" shape="407.20,135.20 592.80,135.20"/>
        <lane id="b-c_1" index="1" speed="13.89" length="185.60" shape="407.20,138.40 592.80,138.40"/>
    </edge>
    <edge id="b-e" from="b" to="e" priority="1">
        <lane id="b-e_0" index="0" speed="11.11" length="142.40" shape="401.60,150.40 401.60,292.80"/>
    </edge>
    <edge id="b-f" from="b" to="f" priority="1">
        <lane id="b-f_0" index="0" speed="11.11" length="122.40" shape="398.40,129.60 398.40,7.20"/>
    </edge>
    <edge id="c-b" from="c" to="b" priority="3">
        <lane id="c-b_0" index="0" speed="13.89" length="185.60" shape="592.80,144.80 407.20,144.80"/>
        <lane id="c-b_1" index="1" speed="13.89" length="185.60" shape="592.80,141.60 407.20,141.60"/>
    </edge>
    <edge id="c-east" from="c" to="east" priority="3">
        <lane id="c-east_0" index="0" speed="13.89" length="192.80" shape="607.20,135.20 800.00,135.20"/>
        <lane id="c-east_1" index="1" speed="13.89" length="192.80" shape="607.20,138.40 800.00,138.40"/>
    </edge>
    <edge id="c-rs" from="c" to="rs" priority="2">
        <lane id="c-rs_0" index="0" speed="13.89" length="122.61" shape="601.60,150.40 601.60,273.01"/>
    </edge>
    <edge id="d-a" from="d" to="a" priority="1">
        <lane id="d-a_0" index="0" speed="11.11" length="142.40" shape="198.40,292.80 198.40,150.40"/>
    </edge>
    <edge id="d-e" from="d" to="e" priority="2">
        <lane id="d-e_0" index="0" speed="13.89" length="185.60" shape="207.20,298.40 392.80,298.40"/>
    </edge>
    <edge id="d-station" from="d" to="station" priority="2">
        <lane id="d-station_0" index="0" speed="13.89" length="142.80" shape="192.80,301.60 50.00,301.60"/>
    </edge>
    <edge id="e-b" from="e" to="b" priority="1">
        <lane id="e-b_0" index="0" speed="11.11" length="142.40" shape="398.40,292.80 398.40,150.40"/>
    </edge>
    <edge id="e-d" from="e" to="d" priority="2">
        <lane id="e-d_0" index="0" speed="13.89" length="185.60" shape="392.80,301.60 207.20,301.60"/>
    </edge>
    <edge id="e-north" from="e" to="north" priority="1">
        <lane id="e-north_0" index="0" speed="11.11" length="132.80" shape="401.60,307.20 401.60,440.00"/>
    </edge>
    <edge id="e-rw" from="e" to="rw" priority="2">
        <lane id="e-rw_0" index="0" speed="13.89" length="165.81" shape="407.20,298.40 573.01,298.40"/>
    </edge>
    <edge id="east-c" from="east" to="c" priority="3">
        <lane id="east-c_0" index="0" speed="13.89" length="192.80" shape="800.00,144.80 607.20,144.80"/>
        <lane id="east-c_1" index="1" speed="13.89" length="192.80" shape="800.00,141.60 607.20,141.60"/>
    </edge>
    <edge id="f-b" from="f" to="b" priority="1">
        <lane id="f-b_0" index="0" speed="11.11" length="122.40" shape="401.60,7.20 401.60,129.60"/>
    </edge>
    <edge id="f-hospital" from="f" to="hospital" priority="1">
        <lane id="f-hospital_0" index="0" speed="8.33" length="142.80" shape="407.20,-1.60 550.00,-1.60"/>
    </edge>
    <edge id="f-school" from="f" to="school" priority="1">
        <lane id="f-school_0" index="0" speed="8.33" length="142.80" shape="392.80,1.60 250.00,1.60"/>
    </edge>
    <edge id="hospital-f" from="hospital" to="f" priority="1">
        <lane id="hospital-f_0" index="0" speed="8.33" length="142.80" shape="550.00,1.60 407.20,1.60"/>
    </edge>
    <edge id="north-e" from="north" to="e" priority="1">
        <lane id="north-e_0" index="0" speed="11.11" length="132.80" shape="398.40,440.00 398.40,307.20"/>
    </edge>
    <edge id="park-re" from="park" to="re" priority="2">
        <lane id="park-re_0" index="0" speed="13.89" length="133.01" shape="760.00,301.60 626.99,301.60"/>
    </edge>
    <edge id="re-park" from="re" to="park" priority="2">
        <lane id="re-park_0" index="0" speed="13.89" length="133.01" shape="626.99,298.40 760.00,298.40"/>
    </edge>
    <edge id="re-rw" from="re" to="rw" priority="4" shape="616.00,316.00 600.00,322.00 584.00,316.00">
        <lane id="re-rw_0" index="0" speed="8.30" length="35.38" shape="616.56,317.50 600.00,323.71 583.44,317.50"/>
    </edge>
    <edge id="rs-c" from="rs" to="c" priority="2">
        <lane id="rs-c_0" index="0" speed="13.89" length="122.61" shape="598.40,273.01 598.40,150.40"/>
    </edge>
    <edge id="rs-re" from="rs" to="re" priority="4" shape="600.00,278.00 616.00,284.00 622.00,300.00">
        <lane id="rs-re_0" index="0" speed="8.30" length="25.65" shape="605.23,278.25 617.24,282.76 621.75,294.77"/>
    </edge>
    <edge id="rw-e" from="rw" to="e" priority="2">
        <lane id="rw-e_0" index="0" speed="13.89" length="165.81" shape="573.01,301.60 407.20,301.60"/>
    </edge>
    <edge id="rw-rs" from="rw" to="rs" priority="4" shape="578.00,300.00 584.00,284.00 600.00,278.00">
        <lane id="rw-rs_0" index="0" speed="8.30" length="25.65" shape="578.25,294.77 582.76,282.76 594.77,278.25"/>
    </edge>
    <edge id="school-f" from="school" to="f" priority="1">
        <lane id="school-f_0" index="0" speed="8.33" length="142.80" shape="250.00,-1.60 392.80,-1.60"/>
    </edge>
    <edge id="station-d" from="station" to="d" priority="2">
        <lane id="station-d_0" index="0" speed="13.89" length="142.80" shape="50.00,298.40 192.80,298.40"/>
    </edge>
    <edge id="west-a" from="west" to="a" priority="3">
        <lane id="west-a_0" index="0" speed="13.89" length="192.80" shape="0.00,135.20 192.80,135.20"/>
        <lane id="west-a_1" index="1" speed="13.89" length="192.80" shape="0.00,138.40 192.80,138.40"/>
    </edge>

    <tlLogic id="a" type="static" programID="0" offset="0">
        <phase duration="27" state="rrGGGGGg"/>
        <phase duration="3"  state="rryyyyyy"/>
        <phase duration="27" state="GGGrrrrr"/>
        <phase duration="3"  state="yyyrrrrr"/>
    </tlLogic>
    <tlLogic id="b" type="static" programID="0" offset="0">
        <phase duration="27" state="rrrGGGgrrrGGGg"/>
        <phase duration="3"  state="rrryyyyrrryyyy"/>
        <phase duration="27" state="GGgrrrrGGgrrrr"/>
        <phase duration="3"  state="yyyrrrryyyrrrr"/>
    </tlLogic>
    <tlLogic id="c" type="static" programID="0" offset="0">
        <phase duration="27" state="rrGGGGGg"/>
        <phase duration="3"  state="rryyyyyy"/>
        <phase duration="27" state="GGGrrrrr"/>
        <phase duration="3"  state="yyyrrrrr"/>
    </tlLogic>

    <junction id="a" type="traffic_light" x="200.00" y="140.00" incLanes="d-a_0 b-a_0 b-a_1 west-a_0 west-a_1" intLanes=":a_0_0 :a_1_0 :a_2_0 :a_3_0 :a_3_1 :a_5_0 :a_5_1 :a_8_0" shape="196.80,150.40 203.20,150.40 207.20,146.40 207.20,133.60 192.80,133.60 192.80,146.40">
        <request index="0" response="00011000" foes="00011000" cont="0"/>
        <request index="1" response="11111000" foes="11111000" cont="0"/>
        <request index="2" response="00000000" foes="10000000" cont="0"/>
        <request index="3" response="00000000" foes="10000011" cont="0"/>
        <request index="4" response="00000000" foes="10000011" cont="0"/>
        <request index="5" response="00000000" foes="00000010" cont="0"/>
        <request index="6" response="00000000" foes="00000010" cont="0"/>
        <request index="7" response="00011100" foes="00011110" cont="1"/>
    </junction>
    <junction id="b" type="traffic_light" x="400.00" y="140.00" incLanes="e-b_0 c-b_0 c-b_1 f-b_0 a-b_0 a-b_1" intLanes=":b_0_0 :b_1_0 :b_14_0 :b_3_0 :b_4_0 :b_4_1 :b_15_0 :b_7_0 :b_8_0 :b_16_0 :b_10_0 :b_11_0 :b_11_1 :b_17_0" shape="396.80,150.40 403.20,150.40 407.20,146.40 407.20,133.60 403.20,129.60 396.80,129.60 392.80,133.60 392.80,146.40">
        <request index="0"  response="00000000110000" foes="00000000110000" cont="0"/>
        <request index="1"  response="11110001110000" foes="11111001110000" cont="0"/>
        <request index="2"  response="11100101110000" foes="11100101110000" cont="1"/>
        <request index="3"  response="00000000000000" foes="10000100000000" cont="0"/>
        <request index="4"  response="00001000000100" foes="10001100000111" cont="0"/>
        <request index="5"  response="00001000000100" foes="10001100000111" cont="0"/>
        <request index="6"  response="01111000000100" foes="01111100000110" cont="1"/>
        <request index="7"  response="01100000000000" foes="01100000000000" cont="0"/>
        <request index="8"  response="11100001111000" foes="11100001111100" cont="0"/>
        <request index="9"  response="11100001110010" foes="11100001110010" cont="1"/>
        <request index="10" response="00000000000000" foes="00000001000010" cont="0"/>
        <request index="11" response="00001000000100" foes="00001111000110" cont="0"/>
        <request index="12" response="00001000000100" foes="00001111000110" cont="0"/>
        <request index="13" response="00001000111100" foes="00001100111110" cont="1"/>
    </junction>
    <junction id="c" type="traffic_light" x="600.00" y="140.00" incLanes="rs-c_0 east-c_0 east-c_1 b-c_0 b-c_1" intLanes=":c_0_0 :c_1_0 :c_2_0 :c_3_0 :c_3_1 :c_5_0 :c_5_1 :c_8_0" shape="596.80,150.40 603.20,150.40 607.20,146.40 607.20,133.60 592.80,133.60 592.80,146.40">
        <request index="0" response="00011000" foes="00011000" cont="0"/>
        <request index="1" response="11111000" foes="11111000" cont="0"/>
        <request index="2" response="00000000" foes="10000000" cont="0"/>
        <request index="3" response="00000000" foes="10000011" cont="0"/>
        <request index="4" response="00000000" foes="10000011" cont="0"/>
        <request index="5" response="00000000" foes="00000010" cont="0"/>
        <request index="6" response="00000000" foes="00000010" cont="0"/>
        <request index="7" response="00011100" foes="00011110" cont="1"/>
    </junction>
    <junction id="d" type="allway_stop" x="200.00" y="300.00" incLanes="e-d_0 a-d_0 station-d_0" intLanes=":d_0_0 :d_1_0 :d_2_0 :d_3_0 :d_4_0 :d_5_0" shape="207.20,303.20 207.20,296.80 203.20,292.80 196.80,292.80 192.80,296.80 192.80,303.20">
        <request index="0" response="001000" foes="001000" cont="0"/>
        <request index="1" response="111000" foes="111000" cont="0"/>
        <request index="2" response="100000" foes="100000" cont="0"/>
        <request index="3" response="100011" foes="100011" cont="0"/>
        <request index="4" response="000010" foes="000010" cont="0"/>
        <request index="5" response="001110" foes="001110" cont="0"/>
    </junction>
    <junction id="e" type="priority" x="400.00" y="300.00" incLanes="north-e_0 rw-e_0 b-e_0 d-e_0" intLanes=":e_0_0 :e_1_0 :e_2_0 :e_3_0 :e_4_0 :e_12_0 :e_6_0 :e_7_0 :e_8_0 :e_9_0 :e_10_0 :e_13_0" shape="396.80,307.20 403.20,307.20 407.20,303.20 407.20,296.80 403.20,292.80 396.80,292.80 392.80,296.80 392.80,303.20">
        <request index="0"  response="000000010000" foes="000100010000" cont="0"/>
        <request index="1"  response="111000110000" foes="111100110000" cont="0"/>
        <request index="2"  response="110011110000" foes="110111110000" cont="0"/>
        <request index="3"  response="000000000000" foes="100010000000" cont="0"/>
        <request index="4"  response="000000000000" foes="100110000111" cont="0"/>
        <request index="5"  response="011000000000" foes="111110000110" cont="1"/>
        <request index="6"  response="010000000000" foes="010000000100" cont="0"/>
        <request index="7"  response="110000111000" foes="110000111100" cont="0"/>
        <request index="8"  response="110000110111" foes="110000110111" cont="0"/>
        <request index="9"  response="000000000000" foes="000000100010" cont="0"/>
        <request index="10" response="000000000000" foes="000111100110" cont="0"/>
        <request index="11" response="000000111000" foes="000110111110" cont="1"/>
    </junction>
    <junction id="east" type="dead_end" x="800.00" y="140.00" incLanes="c-east_0 c-east_1" intLanes="" shape="800.00,140.00 800.00,133.60 800.00,140.00"/>
    <junction id="f" type="right_before_left" x="400.00" y="0.00" incLanes="b-f_0 hospital-f_0 school-f_0" intLanes=":f_0_0 :f_1_0 :f_2_0 :f_3_0 :f_4_0 :f_5_0" shape="396.80,7.20 403.20,7.20 407.20,3.20 407.20,-3.20 392.80,-3.20 392.80,3.20">
        <request index="0" response="000000" foes="001000" cont="0"/>
        <request index="1" response="110000" foes="111000" cont="0"/>
        <request index="2" response="000000" foes="100000" cont="0"/>
        <request index="3" response="000011" foes="100011" cont="0"/>
        <request index="4" response="000000" foes="000010" cont="0"/>
        <request index="5" response="001100" foes="001110" cont="0"/>
    </junction>
    <junction id="hospital" type="dead_end" x="550.00" y="0.00" incLanes="f-hospital_0" intLanes="" shape="550.00,0.00 550.00,-3.20 550.00,0.00"/>
    <junction id="north" type="dead_end" x="400.00" y="440.00" incLanes="e-north_0" intLanes="" shape="400.00,440.00 403.20,440.00 400.00,440.00"/>
    <junction id="park" type="dead_end" x="760.00" y="300.00" incLanes="re-park_0" intLanes="" shape="760.00,300.00 760.00,296.80 760.00,300.00"/>
    <junction id="re" type="priority" x="622.00" y="300.00" incLanes="park-re_0 rs-re_0" intLanes=":re_0_0 :re_1_0 :re_2_0" shape="626.99,303.20 626.99,296.80 623.24,294.20 620.25,295.33 616.00,316.00 617.12,319.00">
        <request index="0" response="100" foes="100" cont="0"/>
        <request index="1" response="000" foes="000" cont="0"/>
        <request index="2" response="000" foes="001" cont="0"/>
    </junction>
    <junction id="rs" type="priority" x="600.00" y="278.00" incLanes="c-rs_0 rw-rs_0" intLanes=":rs_0_0 :rs_1_0 :rs_2_0" shape="604.67,279.75 605.80,276.76 603.20,273.01 596.80,273.01 594.20,276.76 595.33,279.75">
        <request index="0" response="100" foes="100" cont="0"/>
        <request index="1" response="000" foes="000" cont="0"/>
        <request index="2" response="000" foes="001" cont="0"/>
    </junction>
    <junction id="rw" type="priority" x="578.00" y="300.00" incLanes="re-rw_0 e-rw_0" intLanes=":rw_0_0 :rw_1_0 :rw_2_0" shape="582.88,319.00 584.00,316.00 579.75,295.33 576.76,294.20 573.01,296.80 573.01,303.20">
        <request index="0" response="000" foes="000" cont="0"/>
        <request index="1" response="000" foes="100" cont="0"/>
        <request index="2" response="010" foes="010" cont="0"/>
    </junction>
    <junction id="school" type="dead_end" x="250.00" y="0.00" incLanes="f-school_0" intLanes="" shape="250.00,0.00 250.00,3.20 250.00,0.00"/>
    <junction id="station" type="dead_end" x="50.00" y="300.00" incLanes="d-station_0" intLanes="" shape="50.00,300.00 50.00,303.20 50.00,300.00"/>
    <junction id="west" type="dead_end" x="0.00" y="140.00" incLanes="a-west_0 a-west_1" intLanes="" shape="0.00,140.00 0.00,146.40 0.00,140.00"/>

    <junction id=":a_8_0" type="internal" x="196.44" y="139.11" incLanes=":a_7_0 b-a_0 b-a_1" intLanes=":a_1_0 :a_2_0 :a_3_0 :a_3_1"/>
    <junction id=":b_14_0" type="internal" x="399.06" y="144.89" incLanes=":b_2_0 f-b_0" intLanes=":b_4_0 :b_4_1 :b_6_0 :b_7_0 :b_8_0 :b_11_0 :b_11_1 :b_13_0"/>
    <junction id=":b_15_0" type="internal" x="403.56" y="140.89" incLanes=":b_6_0 a-b_0 a-b_1" intLanes=":b_1_0 :b_2_0 :b_8_0 :b_9_0 :b_10_0 :b_11_0 :b_11_1"/>
    <junction id=":b_16_0" type="internal" x="400.94" y="135.11" incLanes=":b_9_0 e-b_0" intLanes=":b_0_0 :b_1_0 :b_4_0 :b_4_1 :b_6_0 :b_11_0 :b_11_1 :b_13_0"/>
    <junction id=":b_17_0" type="internal" x="396.44" y="139.11" incLanes=":b_13_0 c-b_0 c-b_1" intLanes=":b_1_0 :b_2_0 :b_3_0 :b_4_0 :b_4_1 :b_8_0 :b_9_0"/>
    <junction id=":c_8_0" type="internal" x="596.44" y="139.11" incLanes=":c_7_0 east-c_0 east-c_1" intLanes=":c_1_0 :c_2_0 :c_3_0 :c_3_1"/>
    <junction id=":e_12_0" type="internal" x="403.20" y="300.96" incLanes=":e_5_0 d-e_0" intLanes=":e_1_0 :e_2_0 :e_7_0 :e_8_0 :e_9_0 :e_10_0"/>
    <junction id=":e_13_0" type="internal" x="396.80" y="299.04" incLanes=":e_11_0 rw-e_0" intLanes=":e_1_0 :e_2_0 :e_3_0 :e_4_0 :e_7_0 :e_8_0"/>

    <connection from="a-b" to="b-f" fromLane="0" toLane="0" via=":b_10_0" tl="b" linkIndex="10" dir="r" state="O"/>
    <connection from="a-b" to="b-c" fromLane="0" toLane="0" via=":b_11_0" tl="b" linkIndex="11" dir="s" state="O"/>
    <connection from="a-b" to="b-c" fromLane="1" toLane="1" via=":b_11_1" tl="b" linkIndex="12" dir="s" state="O"/>
    <connection from="a-b" to="b-e" fromLane="1" toLane="0" via=":b_13_0" tl="b" linkIndex="13" dir="l" state="o"/>
    <connection from="a-d" to="d-e" fromLane="0" toLane="0" via=":d_2_0" dir="r" state="w"/>
    <connection from="a-d" to="d-station" fromLane="0" toLane="0" via=":d_3_0" dir="l" state="w"/>
    <connection from="b-a" to="a-d" fromLane="0" toLane="0" via=":a_2_0" tl="a" linkIndex="2" dir="r" state="O"/>
    <connection from="b-a" to="a-west" fromLane="0" toLane="0" via=":a_3_0" tl="a" linkIndex="3" dir="s" state="O"/>
    <connection from="b-a" to="a-west" fromLane="1" toLane="1" via=":a_3_1" tl="a" linkIndex="4" dir="s" state="O"/>
    <connection from="b-c" to="c-east" fromLane="0" toLane="0" via=":c_5_0" tl="c" linkIndex="5" dir="s" state="O"/>
    <connection from="b-c" to="c-east" fromLane="1" toLane="1" via=":c_5_1" tl="c" linkIndex="6" dir="s" state="O"/>
    <connection from="b-c" to="c-rs" fromLane="1" toLane="0" via=":c_7_0" tl="c" linkIndex="7" dir="l" state="o"/>
    <connection from="b-e" to="e-rw" fromLane="0" toLane="0" via=":e_6_0" dir="r" state="m"/>
    <connection from="b-e" to="e-north" fromLane="0" toLane="0" via=":e_7_0" dir="s" state="m"/>
    <connection from="b-e" to="e-d" fromLane="0" toLane="0" via=":e_8_0" dir="l" state="m"/>
    <connection from="b-f" to="f-school" fromLane="0" toLane="0" via=":f_0_0" dir="r" state="M"/>
    <connection from="b-f" to="f-hospital" fromLane="0" toLane="0" via=":f_1_0" dir="l" state="="/>
    <connection from="c-b" to="b-e" fromLane="0" toLane="0" via=":b_3_0" tl="b" linkIndex="3" dir="r" state="O"/>
    <connection from="c-b" to="b-a" fromLane="0" toLane="0" via=":b_4_0" tl="b" linkIndex="4" dir="s" state="O"/>
    <connection from="c-b" to="b-a" fromLane="1" toLane="1" via=":b_4_1" tl="b" linkIndex="5" dir="s" state="O"/>
    <connection from="c-b" to="b-f" fromLane="1" toLane="0" via=":b_6_0" tl="b" linkIndex="6" dir="l" state="o"/>
    <connection from="c-rs" to="rs-re" fromLane="0" toLane="0" via=":rs_0_0" dir="r" state="m" visibility="9.00"/>
    <connection from="d-a" to="a-west" fromLane="0" toLane="0" via=":a_0_0" tl="a" linkIndex="0" dir="r" state="o"/>
    <connection from="d-a" to="a-b" fromLane="0" toLane="1" via=":a_1_0" tl="a" linkIndex="1" dir="l" state="o"/>
    <connection from="d-e" to="e-b" fromLane="0" toLane="0" via=":e_9_0" dir="r" state="M"/>
    <connection from="d-e" to="e-rw" fromLane="0" toLane="0" via=":e_10_0" dir="s" state="M"/>
    <connection from="d-e" to="e-north" fromLane="0" toLane="0" via=":e_11_0" dir="l" state="m"/>
    <connection from="e-b" to="b-a" fromLane="0" toLane="0" via=":b_0_0" tl="b" linkIndex="0" dir="r" state="o"/>
    <connection from="e-b" to="b-f" fromLane="0" toLane="0" via=":b_1_0" tl="b" linkIndex="1" dir="s" state="o"/>
    <connection from="e-b" to="b-c" fromLane="0" toLane="1" via=":b_2_0" tl="b" linkIndex="2" dir="l" state="o"/>
    <connection from="e-d" to="d-station" fromLane="0" toLane="0" via=":d_0_0" dir="s" state="w"/>
    <connection from="e-d" to="d-a" fromLane="0" toLane="0" via=":d_1_0" dir="l" state="w"/>
    <connection from="e-rw" to="rw-rs" fromLane="0" toLane="0" via=":rw_2_0" dir="r" state="m" visibility="9.00"/>
    <connection from="east-c" to="c-rs" fromLane="0" toLane="0" via=":c_2_0" tl="c" linkIndex="2" dir="r" state="O"/>
    <connection from="east-c" to="c-b" fromLane="0" toLane="0" via=":c_3_0" tl="c" linkIndex="3" dir="s" state="O"/>
    <connection from="east-c" to="c-b" fromLane="1" toLane="1" via=":c_3_1" tl="c" linkIndex="4" dir="s" state="O"/>
    <connection from="f-b" to="b-c" fromLane="0" toLane="0" via=":b_7_0" tl="b" linkIndex="7" dir="r" state="o"/>
    <connection from="f-b" to="b-e" fromLane="0" toLane="0" via=":b_8_0" tl="b" linkIndex="8" dir="s" state="o"/>
    <connection from="f-b" to="b-a" fromLane="0" toLane="1" via=":b_9_0" tl="b" linkIndex="9" dir="l" state="o"/>
    <connection from="hospital-f" to="f-b" fromLane="0" toLane="0" via=":f_2_0" dir="r" state="M"/>
    <connection from="hospital-f" to="f-school" fromLane="0" toLane="0" via=":f_3_0" dir="s" state="="/>
    <connection from="north-e" to="e-d" fromLane="0" toLane="0" via=":e_0_0" dir="r" state="m"/>
    <connection from="north-e" to="e-b" fromLane="0" toLane="0" via=":e_1_0" dir="s" state="m"/>
    <connection from="north-e" to="e-rw" fromLane="0" toLane="0" via=":e_2_0" dir="l" state="m"/>
    <connection from="park-re" to="re-rw" fromLane="0" toLane="0" via=":re_0_0" dir="s" state="m" visibility="9.00"/>
    <connection from="re-rw" to="rw-e" fromLane="0" toLane="0" via=":rw_0_0" dir="r" state="M"/>
    <connection from="re-rw" to="rw-rs" fromLane="0" toLane="0" via=":rw_1_0" dir="s" state="M"/>
    <connection from="rs-c" to="c-b" fromLane="0" toLane="0" via=":c_0_0" tl="c" linkIndex="0" dir="r" state="o"/>
    <connection from="rs-c" to="c-east" fromLane="0" toLane="1" via=":c_1_0" tl="c" linkIndex="1" dir="l" state="o"/>
    <connection from="rs-re" to="re-park" fromLane="0" toLane="0" via=":re_1_0" dir="r" state="M"/>
    <connection from="rs-re" to="re-rw" fromLane="0" toLane="0" via=":re_2_0" dir="s" state="M"/>
    <connection from="rw-e" to="e-north" fromLane="0" toLane="0" via=":e_3_0" dir="r" state="M"/>
    <connection from="rw-e" to="e-d" fromLane="0" toLane="0" via=":e_4_0" dir="s" state="M"/>
    <connection from="rw-e" to="e-b" fromLane="0" toLane="0" via=":e_5_0" dir="l" state="m"/>
    <connection from="rw-rs" to="rs-c" fromLane="0" toLane="0" via=":rs_1_0" dir="r" state="M"/>
    <connection from="rw-rs" to="rs-re" fromLane="0" toLane="0" via=":rs_2_0" dir="s" state="M"/>
    <connection from="school-f" to="f-hospital" fromLane="0" toLane="0" via=":f_4_0" dir="s" state="M"/>
    <connection from="school-f" to="f-b" fromLane="0" toLane="0" via=":f_5_0" dir="l" state="="/>
    <connection from="station-d" to="d-a" fromLane="0" toLane="0" via=":d_4_0" dir="r" state="w"/>
    <connection from="station-d" to="d-e" fromLane="0" toLane="0" via=":d_5_0" dir="s" state="w"/>
    <connection from="west-a" to="a-b" fromLane="0" toLane="0" via=":a_5_0" tl="a" linkIndex="5" dir="s" state="O"/>
    <connection from="west-a" to="a-b" fromLane="1" toLane="1" via=":a_5_1" tl="a" linkIndex="6" dir="s" state="O"/>
    <connection from="west-a" to="a-d" fromLane="1" toLane="0" via=":a_7_0" tl="a" linkIndex="7" dir="l" state="o"/>

    <connection from=":a_0" to="a-west" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":a_1" to="a-b" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":a_2" to="a-d" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":a_3" to="a-west" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":a_3" to="a-west" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":a_5" to="a-b" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":a_5" to="a-b" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":a_7" to="a-d" fromLane="0" toLane="0" via=":a_8_0" dir="l" state="m"/>
    <connection from=":a_8" to="a-d" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":b_0" to="b-a" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":b_1" to="b-f" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":b_2" to="b-c" fromLane="0" toLane="1" via=":b_14_0" dir="l" state="m"/>
    <connection from=":b_14" to="b-c" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":b_3" to="b-e" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":b_4" to="b-a" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":b_4" to="b-a" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":b_6" to="b-f" fromLane="0" toLane="0" via=":b_15_0" dir="l" state="m"/>
    <connection from=":b_15" to="b-f" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":b_7" to="b-c" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":b_8" to="b-e" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":b_9" to="b-a" fromLane="0" toLane="1" via=":b_16_0" dir="l" state="m"/>
    <connection from=":b_16" to="b-a" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":b_10" to="b-f" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":b_11" to="b-c" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":b_11" to="b-c" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":b_13" to="b-e" fromLane="0" toLane="0" via=":b_17_0" dir="l" state="m"/>
    <connection from=":b_17" to="b-e" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":c_0" to="c-b" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":c_1" to="c-east" fromLane="0" toLane="1" dir="l" state="M"/>
    <connection from=":c_2" to="c-rs" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":c_3" to="c-b" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":c_3" to="c-b" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":c_5" to="c-east" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":c_5" to="c-east" fromLane="1" toLane="1" dir="s" state="M"/>
    <connection from=":c_7" to="c-rs" fromLane="0" toLane="0" via=":c_8_0" dir="l" state="m"/>
    <connection from=":c_8" to="c-rs" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":d_0" to="d-station" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":d_1" to="d-a" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":d_2" to="d-e" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":d_3" to="d-station" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":d_4" to="d-a" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":d_5" to="d-e" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":e_0" to="e-d" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":e_1" to="e-b" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":e_2" to="e-rw" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":e_3" to="e-north" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":e_4" to="e-d" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":e_5" to="e-b" fromLane="0" toLane="0" via=":e_12_0" dir="l" state="m"/>
    <connection from=":e_12" to="e-b" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":e_6" to="e-rw" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":e_7" to="e-north" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":e_8" to="e-d" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":e_9" to="e-b" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":e_10" to="e-rw" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":e_11" to="e-north" fromLane="0" toLane="0" via=":e_13_0" dir="l" state="m"/>
    <connection from=":e_13" to="e-north" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":f_0" to="f-school" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":f_1" to="f-hospital" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":f_2" to="f-b" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":f_3" to="f-school" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":f_4" to="f-hospital" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":f_5" to="f-b" fromLane="0" toLane="0" dir="l" state="M"/>
    <connection from=":re_0" to="re-rw" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":re_1" to="re-park" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":re_2" to="re-rw" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":rs_0" to="rs-re" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":rs_1" to="rs-c" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":rs_2" to="rs-re" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":rw_0" to="rw-e" fromLane="0" toLane="0" dir="r" state="M"/>
    <connection from=":rw_1" to="rw-rs" fromLane="0" toLane="0" dir="s" state="M"/>
    <connection from=":rw_2" to="rw-rs" fromLane="0" toLane="0" dir="r" state="M"/>

    <roundabout nodes="re rs rw" edges="re-rw rs-re rw-rs"/>

</net>
