"""A result as plain tables: lists of dicts, which `pandas.DataFrame` takes as they are."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Table = list[dict[str, Any]]


@dataclass(frozen=True, repr=False)
class Result:
    """`data` is all of result.json. `text` is what the run printed, and is empty for a result that was loaded."""

    data: dict[str, Any]
    text: str = field(default="", compare=False)

    def __repr__(self) -> str:
        return f"<lodbench.Result: {self.verdict}, {len(self.checks)} checks>"

    @property
    def verdict(self) -> str:
        """One of pass, fail, inconclusive and error, or none if there were no gates."""
        return str(self.data["verdict"])

    @property
    def samples(self) -> Table:
        """A row for each run: `experiment`, the sweep's values, `variant`, `seed`, and a column for each metric.

        The seed is None where runs are not paired. A metric named like an earlier column gets "metric." before it.
        """
        rows = []
        for experiment in self.data["experiments"]:
            for variant in experiment["variants"]:
                for run in range(max(map(len, variant["metrics"].values()), default=0)):
                    seed = experiment["seeds"][run] if experiment["seeds"] else None
                    row = {**_place_of(experiment), "variant": variant["name"], "seed": seed}
                    for name, values in variant["metrics"].items():
                        row[f"metric.{name}" if name in row else name] = values[run] if run < len(values) else None
                    rows.append(row)
        return rows

    @property
    def checks(self) -> Table:
        """A row for each check, with its single values. An interval becomes two columns, such as `interval_low`."""
        rows = []
        for experiment in self.data["experiments"]:
            for check in experiment["checks"]:
                row = _place_of(experiment)
                for name, value in check.items():
                    if name in ("interval", "ratio_interval", "range") and value:
                        row[f"{name}_low"], row[f"{name}_high"] = value
                    elif not isinstance(value, (list, dict)):
                        row[name] = value
                rows.append(row)
        return rows

    @property
    def timings(self) -> Table:
        """A row for each variant in each pair of timings, with its `cpu_s` and `wall_s`."""
        return [{**_place_of(experiment), "variant": variant["name"], "pair": pair, "cpu_s": cpu_s, "wall_s": wall_s}
                for experiment in self.data["experiments"] for variant in experiment["variants"]
                for pair, (cpu_s, wall_s) in enumerate(zip(variant.get("cpu_s", []), variant.get("wall_s", [])))]


def _place_of(experiment: dict[str, Any]) -> dict[str, Any]:
    return {"experiment": experiment["label"], **experiment.get("point", {})}


def load(path: str | os.PathLike[str]) -> Result:
    """Reads a result.json, or the one in a run's output folder. Raises ValueError if it is something else."""
    file = Path(path) / "result.json" if Path(path).is_dir() else Path(path)
    try:
        data = json.loads(file.read_bytes())
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{file}: this is not JSON: {error}") from None
    if not isinstance(data, dict) or data.get("format") != "lodbench-result":
        raise ValueError(f"{file}: this is not a lodbench result")
    if data.get("format_version") != 1:
        raise ValueError(f"{file}: its format_version is {data.get('format_version')}, and this release reads 1")
    return Result(data)
