"""Times `lodbench compare old/ new/` on made-up PresentMon captures, beside pandas merely reading the same files.

pandas reads them one after another, whole and then only the two columns that lodbench needs, and its clock starts
after its import. lodbench's covers the whole command. The programs take turns, and the median round is reported, for
the full number of frames and for a tenth of it. At the default size the captures take 2.5 GB in the temporary folder.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

HEADER = ("Application,ProcessID,SwapChainAddress,Runtime,SyncInterval,PresentFlags,AllowsTearing,PresentMode,Dropped,"
          "TimeInSeconds,MsBetweenPresents,MsBetweenDisplayChange,MsInPresentAPI,MsUntilRenderComplete,"
          "MsUntilDisplayed\n")
PANDAS = """
import sys, time, pandas
columns = ["TimeInSeconds", "MsBetweenPresents"] if sys.argv[1] == "usecols" else None
start = time.perf_counter()
for file in sys.argv[2:]:
    pandas.read_csv(file, usecols=columns)
print(time.perf_counter() - start)
"""


@dataclass
class Cost:
    wall_s: float
    cpu_s: float
    peak_mb: float


def write_capture(file: Path, frames: int, seed: int) -> None:
    chance = random.Random(seed)
    level_ms = chance.gauss(10, 0.05)
    # Rows are drawn from a pool, since formatting each anew would take longer than the benchmark.
    times_ms = [level_ms + chance.gauss(0, 0.4) for _ in range(5000)]
    pool = [(ms / 1000, f"{ms:.3f},{ms + chance.gauss(0, 1):.3f},{chance.random():.3f},{ms / 2:.3f},{ms * 1.5:.3f}")
            for ms in times_ms]
    start = f"game.exe,{4000 + seed},0x000001F2A3B4C5D0,DXGI,0,512,1,Hardware: Independent Flip,0"
    clock_s = 0.0
    with file.open("w") as out:
        out.write(HEADER)
        for _ in range(frames):
            step_s, rest = pool[int(chance.random() * len(pool))]
            clock_s += step_s
            out.write(f"{start},{clock_s:.6f},{rest}\n")


def run(command: list[str], good_codes: tuple[int, ...] = (0,)) -> tuple[Cost, str]:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout is not None
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in good_codes:
        sys.exit(f"{output}{command[0]} ended with code {child.returncode}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6), output


def pandas_cost(python: str, way: str, files: list[Path]) -> Cost:
    cost, output = run([python, "-c", PANDAS, way, *map(str, files)])
    cost.wall_s = float(output)
    return cost


def measure(folder: Path, frames: int, settings: argparse.Namespace) -> dict[str, list[Cost]]:
    files = [folder / ("old", "new")[seed % 2] / f"run{seed}.csv" for seed in range(settings.captures)]
    for seed, file in enumerate(files):
        file.parent.mkdir(exist_ok=True)
        write_capture(file, frames, seed)
    compare = [str(settings.lodbench), "compare", f"{folder}/old", f"{folder}/new", "--out", f"{folder}/out"]
    costs: dict[str, list[Cost]] = {"lodbench compare": [], "pandas, whole": [], "pandas, usecols": []}
    for _ in range(settings.rounds):
        # Any verdict will do, but not a refusal of the input.
        costs["lodbench compare"].append(run(compare, good_codes=(0, 1, 3))[0])
        for way in ("whole", "usecols"):
            costs[f"pandas, {way}"].append(pandas_cost(settings.python, way, files))
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lodbench", type=Path, help="the program")
    parser.add_argument("--captures", type=int, default=20, help="on both sides together")
    parser.add_argument("--frames", type=int, default=1_000_000, help="in each capture")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--python", default="/usr/bin/python3", help="one that has pandas (Debian's python3-pandas)")
    settings = parser.parse_args()
    settings.lodbench = settings.lodbench.absolute()
    _, version = run([settings.python, "-c", "import pandas; print(pandas.__version__)"])
    print(f"{settings.captures} captures, pandas {version.strip()}\n")
    print("| Frames in each | Program | Wall s | CPU s | Peak MB |\n|---|---|---|---|---|")
    for frames in (settings.frames // 10, settings.frames):
        with tempfile.TemporaryDirectory() as folder:
            for name, costs in measure(Path(folder), frames, settings).items():
                print(f"| {frames:,} | {name} | {median(cost.wall_s for cost in costs):.2f} "
                      f"| {median(cost.cpu_s for cost in costs):.2f} | {max(cost.peak_mb for cost in costs):.0f} |",
                      flush=True)


if __name__ == "__main__":
    main()
