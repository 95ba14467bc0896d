<?xml version="1.0" encoding="UTF-8"?>
<!-- On each of ten routes, 40 cars set out at random times, one every 30 s on average. -->
<routes>
    <flow id="east" begin="0" period="exp(0.0333)" number="40"><route edges="A1B1 B1C1"/></flow>
    <flow id="west" begin="0" period="exp(0.0333)" number="40"><route edges="C1B1 B1A1"/></flow>
    <flow id="north" begin="0" period="exp(0.0333)" number="40"><route edges="B0B1 B1B2"/></flow>
    <flow id="south" begin="0" period="exp(0.0333)" number="40"><route edges="B2B1 B1B0"/></flow>
    <flow id="northeast" begin="0" period="exp(0.0333)" number="40"><route edges="A0B0 B0B1 B1C1 C1C2"/></flow>
    <flow id="northwest" begin="0" period="exp(0.0333)" number="40"><route edges="C0C1 C1B1 B1B2 B2A2"/></flow>
    <flow id="southwest" begin="0" period="exp(0.0333)" number="40"><route edges="C2B2 B2B1 B1A1 A1A0"/></flow>
    <flow id="southeast" begin="0" period="exp(0.0333)" number="40"><route edges="A2A1 A1B1 B1B0 B0C0"/></flow>
    <flow id="ring_left" begin="0" period="exp(0.0333)" number="40"><route edges="B0C0 C0C1 C1C2 C2B2 B2A2 A2A1"/></flow>
    <flow id="ring_right" begin="0" period="exp(0.0333)" number="40"><route edges="B2C2 C2C1 C1C0 C0B0 B0A0 A0A1"/></flow>
</routes>
