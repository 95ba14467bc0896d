"""Times lodbench's traffic methods beside an installed SUMO, on one all-way-stop grid with the same number of cars.

Loading and warm-up are kept out: SUMO's cost is the processor time of a run to the end less that of a run to the end
of the warm-up, and lodbench's comes from its timing pass. The programs take turns, and the median round is reported.
"""

import argparse
import json
import random
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean, median
from xml.etree import ElementTree

OFFLINE = ["--xml-validation", "never", "--xml-validation.net", "never", "--xml-validation.routes", "never"]
SUMO_MODELS: dict[str, list[str]] = {
    "micro": [], "meso": ["--mesosim"], "meso with junctions": ["--mesosim", "--meso-junction-control"]}
PROXIES = ["proxy", "sweep"]
SUMO_STEP_S = 1.0
LODBENCH_STEP_S = 0.01


def cpu_s_of(*command: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([str(word) for word in command], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def write_random_walks(network: Path, routes: Path, cars: int, roads: int) -> None:
    exits: dict[str, list[str]] = {}
    for link in ElementTree.parse(network).iter("connection"):
        if not link.attrib["from"].startswith(":"):
            exits.setdefault(link.attrib["from"], []).append(link.attrib["to"])
    edges = sorted(exits)
    chance = random.Random(1)
    lines = ['<routes><vType id="car" accel="2.5" decel="4" length="4.5" minGap="2" maxSpeed="13.9"/>']
    for car in range(cars):
        walk = [edges[car % len(edges)]]
        while len(walk) < roads:
            walk.append(chance.choice(exits[walk[-1]]))
        lines.append(f'<vehicle id="{car}" type="car" depart="0" departPos="random_free">'
                     f'<route edges="{" ".join(walk)}"/></vehicle>')
    routes.write_text("\n".join([*lines, "</routes>"]))


def sumo_cost(folder: Path, model: list[str], settings: argparse.Namespace) -> float:
    """Processor seconds for each simulated second."""
    def run_until(end_s: float) -> float:
        return cpu_s_of("sumo", "-n", folder / "grid.net.xml", "-r", folder / "walks.xml", "--end", end_s, *model,
                        *OFFLINE, "--no-step-log", "--no-warnings", "--statistic-output", folder / "statistics.xml")

    warmup_s = run_until(settings.warmup_s)
    whole_s = run_until(settings.warmup_s + settings.duration_s)
    running = int(next(ElementTree.parse(folder / "statistics.xml").iter("vehicles")).attrib["running"])
    if running < 0.99 * settings.cars:
        sys.exit(f"SUMO ended with only {running} of {settings.cars} cars on the road; use a larger --grid")
    return float((whole_s - warmup_s) / settings.duration_s)


def lodbench_costs(folder: Path, settings: argparse.Namespace) -> dict[str, float]:
    params = {"network": "grid.net.xml", "cars": settings.cars, "warmup_s": settings.warmup_s,
              "duration_s": settings.duration_s}
    (folder / "grid.json").write_text(json.dumps(
        {"scenario": "traffic", "params": params, "variants": ["full", *PROXIES], "replicates": 1, "gates": []}))
    cpu_s_of(settings.lodbench, "run", folder / "grid.json", "--out", folder / "out")
    experiment = json.loads((folder / "out" / "result.json").read_text())["experiments"][0]
    return {variant["name"]: fmean(variant["cpu_s"]) / experiment["slice_s"] for variant in experiment["variants"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lodbench", default="build/lodbench")
    parser.add_argument("--cars", type=int, default=12800)
    parser.add_argument("--grid", type=int, default=40, help="junctions a side, 100 m apart")
    parser.add_argument("--warmup-s", type=int, default=60)
    parser.add_argument("--duration-s", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=3)
    settings = parser.parse_args()
    if not shutil.which("sumo"):
        sys.exit("This needs sumo and netgenerate on the PATH; Debian's package is called sumo.")

    rounds = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        cpu_s_of("netgenerate", "--grid", "--grid.number", settings.grid, "--grid.length", 100, "--no-turnarounds",
                 "--default-junction-type", "allway_stop", "--xml-validation", "never", "-o", folder / "grid.net.xml")
        roads = (settings.warmup_s + settings.duration_s) // 4 + 2
        write_random_walks(folder / "grid.net.xml", folder / "walks.xml", settings.cars, roads)
        for _ in range(settings.rounds):
            costs = {name: sumo_cost(folder, model, settings) for name, model in SUMO_MODELS.items()}
            rounds.append(costs | lodbench_costs(folder, settings))

    cost = {name: median(costs[name] for costs in rounds) for name in rounds[0]}
    if min(cost.values()) <= 0:
        sys.exit("SUMO's time was lost in the noise of its loading; use more --cars or a longer --duration-s")
    for name, seconds in cost.items():
        print(f"{name:20} {1e3 * seconds:10.4f} ms for each simulated second")
    micro_ns = 1e9 * cost["micro"] * SUMO_STEP_S / settings.cars
    full_ns = 1e9 * cost["full"] * LODBENCH_STEP_S / settings.cars
    print(f"a vehicle update: micro {micro_ns:.0f} ns, full {full_ns:.2f} ns, {micro_ns / full_ns:.0f} times as many")
    meso = min(cost["meso"], cost["meso with junctions"])
    for proxy in PROXIES:
        print(f"{proxy} is {meso / cost[proxy]:.1f} times as fast as the faster meso")


if __name__ == "__main__":
    main()
