<tripinfos><tripinfo id="a" departDelay="0.5" arrival="-1" duration="00:00:20"><emissions CO2_abs="9"/></tripinfo></tripinfos>
