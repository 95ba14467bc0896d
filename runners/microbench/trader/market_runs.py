"""What equal_time.py and tune.py share: the sizes of a person, their measured costs, and running the market."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# The vertices of a person's mesh. None stands for no animation.
SIZES = {"light": None, "small": 300, "dear": 2000, "dearest": 8500}
PEOPLE = 500
# With measured costs, a budget is a share of what full detail takes plus this, so that it covers the overhead.
OVERHEAD_NS = 15_000


def call(lodbench: str, command: str, config: dict[str, Any], folder: Path, *flags: str | Path) -> None:
    (folder / "config.json").write_text(json.dumps({"scenario": "market", "gates": [], "replay": False, **config}))
    done = subprocess.run([lodbench, command, folder / "config.json", *flags], capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(f"{lodbench} {command} exited with {done.returncode}:\n{done.stdout}{done.stderr}")


def variants_in(run: Path) -> list[dict[str, Any]]:
    return list(json.loads((run / "result.json").read_text())["experiments"][0]["variants"])


@dataclass
class Market:
    params: dict[str, Any]
    # What a person at full detail takes in a frame.
    person_ns: float
    # In units of cpu: a frame with everyone at full detail, and what every budget has on top of its share of that.
    full_detail: float
    overhead: float

    def budget(self, share: float) -> int:
        return round(self.overhead + share * self.full_detail)


def calibrated_market(lodbench: str, size: str, folder: Path) -> Market:
    """Measures the costs, unless the folder has them already."""
    vertices = SIZES[size]
    params: dict[str, Any] = {"preset": "light"}
    if vertices:
        params = {"preset": "dear", "animation": {"vertices": vertices}}
    costs = folder / f"costs_{size}.json"
    if not costs.exists():
        short = {"duration_s": 30, "budgets": {"cpu": 15_000 + 60 * vertices}} if vertices else {}
        call(lodbench, "calibrate", {"params": params | short, "variants": ["prices", "improved", "frustum_fill"]},
             folder, "--to", costs)
    each_ns = json.loads(costs.read_text())["nanoseconds"]
    person_ns = sum(each_ns.get(kind, 0) for kind in ("orca_people", "orca", "errands", "all_bones"))
    return Market(params | {"costs": str(costs.resolve())}, person_ns, PEOPLE * person_ns, OVERHEAD_NS)


def default_market(lodbench: str, size: str, folder: Path) -> Market:
    """The same people with no preset, and with the declared costs."""
    calibrated = calibrated_market(lodbench, size, folder)
    params = {"animation": calibrated.params.get("animation")}
    call(lodbench, "run", {"params": params | {"duration_s": 1}, "variants": ["full"], "replicates": 1}, folder,
         "--no-timing", "--out", folder / "full")
    return Market(params, calibrated.person_ns, variants_in(folder / "full")[0]["metrics"]["cpu_per_frame"][0], 0)
