"""Is the cheap simulation still as good as the full one?

`gate` judges two Python functions, `run` runs a config, and `load` reads a saved result. Every verdict comes from the
lodbench program, which is in this package. The algorithms are in `lodbench.lod`, which needs NumPy.
"""

from .gating import GateFailed, gate
from .program import PROGRAM, Error, run
from .results import Result, load

__all__ = ["PROGRAM", "Error", "GateFailed", "Result", "gate", "load", "run"]
