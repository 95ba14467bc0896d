"""What a gated function returns, as the metrics or the table of records that the program reads."""

from __future__ import annotations

import csv
import numbers
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import Any

KINDS = "a number, a dict of numbers, or a table: a DataFrame, a dict of columns, or a list of numbers or of dicts"


@dataclass(frozen=True)
class Returned:
    """One run. It has either metrics or columns."""

    metrics: dict[str, float]
    columns: dict[str, list[Any]]

    def write_table(self, path: Path) -> None:
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(self.columns)
            writer.writerows(zip(*([_cell(value) for value in column] for column in self.columns.values())))


def _cell(value: Any) -> Any:
    # NaN and pandas' NaT differ from themselves.
    if value is None or type(value).__name__ == "NAType" or value != value:
        return "NA"
    if isinstance(value, int):
        return int(value)
    return float(value) if _is_number(value) else value


def _plain(value: Any) -> Any:
    """NumPy's and pandas' values as Python's own, without importing either."""
    if hasattr(value, "columns") or getattr(getattr(value, "dtype", None), "names", None):
        return {name: value[name] for name in (value.columns if hasattr(value, "columns") else value.dtype.names)}
    if getattr(value, "ndim", None) == 2:
        return dict(enumerate(value.T))
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    if hasattr(value, "_asdict"):
        return value._asdict()
    # A Series with names for its index is a set of metrics, such as `frame.mean()` gives.
    if hasattr(value, "to_dict") and len(value) > 0 and all(isinstance(name, str) for name in value.keys()):
        return value.to_dict()
    return value.tolist() if hasattr(value, "tolist") else value


def _is_number(value: Any) -> bool:
    return isinstance(value, numbers.Number) and not isinstance(value, complex)


def _table(columns: dict[Any, Any]) -> Returned:
    if len(set(map(len, columns.values()))) > 1:
        raise TypeError("returned columns of different lengths")
    # The program would take a header of numbers for a row.
    return Returned({}, {f"column_{name}" if _is_number(name) else str(name): [_plain(cell) for cell in column]
                         for name, column in columns.items()})


def _metrics(parts: dict[Any, Any]) -> Returned:
    for name, part in parts.items():
        if not _is_number(part):
            raise TypeError(f"returned numbers, but {name!r} is {part!r:.80}; leave it out")
    if list(parts) == ["seed"]:
        raise TypeError("returned nothing but its seed")
    return Returned({str(name): float(part) for name, part in parts.items() if name != "seed"}, {})


def understand(value: Any) -> Returned:
    """Raises TypeError, with the rest of a sentence that starts with the call, if it is none of KINDS."""
    value = _plain(value)
    if isinstance(value, (list, tuple)):
        rows = [_plain(row) for row in value]
        if rows and all(isinstance(row, Mapping) for row in rows):
            value = {name: [row.get(name) for row in rows] for name in dict.fromkeys(n for row in rows for n in row)}
        elif all(row is None or _is_number(row) for row in rows):
            value = {"value": rows}
    if _is_number(value):
        value = {"value": value}
    if isinstance(value, Mapping) and value:
        parts = {name: _plain(part) for name, part in value.items()}
        if all(isinstance(part, (list, tuple, range)) for part in parts.values()):
            return _table(parts)
        if any(map(_is_number, parts.values())):
            return _metrics(parts)
    raise TypeError(f"returned {value!r:.80}; it must return {KINDS}")
