"""Times `taut.delaunay` on a GPU beside CuPy's and SciPy's, on the same uniform points.

usage: python apps/bench/delaunay_peers.py

taut's and CuPy's times are the median of five, from points on the device to a mesh there. SciPy
runs once, and not on ten million points, which take it minutes. Each row also has the number of
simplices, and `taut-bench delaunay` has CGAL's times.
"""

import importlib
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import spatial

import taut

cupy = importlib.import_module("cupy")
cupy_spatial = importlib.import_module("cupyx.scipy.spatial")


def report(name: str, triangulate: Callable[[Any], Any], points: Any, runs: int) -> None:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        simplices = len(triangulate(points).simplices)
        cupy.cuda.Device().synchronize()
        times.append(time.perf_counter() - start)
    count, space = points.shape
    milliseconds = 1e3 * statistics.median(times)
    print(f"{space}D {count:>10,} {name:6}{milliseconds:12,.1f} ms {simplices:>12,}", flush=True)


def main() -> None:
    for space, count in ((2, 10**6), (2, 10**7), (3, 10**6), (3, 10**7)):
        points = np.random.default_rng(1).random((count, space))
        on_device = cupy.asarray(points)
        report("taut", taut.delaunay, on_device, 5)
        if space == 2:  # CuPy has no other.
            report("CuPy", cupy_spatial.Delaunay, on_device, 5)
        if count == 10**6:
            report("SciPy", spatial.Delaunay, points, 1)


if __name__ == "__main__":
    main()
