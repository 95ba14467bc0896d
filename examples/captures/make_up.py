"""Makes up ten frame captures of an old build and ten of a new one, in the folders old/ and new/.

The files have PresentMon's columns. Both builds take about 10 ms a frame, but the new one now and then takes 60 ms.
"""

import random
from pathlib import Path

RUNS = 10
FRAMES = 3000


def write_capture(path: Path, hitch_chance: float, chance: random.Random) -> None:
    # A whole run is a little faster or slower than the next, as on a real machine.
    typical_ms = chance.gauss(10, 0.1)
    lines = ["Application,TimeInSeconds,MsBetweenPresents"]
    time_s = 0.0
    for _ in range(FRAMES):
        frame_ms = 60 if chance.random() < hitch_chance else chance.gauss(typical_ms, 0.4)
        time_s += frame_ms / 1000
        lines.append(f"game.exe,{time_s:.6f},{frame_ms:.3f}")
    path.parent.mkdir(exist_ok=True)
    with path.open("x") as file:
        file.write("\n".join(lines) + "\n")


def main() -> None:
    chance = random.Random(1)
    for run in range(1, RUNS + 1):
        write_capture(Path(f"old/run{run}.csv"), 0, chance)
        write_capture(Path(f"new/run{run}.csv"), 7 / FRAMES, chance)


if __name__ == "__main__":
    main()
