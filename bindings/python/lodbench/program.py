"""Running the lodbench program."""

from __future__ import annotations

import os
import subprocess
import tempfile
from pathlib import Path

from .results import Result, load

NATIVE = Path(__file__).resolve().parent / "native"
PROGRAM = NATIVE / "lodbench"


class Error(RuntimeError):
    """The program reached no verdict: its input was wrong, or a trial failed. The message is the program's own."""


def result_of(exit_code: int, printed: str, complaints: str, out: Path) -> Result:
    if exit_code not in (0, 1, 3):
        raise Error((printed.strip() or complaints.strip()) if exit_code == 4 else
                    (complaints.strip() or f"lodbench ended with the code {exit_code}"))
    return Result(load(out).data, printed)


def run(config: str | os.PathLike[str], *flags: str, out: str | os.PathLike[str] | None = None) -> Result:
    """Does `lodbench run CONFIG FLAGS...`, and returns the result whatever its verdict. Reports are kept in `out`."""
    with tempfile.TemporaryDirectory(prefix="lodbench-") as scratch:
        folder = Path(scratch if out is None else out)
        done = subprocess.run([PROGRAM, "run", "--out", folder, *flags, "--", config], stdin=subprocess.DEVNULL,
                              capture_output=True, encoding="utf-8", errors="replace")
        return result_of(done.returncode, done.stdout, done.stderr, folder)
