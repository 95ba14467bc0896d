"""Faults against measured time in the market, for each policy, over a range of budgets and costs of a person.

For each cost of a person it calibrates, runs every policy at four budgets, and times them in turn. A rival's faults are
read off its curve at the time that prices took, so a policy gains nothing from costs that flatter it.
"""

import argparse
import json
import math
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from equal_time_chart import Panel, draw_chart

# The vertices of a person's mesh. None stands for no animation.
SIZES = {"light": None, "small": 200, "dear": 1500, "dearest": 7000}
# Of what full detail takes. The default market has a tenth. The overhead is on top, so that every budget covers it.
SHARES = (0.04, 0.063, 0.1, 0.16)
OVERHEAD_NS = 15_000
PEOPLE = 500
SEEDS = 16
STUDENT_T = 2.131  # For 95% and that many seeds.
SLICES, FRAMES = 22, 2640
# Each policy's method, and what it does best with beyond the presets light and dear.
POLICIES: dict[str, tuple[str, dict[str, Any], dict[str, Any]]] = {
    "prices": ("prices", {}, {}),
    "improved": ("improved", {}, {}),
    "distance_fill": ("distance_fill", {"trade_every": 12}, {}),
    "frustum_fill": ("frustum_fill", {"trade_every": 12}, {}),
    "with occlusion": ("frustum_fill", {"trade_every": 12, "ladder": {
        "hidden_factor": 1.2, "unseen_factor": 20, "standing_factor": 2}}, {
        "trade_every": 2, "ladder": {"hidden_factor": 1.5, "margin_deg": 3, "unseen_factor": 20, "behind_factor": 30}}),
}
PARTS = ("missing_in_view", "overlaps_in_view", "jerks_in_view", "aimless_in_view", "stiffness_in_view", "pops_per_s",
         "changes_per_s")


@dataclass
class Point:
    """One policy at one budget. Each metric has a value for each seed."""
    frame_us: float
    metrics: dict[str, list[float]]

    def faults(self, weights: dict[str, float]) -> list[float]:
        parts = [[weights.get(part, 1) * value for value in self.metrics[part]] for part in PARTS]
        return [sum(of_seed) for of_seed in zip(*parts)]


Curves = dict[str, list[Point]]


def call(lodbench: str, command: str, config: dict[str, Any], folder: Path, *flags: str | Path) -> None:
    (folder / "config.json").write_text(json.dumps({"scenario": "market", "gates": [], "replay": False, **config}))
    subprocess.run([lodbench, command, folder / "config.json", *flags], check=True, stdout=subprocess.DEVNULL)


def measure(lodbench: str, size: str, costs: Path, folder: Path) -> tuple[float, Curves]:
    """Returns what a person at full detail takes, in microseconds, and the curves."""
    vertices = SIZES[size]
    params: dict[str, Any] = {"preset": "dear", "animation": {"vertices": vertices}} if vertices else {"preset": "light"}
    if not costs.exists():
        short = {"duration_s": 30, "budgets": {"cpu": 100 * vertices}} if vertices else {}
        call(lodbench, "calibrate", {"params": params | short, "variants": ["prices", "improved", "frustum_fill"]},
             folder, "--to", costs)
    each_ns = json.loads(costs.read_text())["nanoseconds"]
    person_ns = sum(each_ns.get(kind, 0) for kind in ("orca_people", "orca", "errands", "all_bones"))
    budgets = [round(OVERHEAD_NS + share * PEOPLE * person_ns) for share in SHARES]
    variants = [{"name": f"{name.replace(' ', '_')}_{cpu}", "method": method,
                 "params": (dear if vertices else light) | {"budgets": {"cpu": cpu}}}
                for name, (method, light, dear) in POLICIES.items() for cpu in budgets]
    tours = 1 if vertices else 8
    if not (folder / size / "result.json").exists():
        call(lodbench, "run", {"params": params | {"costs": str(costs.resolve())}, "variants": variants,
                               "replicates": SEEDS, "timing": {"pairs": tours * SLICES, "slice_s": 4}},
             folder, "--threads", "1", "--out", folder / size)
    results = json.loads((folder / size / "result.json").read_text())["experiments"][0]["variants"]
    points = (Point(1e6 * sum(result["cpu_s"]) / (tours * FRAMES), result["metrics"]) for result in results)
    return person_ns / 1e3, {name: [next(points) for _ in budgets] for name in POLICIES}


def faults_at(curve: list[Point], frame_us: float, weights: dict[str, float]) -> list[float]:
    """For each seed, on the straight line in logarithms through the two nearest budgets."""
    above = next((i for i in range(1, len(curve)) if curve[i].frame_us >= frame_us), len(curve) - 1)
    low, high = curve[above - 1], curve[above]
    share = math.log(frame_us / low.frame_us) / math.log(high.frame_us / low.frame_us)
    return [a ** (1 - share) * b ** share for a, b in zip(low.faults(weights), high.faults(weights))]


def lead(ours: Point, rival: list[Point], weights: dict[str, float]) -> tuple[float, float]:
    """The change in faults from the rival to ours at equal time, and half of its interval over the seeds."""
    own, theirs = ours.faults(weights), faults_at(rival, ours.frame_us, weights)
    ratio = sum(own) / sum(theirs)
    error = statistics.stdev(a - ratio * b for a, b in zip(own, theirs)) / math.sqrt(len(own))
    return ratio - 1, STUDENT_T * error / statistics.fmean(theirs)


def print_tables(person_us: float, curves: Curves) -> None:
    rivals = list(curves)[1:]
    print(f"\nA person of {person_us:.2f} us: the faults of prices against each rival's, at equal measured time")
    print(f"{'frame, us':>18} {'faults':>7} {'in view':>7}", *(f"{name:>15}" for name in rivals))
    for ours in curves["prices"]:
        leads = (lead(ours, curves[name], {}) for name in rivals)
        print(f"{ours.frame_us:18.1f} {statistics.fmean(ours.faults({})):7.2f}",
              f"{statistics.fmean(ours.metrics['people_in_view']):7.2f}",
              *(f"{change:+9.0%} ±{100 * half:4.1f}" for change, half in leads))
    tenth = SHARES.index(0.1)
    print(f"{'people in view, at a tenth':34}",
          *(f"{statistics.fmean(curves[name][tenth].metrics['people_in_view']):15.2f}" for name in rivals))
    for part in PARTS:
        for weight in (0.25, 4):
            print(f"{f'at a tenth, {part} x {weight}':36}",
                  *(f"{lead(curves['prices'][tenth], curves[name], {part: weight})[0]:+7.0%}{'':8}" for name in rivals))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lodbench")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--costs", type=Path, help="a folder of files of costs; those that it lacks are measured")
    parser.add_argument("--out", type=Path, help="a folder for the runs; those that it already has are not run again")
    parser.add_argument("--chart", type=Path, help="an SVG file to write")
    arguments = parser.parse_args()
    panels = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.out or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for size in arguments.sizes:
            costs = (arguments.costs or folder) / f"market_{size}.json"
            person_us, curves = measure(arguments.lodbench, size, costs, folder)
            print_tables(person_us, curves)
            panels.append(Panel(f"A person takes {person_us:.2g} µs", {
                name: [(point.frame_us, statistics.fmean(point.faults({}))) for point in curve]
                for name, curve in curves.items()}))
    if arguments.chart:
        arguments.chart.write_text(draw_chart(panels), encoding="utf-8")


if __name__ == "__main__":
    main()
