"""Each call that stands on a mesh or a solid, on each shape, at one size and at ten times that.

A row has the time and memory of the larger, and how many times the smaller's they are. Each result
is checked, and the exit status is 1 if one is wrong or takes too long.
"""

import argparse
import importlib
import io
import multiprocessing
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from checked_calls import CALLS, Case, Points

import taut

SHAPES = [
    *("uniform", "clusters", "grid", "decimal-grid", "turned-grid", "staggered", "survey"),
    *("hub", "rings", "twins", "stretched"),
]
FAMILIES = {2: [*SHAPES, "circle", "curve", "two-lines"], 3: [*SHAPES, "sphere"]}
"""In 3D, `curve` and `two-lines` have a quadratic number of simplices."""


def generated(family: str, space: int, count: int) -> Points:
    command = ["taut", "generate", family, "--dim", str(space), "-n", str(count)]
    return np.loadtxt(io.BytesIO(subprocess.check_output(command)))


def resident_bytes(line: str) -> int:
    return 1024 * int(re.findall(rf"{line}:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def measured(name: str, points: Points, module: Any) -> tuple[float, int, bool]:
    """Seconds, bytes, and whether the result is right. An executor keeps its scratch memory."""
    call, is_right = CALLS[name].prepare(Case(points, module.asarray))
    taut.release_memory()
    Path("/proc/self/clear_refs").write_text("5")  # Starts the peak anew.

    def in_use(line: str) -> int:
        return resident_bytes(line) if module is np else -int(module.cuda.Device().mem_info[0])

    before, start = in_use("VmRSS"), time.perf_counter()
    result = call()
    return time.perf_counter() - start, in_use("VmHWM") - before, bool(is_right(result))


def report(label: str, name: str, sizes: list[Points], chosen: argparse.Namespace) -> None:
    signal.alarm(chosen.limit)
    module = importlib.import_module("cupy" if chosen.gpu else "numpy")
    _, small, large = (measured(name, points, module) for points in (sizes[0], *sizes))
    is_right = small[2] and large[2]
    print(
        f"{label}{1e3 * large[0]:10.1f}{large[0] / small[0]:7.1f}"
        f"{large[1] / len(sizes[1]):10.0f}{large[1] / max(small[1], 2**20):7.1f}",
        "" if is_right else "wrong",
        flush=True,
    )
    sys.exit(0 if is_right else 1)


def passes(family: str, name: str, sizes: list[Points], chosen: argparse.Namespace) -> bool:
    """In a process of its own, which can be ended and has memory of its own."""
    label = f"{sizes[0].shape[1]}D {family:13}{name:12}"
    row = multiprocessing.get_context("fork").Process(
        target=report, args=(label, name, sizes, chosen)
    )
    row.start()
    row.join()
    if row.exitcode not in (0, 1):
        print(label, "too slow" if row.exitcode == -signal.SIGALRM else "crashed", flush=True)
    return row.exitcode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gpu", action="store_true", help="with the points in CuPy's arrays")
    parser.add_argument("-n", type=int, default=10_000, help="the smaller size")
    parser.add_argument("--limit", type=int, default=60, help="seconds for a row")
    parser.add_argument("--dim", type=int, nargs="+", default=[2, 3], choices=[2, 3])
    parser.add_argument("--families", nargs="+", help="of `taut generate`")
    parser.add_argument("--calls", nargs="+", default=[*CALLS], choices=[*CALLS])
    chosen = parser.parse_args()
    print(f"{'':28}{'ms':>10}{'times':>7}{'B/point':>10}{'times':>7}", flush=True)
    failures = 0
    for space in chosen.dim:
        for family in chosen.families or FAMILIES[space]:
            sizes = [generated(family, space, count) for count in (chosen.n, 10 * chosen.n)]
            names = [name for name in chosen.calls if space in CALLS[name].spaces]
            failures += sum(not passes(family, name, sizes, chosen) for name in names)
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
