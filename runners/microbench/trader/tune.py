"""Searches each policy's settings for the fewest faults under measured costs, and prints the winners.

The search is the cross-entropy method, on the logarithms of the settings. Every policy starts from the middle of its
ranges, and gets the same number of runs, on the same seeds. No figure is measured on those seeds.
"""

import argparse
import json
import math
import random
import statistics
from pathlib import Path
from typing import Any

from market_runs import Market, calibrated_market, call, variants_in

Ranges = dict[str, tuple[float, float]]

DISTANCE: Ranges = {"ladder.trade_every": (1, 40), "ladder.falloff": (0.5, 2.5), "ladder.hysteresis": (0.01, 1)}
FRUSTUM: Ranges = DISTANCE | {"ladder.behind_factor": (1, 100), "ladder.margin_deg": (0.3, 30),
                              "ladder.unseen_factor": (1, 100), "ladder.standing_factor": (1, 30)}
TRADER: Ranges = {"trade_every": (1, 40), "foresight.hidden": (0.005, 1), "foresight.beside": (0.005, 1),
                  "foresight.margin": (0.02, 0.8), "foresight.behind": (0.001, 0.3), "foresight.readiness": (0.002, 1),
                  "perception.memory_weight": (1, 1000), "perception.ambient_load": (1, 1000)}
POLICIES = {"prices": ("prices", TRADER), "distance_fill": ("distance_fill", DISTANCE),
            "frustum_fill": ("frustum_fill", FRUSTUM),
            "with_occlusion": ("frustum_fill", FRUSTUM | {"ladder.hidden_factor": (1.01, 10)})}
# Each candidate runs once at each of these shares of full detail, on a seed that is new in every generation.
SHARES = (0.05, 0.125)
FIRST_SEED = 5000
GENERATIONS, CANDIDATES, SURVIVORS = 9, 14, 4


def settings_at(places: list[float], ranges: Ranges) -> dict[str, Any]:
    """Each place is from 0, the low end of its range, to 1."""
    settings: dict[str, Any] = {}
    for place, (path, (low, high)) in zip(places, ranges.items()):
        value = low * (high / low) ** place
        group, _, name = path.rpartition(".")
        holder = settings.setdefault(group, {}) if group else settings
        holder[name] = round(value) if name == "trade_every" else float(f"{value:.3g}")
    return settings


def log_faults(lodbench: str, market: Market, method: str, candidates: list[dict[str, Any]], seed: int,
               folder: Path) -> list[float]:
    sums = [0.0] * len(candidates)
    variants = [{"name": f"candidate_{i}", "method": method, "params": one} for i, one in enumerate(candidates)]
    for offset, share in enumerate(SHARES):
        config = {"params": market.params | {"budgets": {"cpu": market.budget(share)}}, "variants": variants,
                  "seed": seed + offset, "replicates": 1}
        call(lodbench, "run", config, folder, "--no-timing", "--out", folder / "generation")
        for i, result in enumerate(variants_in(folder / "generation")):
            is_over = result["metrics"]["frames_over_budget"][0] > 0
            sums[i] += math.log(result["metrics"]["faults"][0]) + (10 if is_over else 0)
    return sums


def tune(lodbench: str, market: Market, policy: str, folder: Path) -> dict[str, Any]:
    method, ranges = POLICIES[policy]
    chance = random.Random(1)
    means, spreads = [0.5] * len(ranges), [0.28] * len(ranges)
    for generation in range(GENERATIONS):
        places = [[min(max(chance.gauss(mean, spread), 0), 1) for mean, spread in zip(means, spreads)]
                  for _ in range(CANDIDATES)]
        scores = log_faults(lodbench, market, method, [settings_at(one, ranges) for one in places],
                            FIRST_SEED + generation * len(SHARES), folder)
        best = [one for _, one in sorted(zip(scores, places))[:SURVIVORS]]
        # The spread is taken round the old mean, so that it stays wide while the search is still moving.
        spreads = [0.6 * spread + 0.4 * math.sqrt(statistics.fmean((x - mean) ** 2 for x in column))
                   for mean, spread, column in zip(means, spreads, zip(*best))]
        means = [statistics.fmean(column) for column in zip(*best)]
    return settings_at(means, ranges)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lodbench")
    parser.add_argument("out", type=Path, help="a folder for the runs; costs that it already has are used")
    parser.add_argument("--sizes", nargs="+", choices=("light", "dear"), default=["light", "dear"])
    parser.add_argument("--policies", nargs="+", choices=POLICIES, default=list(POLICIES))
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    for size in arguments.sizes:
        market = calibrated_market(arguments.lodbench, size, arguments.out)
        for policy in arguments.policies:
            print(size, policy, json.dumps(tune(arguments.lodbench, market, policy, arguments.out)), flush=True)


if __name__ == "__main__":
    main()
