"""The bank's ticks, gated from Python. It needs the wheel. Run it with pytest, or by itself."""

import lodbench
from bank import simulate


def test_ticks_of_two_seconds_are_as_good_as_ticks_of_one() -> None:
    result = lodbench.gate(lambda seed: simulate(seed, tick_s=1), lambda seed: simulate(seed, tick_s=2),
                           rel=0.05, metrics="visit_*", seeds=(16, 64))
    print(result.text)


if __name__ == "__main__":
    test_ticks_of_two_seconds_are_as_good_as_ticks_of_one()
