<summary><step time="0.00" running="1" meanTravelTime="-1"/><step time="1.00" running="2" meanTravelTime="4"/></summary>
