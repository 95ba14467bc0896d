"""Faults against measured time in the market, for each policy, over a range of budgets and costs of a person.

For each cost of a person it calibrates, runs every policy at four budgets, and times them in turn. A rival's faults are
read off its curve at the time that prices took, so a policy gains nothing from costs that flatter it. With --defaults,
prices meets frustum_fill alone, with no preset and with the declared costs.
"""

import argparse
import math
import statistics
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from equal_time_chart import Panel, draw_chart
from market_runs import SIZES, Market, calibrated_market, call, default_market, variants_in

# Of what full detail takes. The default market has a tenth.
SHARES = (0.04, 0.063, 0.1, 0.16)
TENTH = SHARES.index(0.1)
# With the defaults no budget pays for choosing, so frustum_fill needs larger ones to take as long as prices does.
LARGER_SHARES = {"light": (0.25, 0.4, 0.63), "small": (0.25,)}
# No tuning used these.
FIRST_SEED, SEEDS = 7001, 16
STUDENT_T = 2.131  # For 95% and that many seeds.
# Of one tour of the market.
SLICES, FRAMES = 22, 2640
# Each policy's method, and its ladder for light people and for dear ones, where that is not the preset's. These are
# the winners of tune.py.
POLICIES: dict[str, tuple[str, dict[str, float], dict[str, float]]] = {
    "prices": ("prices", {}, {}),
    "frustum_fill": ("frustum_fill", {}, {}),
    "with occlusion": ("frustum_fill",
                       {"trade_every": 16, "falloff": 0.567, "hysteresis": 0.0931, "behind_factor": 15.1,
                        "margin_deg": 2.48, "unseen_factor": 23, "standing_factor": 2.5, "hidden_factor": 4.56},
                       {"trade_every": 4, "falloff": 0.896, "hysteresis": 0.0273, "behind_factor": 30.2,
                        "margin_deg": 1.2, "unseen_factor": 5, "standing_factor": 3.89, "hidden_factor": 3.03}),
    "improved": ("improved", {}, {}),
    "distance_fill": ("distance_fill", {"trade_every": 33, "falloff": 0.872, "hysteresis": 0.0792},
                      {"trade_every": 4, "falloff": 1.38, "hysteresis": 0.0908}),
}
# The dearest people take long to time, so only so many of the policies are run with them.
DEAREST_POLICIES = 3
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


def variants_of(market: Market, size: str, has_defaults: bool) -> dict[str, list[dict[str, Any]]]:
    """For each policy, a variant at each budget."""
    count = 2 if has_defaults else DEAREST_POLICIES if size == "dearest" else len(POLICIES)
    variants = {}
    for name, (method, light, dear) in list(POLICIES.items())[:count]:
        shares = SHARES + (LARGER_SHARES.get(size, ()) if has_defaults and name != "prices" else ())
        variants[name] = [{"name": f"{name.replace(' ', '_')}_{cpu}", "method": method,
                           "params": {"ladder": dear if SIZES[size] else light, "budgets": {"cpu": cpu}}}
                          for cpu in map(market.budget, shares)]
    return variants


def measure(lodbench: str, size: str, has_defaults: bool, folder: Path) -> tuple[float, Curves]:
    """Returns what a person at full detail takes, in microseconds, and the curves."""
    market = (default_market if has_defaults else calibrated_market)(lodbench, size, folder)

    def run(name: str, config: dict[str, Any], *flags: str) -> list[dict[str, Any]]:
        out = folder / ("defaults" if has_defaults else "presets") / size / name
        if not (out / "result.json").exists():
            call(lodbench, "run", {"params": market.params, "seed": FIRST_SEED, **config}, folder, "--out", out, *flags)
        return variants_in(out)

    variants = variants_of(market, size, has_defaults)
    scored = {name: run(name, {"variants": own, "replicates": SEEDS}, "--no-timing") for name, own in variants.items()}
    tours = 1 if SIZES[size] else 4
    timed = run("timing", {"variants": [one for own in variants.values() for one in own], "replicates": 1,
                           "timing": {"pairs": tours * SLICES, "slice_s": 4}})
    frame_us = {result["name"]: 1e6 * sum(result["cpu_s"]) / (tours * FRAMES) for result in timed}
    return market.person_ns / 1e3, {name: [Point(frame_us[result["name"]], result["metrics"]) for result in results]
                                    for name, results in scored.items()}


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


def break_even(leads: dict[float, float]) -> str:
    """`leads` has the change in faults for each cost of a person. Between two of them, it is taken to go by the
    logarithm of the cost."""
    costs = sorted(leads)
    losing = [i for i, cost in enumerate(costs) if leads[cost] >= 0]
    if not losing:
        return "prices leads at every cost"
    if losing[-1] == len(costs) - 1:
        return "prices does not lead at the highest cost"
    low, high = costs[losing[-1]:losing[-1] + 2]
    lost, won = math.log1p(leads[low]), math.log1p(leads[high])
    return f"prices breaks even at {low * (high / low) ** (lost / (lost - won)):.2g} us a person"


def print_tables(person_us: float, curves: Curves) -> None:
    rivals = list(curves)[1:]
    print(f"\nA person of {person_us:.2f} us: the faults of prices against each rival's, at equal measured time")
    print(f"{'frame, us':>18} {'faults':>7} {'in view':>7}", *(f"{name:>15}" for name in rivals))
    for ours in curves["prices"]:
        leads = (lead(ours, curves[name], {}) for name in rivals)
        print(f"{ours.frame_us:18.1f} {statistics.fmean(ours.faults({})):7.2f}",
              f"{statistics.fmean(ours.metrics['people_in_view']):7.2f}",
              *(f"{change:+9.0%} ±{100 * half:4.1f}" for change, half in leads))
    print(f"{'people in view, at a tenth':34}",
          *(f"{statistics.fmean(curves[name][TENTH].metrics['people_in_view']):15.2f}" for name in rivals))
    for part in PARTS:
        for weight in (0.25, 4):
            print(f"{f'at a tenth, {part} x {weight}':36}",
                  *(f"{lead(curves['prices'][TENTH], curves[name], {part: weight})[0]:+7.0%}{'':8}" for name in rivals))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lodbench")
    parser.add_argument("out", type=Path, help="a folder for the costs and the runs; those that it has are used")
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--defaults", action="store_true", help="use no preset, and the declared costs")
    parser.add_argument("--chart", type=Path, help="an SVG file to write")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    panels = []
    leads = {}
    for size in arguments.sizes:
        person_us, curves = measure(arguments.lodbench, size, arguments.defaults, arguments.out)
        print_tables(person_us, curves)
        leads[person_us] = lead(curves["prices"][TENTH], curves["frustum_fill"], {})[0]
        panels.append(Panel(f"A person takes {person_us:.2g} µs", {
            name: [(point.frame_us, statistics.fmean(point.faults({}))) for point in curve]
            for name, curve in curves.items()}))
    print("\nAgainst frustum_fill, at a tenth,", break_even(leads))
    if arguments.chart:
        arguments.chart.write_text(draw_chart(panels), encoding="utf-8")


if __name__ == "__main__":
    main()
