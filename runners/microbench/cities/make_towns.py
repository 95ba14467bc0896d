"""Writes twelve SUMO scenarios, on which to try a model that has never seen them.

Each of netgenerate's three layouts gets each of four kinds of junction, and half an hour of random trips. The seeds are
fixed. Compare with: for town in FOLDER/*/; do python3 examples/town/beside_sumo.py $town/city.sumocfg; done
"""

import argparse
import random
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

LAYOUTS = {"grid": "--grid --grid.number 5 --grid.length 150 --default.lanenumber 2",
           "spider": "--spider --spider.arm-number 6 --spider.circle-number 4 --spider.omit-center",
           "random": "--rand --rand.iterations 40 --rand.min-distance 80 --rand.max-distance 200 --lefthand"}
JUNCTIONS = ["traffic_light", "priority", "right_before_left", "allway_stop"]
TRIPS = 900
OVER_S = 1800
CONFIGURATION = '<configuration><net-file value="city.net.xml"/><route-files value="city.rou.xml"/></configuration>\n'


def write_town(folder: Path, layout: str, junction: str) -> None:
    def run(command: str) -> None:
        subprocess.run([*command.split(), "--xml-validation", "never", "--no-warnings"], cwd=folder, check=True,
                       stdout=subprocess.DEVNULL)

    folder.mkdir(parents=True, exist_ok=True)
    run(f"netgenerate {LAYOUTS[layout]} --default-junction-type {junction} --seed 1 -o city.net.xml")
    roads = [edge.attrib["id"] for edge in ElementTree.parse(folder / "city.net.xml").iter("edge")
             if "function" not in edge.attrib]
    draw = random.Random(1)
    times_s = sorted(draw.uniform(0, OVER_S) for _ in range(TRIPS))
    trips = [f'<trip id="{number}" depart="{time_s:.0f}" from="{draw.choice(roads)}" to="{draw.choice(roads)}"/>'
             for number, time_s in enumerate(times_s)]
    (folder / "trips.xml").write_text("\n".join(["<routes>", *trips, "</routes>\n"]))
    run("duarouter -n city.net.xml -r trips.xml -o city.rou.xml --ignore-errors --xml-validation.net never")
    (folder / "city.sumocfg").write_text(CONFIGURATION)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    if not shutil.which("netgenerate"):
        sys.exit("This needs SUMO's netgenerate on the PATH; ci/setup bench installs it.")
    for layout in LAYOUTS:
        for junction in JUNCTIONS:
            write_town(folder / f"{layout}_{junction}", layout, junction)


if __name__ == "__main__":
    main()
