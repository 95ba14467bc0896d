"""Gating two Python functions.

The program runs an `external` config, and so chooses the seeds and judges as it does for any simulator. That config's
command only passes each request for seeds on to this process, through a named pipe, and waits for the answer. So the
functions run here, in the caller's thread, and may be closures or use pytest's fixtures.
"""

from __future__ import annotations

import json
import operator
import os
import re
import select
import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from .program import PROGRAM, Error, result_of
from .results import Result
from .returns import Returned, understand

RELAY = 'printf "%s\\0" "$0 $1 $2" >requests && read -r _ <answered && cat answer'
LONGEST_LOOK_S = 1_000_000


class GateFailed(AssertionError):
    """A check failed, or was inconclusive. `result` has the details."""

    result: Result


class _Functions:
    """Calls the two functions, and sees that they all return the same kind of thing."""

    def __init__(self, by_variant: Mapping[str, Callable[[int], Any]], first_seed: int) -> None:
        self._by_variant = by_variant
        self._first_seed = first_seed
        # The config depends on what they return, so this run is made early and kept.
        self._first = self._call("full", first_seed)
        self.give_tables = bool(self._first.columns)

    def _call(self, variant: str, seed: int) -> Returned:
        try:
            value = self._by_variant[variant](seed)
        except Exception as error:
            if hasattr(error, "add_note"):
                error.add_note(f"lodbench.gate was calling {variant}({seed})")
            raise
        try:
            return understand(value)
        except TypeError as error:
            raise TypeError(f"{variant}({seed}) {error}") from None

    def answer(self, request: str) -> str:
        """Writes the tables of a launch, and returns what it is to print."""
        variant, seeds, out = request.split(" ", 2)
        lines = []
        for seed in map(int, seeds.split(",")):
            run = self._first if (variant, seed) == ("full", self._first_seed) else self._call(variant, seed)
            if bool(run.columns) != self.give_tables:
                raise TypeError(f"one of {variant}({seed}) and full({self._first_seed}) returned a table, and one not")
            if run.columns:
                run.write_table(Path(out) / f"{seed}.csv")
            else:
                lines.append(json.dumps({"seed": seed, **run.metrics}) + "\n")
        return "".join(lines)


def _serve(folder: Path, out: Path, functions: _Functions) -> Result:
    def pipe(name: str) -> Any:
        os.mkfifo(folder / name)
        # Open both ways, it neither waits for the other side nor ends when that leaves.
        return open(folder / name, "r+b", buffering=0)

    command = [str(PROGRAM), "run", str(folder / "gate.json"), "--out", str(out), "--allow-commands", "--no-timing"]
    with pipe("requests") as requests, pipe("answered") as answered, \
            open(folder / "printed", "wb") as printed, open(folder / "complaints", "wb") as complaints, \
            subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=printed, stderr=complaints) as program:
        try:
            pending = b""
            waiting = select.poll()
            waiting.register(requests, select.POLLIN)
            while program.poll() is None:
                pending += requests.read(65536) if waiting.poll(10) else b""
                if pending.endswith(b"\0"):
                    (folder / "answer").write_text(functions.answer(os.fsdecode(pending[:-1])), encoding="utf-8")
                    answered.write(b"\n")
                    pending = b""
        finally:
            program.terminate()
    said = [_for_python((folder / name).read_text("utf-8", "replace"), folder) for name in ("printed", "complaints")]
    return result_of(program.returncode, said[0], said[1], out)


def _for_python(text: str, folder: Path) -> str:
    """Takes out the commands and paths of the folder, which is about to go. To repeat a seed, call the function."""
    text = text.replace(f"{folder / 'gate.json'}: ", "")
    return "\n".join(line for line in text.splitlines()
                     if folder.name not in line and not re.match(r"\s*(repeat|command): ", line))


def gate(full: Callable[[int], Any], cheap: Callable[[int], Any], *, rel: float | None = None,
         abs: float | None = None, metrics: str | Sequence[str] | None = None, gates: Sequence[Mapping[str, Any]] = (),
         seeds: int | tuple[int, int] = (64, 128), first_seed: int = 1,
         out: str | os.PathLike[str] | None = None) -> Result:
    """Asserts that `cheap(seed)` is as good as `full(seed)`, and returns the result.

    Both return a number, a dict of numbers, or a table with the rows of that run. Each mean difference must be shown to
    lie within `abs` plus `rel` times the mean of `full`; with neither, within 5%.

    metrics: The names or patterns to hold to that margin. For tables they are reductions, such as "p95(wait_s)". By
        default it is every number, or the mean of every column of numbers.
    gates: More gates, as in a config. Given alone, they are the only ones. Nothing is timed.
    seeds: How many to run; or how many at first and at most, doubling while a check is undecided.
    out: A folder in which to keep the reports.

    Raises GateFailed, an AssertionError, unless every check passes, and Error if there can be no verdict.
    """
    __tracebackhide__ = True
    margin = {key: value for key, value in (("rel", rel), ("abs", abs)) if value is not None}
    names = [metrics] if isinstance(metrics, str) else list(metrics or (["*"] if margin or not gates else []))
    every_gate = [*(dict(margin or {"rel": 0.05}, type="equivalent", metric=name) for name in names), *gates]
    if any(one.get("type") == "speedup" for one in every_gate):
        raise Error("gate times nothing; for a speedup, run the simulator from an external config")
    first_seed = operator.index(first_seed)
    replicates = (operator.index(seeds) if not isinstance(seeds, Sequence) else
                  dict(zip(("first", "max"), map(operator.index, seeds))))
    functions = _Functions({"full": full, "cheap": cheap}, first_seed)
    params: dict[str, Any] = {"command": ["/bin/sh", "-c", RELAY, "{side}", "{seeds}", "{out}"],
                              "timeout_s": LONGEST_LOOK_S}
    if functions.give_tables:
        params["records"] = {"rows": {"file": "{out}/{seed}.csv"}}
    config = {"name": "gate", "scenario": "external", "params": params, "seed": first_seed, "max_parallel": 1,
              "replicates": replicates,
              "variants": [{"name": side, "params": {"values": {"side": side}}} for side in ("full", "cheap")],
              "gates": every_gate}
    with tempfile.TemporaryDirectory(prefix="lodbench-") as scratch:
        folder = Path(scratch)
        (folder / "gate.json").write_text(json.dumps(config, default=float), encoding="utf-8")
        result = _serve(folder, folder / "out" if out is None else Path(out).resolve(), functions)
    if result.verdict != "pass":
        failure = GateFailed(f"cheap is not shown to be as good as full ({result.verdict})\n{result.text}")
        failure.result = result
        raise failure
    return result
