"""Runs a SUMO scenario in SUMO and in lodbench, and compares their journey times, vehicle by vehicle.

A journey runs from its planned departure to its arrival. SUMO runs on a copy of the configuration's folder, as it
writes beside its input. Example: python3 examples/town/beside_sumo.py examples/town/town.sumocfg
"""

import argparse
import csv
import io
import json
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import StatisticsError, correlation, fmean
from xml.etree import ElementTree

QUIET = ["--xml-validation", "never", "--xml-validation.net", "never", "--xml-validation.routes", "never",
         "--no-step-log", "--no-warnings"]
SUMO_MODELS = {"micro": ["--step-length", "1"], "micro_fine": ["--step-length", "0.2"],
               "meso": ["--mesosim", "--meso-junction-control"]}
METHODS = ["full", "proxy", "queues"]

Journeys = dict[str, float]
# By id: the planned departure, and the time from then to the arrival.
Run = dict[str, tuple[float, float]]


def output_of(*command: object) -> str:
    """Ends the script with the program's own message if it fails."""
    try:
        done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    except OSError as error:
        sys.exit(f"cannot run {command[0]}: {error.strerror}")
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stderr}")
    return done.stdout


def copy_for_sumo(sumocfg: Path, folder: Path) -> Path:
    """The copy of the configuration. Files outside its folder stay where they are."""
    copy = shutil.copytree(sumocfg.parent, folder / "scenario", copy_function=shutil.copyfile) / sumocfg.name
    for inner in [copy.parent, *copy.parent.rglob("*/")]:
        inner.chmod(0o755)
    try:
        tree = ElementTree.parse(copy)
    except ElementTree.ParseError as error:
        sys.exit(f"{sumocfg}: not valid XML ({error})")
    for option in tree.iter():
        names = [name.strip() for name in option.get("value", "").split(",")]
        if any(name.startswith("..") for name in names):
            option.set("value", ",".join(str(sumocfg.parent / name) if name.startswith("..") else name
                                         for name in names))
    tree.write(copy)
    return Path(copy)


def write_config(sumocfg: Path, folder: Path) -> Path:
    config = folder / "city.json"
    config.write_text(json.dumps(
        {"scenario": "traffic", "params": {"sumocfg": str(sumocfg)}, "variants": METHODS, "gates": []}))
    return config


def sumo_journeys(sumocfg: Path, model: str, seed: int) -> Run:
    trips = sumocfg.with_name("beside_lodbench.xml")
    output_of("sumo", "-c", sumocfg, *QUIET, *SUMO_MODELS[model], "--seed", seed, "--tripinfo-output", trips,
              "--tripinfo-output.write-unfinished", "--output-prefix", "", "--human-readable-time", "false")
    run = {}
    for trip in ElementTree.parse(trips).iter("tripinfo"):
        entered_s, delay_s, duration_s = (float(trip.attrib[name]) for name in ("depart", "departDelay", "duration"))
        run[trip.attrib["id"]] = (entered_s - delay_s, delay_s + duration_s)
    return run


def lodbench_journeys(lodbench: str, config: Path, method: str, seed: int) -> Run:
    table = output_of(lodbench, "trace", config, "--variant", method, "--seed", seed, "--records", "journeys")
    return {row["id"]: (float(row["depart_s"]), float(row["time_s"])) for row in csv.DictReader(io.StringIO(table))}


def keep(runs: list[Run], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for seed, run in enumerate(runs, 1):
        with open(folder / f"{seed}.csv", "w", newline="") as file:
            csv.writer(file).writerows([("id", "depart_s", "time_s"), *((name, *run[name]) for name in run)])


def mean_over_seeds(runs: Iterable[Run]) -> Journeys:
    times = defaultdict(list)
    for run in runs:
        for vehicle, (_, time_s) in run.items():
            times[vehicle].append(time_s)
    return {vehicle: fmean(values) for vehicle, values in times.items()}


def agreement(one: Journeys, other: Journeys) -> str:
    shared = sorted(one.keys() & other.keys())
    try:
        return f"{correlation([one[name] for name in shared], [other[name] for name in shared]):.2f}"
    except StatisticsError:
        return "-"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sumocfg", type=Path)
    parser.add_argument("--lodbench", default="build/lodbench")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--models", nargs="+", choices=SUMO_MODELS, default=list(SUMO_MODELS),
                        help="SUMO's; the first is what all are held against")
    parser.add_argument("--keep", type=Path, metavar="FOLDER",
                        help="writes each run's journeys to FOLDER/MODEL/SEED.csv, for lodbench compare --records")
    settings = parser.parse_args()
    if settings.seeds < 1:
        parser.error("--seeds must be at least 1")
    sumocfg = settings.sumocfg.resolve()
    seeds = range(1, settings.seeds + 1)
    with tempfile.TemporaryDirectory() as scratch:
        config = write_config(sumocfg, Path(scratch))
        for note in output_of(settings.lodbench, "validate", config).splitlines()[1:]:
            print(note.strip())
        copy = copy_for_sumo(sumocfg, Path(scratch))
        runs = {model: [sumo_journeys(copy, model, seed) for seed in seeds] for model in settings.models}
        for method in METHODS:
            runs[method] = [lodbench_journeys(settings.lodbench, config, method, seed) for seed in seeds]
    for name in runs if settings.keep else []:
        keep(runs[name], settings.keep / name)

    results = {name: mean_over_seeds(runs[name]) for name in runs}
    print(f"{'':12}{'vehicles':>9}{'mean (s)':>10}  correlation with {settings.models[0]}, and with full")
    for name, journeys in results.items():
        print(f"{name:12}{len(journeys):9}{fmean(journeys.values() or [0]):10.1f}"
              f"  {agreement(journeys, results[settings.models[0]])}  {agreement(journeys, results['full'])}")


if __name__ == "__main__":
    main()
