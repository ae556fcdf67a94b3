"""Starts the taut program. It lies outside the package, whose import would load NumPy first."""

import os
import signal
import sys


def main() -> None:
    """Replaces this process with the program."""
    site = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    places = (os.path.join(folder, "taut", "bin", "taut") for folder in (site, *sys.path))
    program = next(filter(os.path.isfile, places), None)
    if program is None:
        sys.exit("taut: the program is missing from this installation; install the package again")
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.execv(program, ["taut", *sys.argv[1:]])
