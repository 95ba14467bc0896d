"""What a frame costs from Python, beside C++. See native_frames.cpp.

Usage, where the wheel is installed: from_python.py BUILD_DIR
"""

import ctypes
import sys
from pathlib import Path

import numpy as np

from lodbench import lod
from lodbench.library import address_of


def main() -> int:
    native = ctypes.CDLL(str(Path(sys.argv[1], "liblodbench-native-frames.so").resolve()))
    positions, goals = np.empty((2, 10_000, 3), np.float32)
    native.race_scene(ctypes.c_void_p(positions.ctypes.data), ctypes.c_void_p(goals.ctypes.data))
    crowd = lod.Crowd()
    agents = crowd.add(positions, radius=0.3, horizon_s=2, obstacle_horizon_s=2)
    crowd.set_goals(agents, goals, 0.5)

    def frame() -> int:
        nonlocal positions
        crowd.step(1 / 30)
        positions = crowd.positions(agents)
        return address_of(positions)

    return int(native.race_frames(b"Python", ctypes.CFUNCTYPE(ctypes.c_void_p)(frame)))


if __name__ == "__main__":
    sys.exit(main())
