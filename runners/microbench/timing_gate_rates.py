"""Measures how often a timing gate is wrong while other processes keep the machine busy.

It gates the full traffic model against itself with a margin of 5%, and against itself with a quarter more to simulate.
"""

import argparse
import json
import multiprocessing
import os
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

DURATION_S = 100


def spin() -> None:
    while True:
        sum(range(10**6))


def verdicts(lodbench: str, folder: Path, slowdown: float, gates: int) -> Counter[str]:
    candidate = {"name": "candidate", "method": "full", "params": {"duration_s": DURATION_S * slowdown}}
    (folder / "gate.json").write_text(json.dumps({
        "scenario": "traffic", "replicates": 1, "params": {"warmup_s": 0, "duration_s": DURATION_S},
        "variants": ["full", candidate], "gates": [{"type": "speedup", "min": 1 / 1.05}]}))
    found: Counter[str] = Counter()
    for gate in range(gates):
        subprocess.run([lodbench, "run", folder / "gate.json", "--seed-from", str(gate), "--threads", "1",
                        "--out", folder / "out"], capture_output=True)
        result = folder / "out" / "result.json"
        found[json.loads(result.read_text())["verdict"]] += 1
        shutil.rmtree(result.parent)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lodbench", default="build/lodbench")
    parser.add_argument("--gates", type=int, default=200)
    settings = parser.parse_args()
    for _ in range(len(os.sched_getaffinity(0)) - 1):
        multiprocessing.Process(target=spin, daemon=True).start()
    with tempfile.TemporaryDirectory() as scratch:
        for name, slowdown in (("identical code", 1.0), ("25% slower", 1.25)):
            print(f"{name}: {dict(verdicts(settings.lodbench, Path(scratch), slowdown, settings.gates))}", flush=True)


if __name__ == "__main__":
    main()
