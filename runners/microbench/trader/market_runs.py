"""What equal_time.py and tune.py share: the sizes of a person, their measured costs, and running the market."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# The vertices of a person's mesh. None stands for no animation.
SIZES = {"light": None, "small": 300, "dear": 2000, "dearest": 8500}
PEOPLE = 500
# A budget is a share of what full detail takes, plus this, so that every budget covers the overhead.
OVERHEAD_NS = 15_000


def call(lodbench: str, command: str, config: dict[str, Any], folder: Path, *flags: str | Path) -> None:
    (folder / "config.json").write_text(json.dumps({"scenario": "market", "gates": [], "replay": False, **config}))
    subprocess.run([lodbench, command, folder / "config.json", *flags], check=True, stdout=subprocess.DEVNULL)


def variants_in(run: Path) -> list[dict[str, Any]]:
    return list(json.loads((run / "result.json").read_text())["experiments"][0]["variants"])


@dataclass
class Market:
    params: dict[str, Any]
    # What a person at full detail takes in a frame.
    person_ns: float

    def budget(self, share: float) -> int:
        return round(OVERHEAD_NS + share * PEOPLE * self.person_ns)


def calibrated_market(lodbench: str, size: str, folder: Path) -> Market:
    """Measures the costs, unless the folder has them already."""
    vertices = SIZES[size]
    params: dict[str, Any] = {"preset": "dear", "animation": {"vertices": vertices}} if vertices else {"preset": "light"}
    costs = folder / f"costs_{size}.json"
    if not costs.exists():
        short = {"duration_s": 30, "budgets": {"cpu": 15_000 + 60 * vertices}} if vertices else {}
        call(lodbench, "calibrate", {"params": params | short, "variants": ["prices", "improved", "frustum_fill"]},
             folder, "--to", costs)
    each_ns = json.loads(costs.read_text())["nanoseconds"]
    return Market(params | {"costs": str(costs.resolve())},
                  sum(each_ns.get(kind, 0) for kind in ("orca_people", "orca", "errands", "all_bones")))
