"""The command `lodbench`, and `python -m lodbench`."""

import os
import signal
import sys

from .program import PROGRAM


def main() -> None:
    # Python ignores these two, and the program would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    os.execv(PROGRAM, ["lodbench", *sys.argv[1:]])


if __name__ == "__main__":
    main()
