"""A bank with one queue and several tellers, simulated in ticks. It prints a line of metrics for each seed.

Longer ticks are cheaper, but a teller notices the next customer only at a tick.
"""

import argparse
import json
import random
from collections import deque
from statistics import fmean, quantiles

TELLERS = 3
DAY_S = 4 * 3600
MEAN_GAP_S = 50
MEAN_SERVICE_S = 110


def draw_customers(seed: int) -> deque[tuple[float, float]]:
    """Arrival and service times. They depend on the seed alone, which is what makes a paired test so sharp."""
    chance = random.Random(seed)
    customers: deque[tuple[float, float]] = deque()
    arrival_s = 0.0
    while (arrival_s := arrival_s + chance.expovariate(1 / MEAN_GAP_S)) < DAY_S:
        customers.append((arrival_s, chance.expovariate(1 / MEAN_SERVICE_S)))
    return customers


def simulate(seed: int, tick_s: float) -> dict[str, float]:
    waiting = draw_customers(seed)
    free_at = [0.0] * TELLERS
    visits = []
    ticks = 0
    while waiting:
        now_s = ticks * tick_s
        ticks += 1
        for teller in range(TELLERS):
            if free_at[teller] <= now_s and waiting and waiting[0][0] <= now_s:
                arrival_s, service_s = waiting.popleft()
                free_at[teller] = now_s + service_s
                visits.append(free_at[teller] - arrival_s)
    return {"seed": seed, "visit_mean_s": fmean(visits), "visit_p90_s": quantiles(visits, n=10)[-1], "ticks": ticks}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", required=True, help="one, or several with commas between")
    parser.add_argument("--tick", type=float, required=True, help="in seconds")
    settings = parser.parse_args()
    for seed in settings.seeds.split(","):
        print(json.dumps(simulate(int(seed), settings.tick)))


if __name__ == "__main__":
    main()
