"""Runs SUMO on an all-way-stop grid with seeded trips, and prints the mean trip time as JSON.

Arguments after the known ones go to sumo, which is how a variant chooses the mesoscopic model.
"""

import argparse
import json
import random
import resource
import subprocess
from pathlib import Path
from statistics import fmean
from xml.etree import ElementTree

CARS = 300
DEPARTURES_S = 300
ROADS_PER_TRIP = 8
# Every trip is followed for the same time, and counts at most that long. Otherwise a model that strands its slowest
# cars would look quick.
FOLLOWED_S = 600
OFFLINE = ["--xml-validation", "never"]


def write_trips(network: Path, routes: Path, seed: int) -> None:
    exits: dict[str, list[str]] = {}
    for link in ElementTree.parse(network).iter("connection"):
        if not link.attrib["from"].startswith(":"):
            exits.setdefault(link.attrib["from"], []).append(link.attrib["to"])
    chance = random.Random(seed)
    root = ElementTree.Element("routes")
    for car in range(CARS):
        walk = [chance.choice(sorted(exits))]
        while len(walk) < ROADS_PER_TRIP:
            walk.append(chance.choice(exits[walk[-1]]))
        vehicle = ElementTree.SubElement(root, "vehicle", id=str(car), depart=f"{car * DEPARTURES_S / CARS:.1f}")
        ElementTree.SubElement(vehicle, "route", edges=" ".join(walk))
    ElementTree.ElementTree(root).write(routes)


def children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--out", type=Path, required=True)
    settings, sumo_options = parser.parse_known_args()
    network, routes, trips = (settings.out / name for name in ("grid.net.xml", "routes.xml", "trips.xml"))

    subprocess.run(["netgenerate", "--grid", "--grid.number", "8", "--default-junction-type", "allway_stop",
                    "--no-turnarounds", *OFFLINE, "-o", str(network)], check=True)
    write_trips(network, routes, settings.seed)
    before_s = children_cpu_s()
    subprocess.run(["sumo", "-n", str(network), "-r", str(routes), "--tripinfo-output", str(trips), "--no-step-log",
                    "--seed", str(settings.seed % 2**31), "--end", str(DEPARTURES_S + FOLLOWED_S), *OFFLINE,
                    "--xml-validation.net", "never", "--xml-validation.routes", "never", *sumo_options], check=True)
    sumo_cpu_s = children_cpu_s() - before_s

    times = [float(trip.attrib["duration"]) + float(trip.attrib["departDelay"])
             for trip in ElementTree.parse(trips).iter("tripinfo")]
    finished = [time for time in times if time <= FOLLOWED_S]
    print(json.dumps({"trip_mean_s": fmean(finished + [FOLLOWED_S] * (CARS - len(finished))),
                      "finished_share": len(finished) / CARS, "sumo_cpu_s": sumo_cpu_s}))


if __name__ == "__main__":
    main()
