"""Times the Python package beside SciPy and Shapely, and the rates that size a Dask cluster.

usage: python apps/bench/python_bench.py [TILE...]

Both sides of a row get the same points in the same run, and their results are compared. A time is
the median of five. The baselines' inputs are made beforehand, in the form that they take.
"""

import statistics
import struct
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import distributed
import numpy as np
import shapely
from numpy.typing import NDArray
from scipy import interpolate, spatial

import taut
import taut.dask

RANDOM = np.random.default_rng(1)


def seconds(work: Callable[[], Any], calls: int = 1) -> float:
    def once() -> float:
        start = time.perf_counter()
        for _ in range(calls):
            work()
        return (time.perf_counter() - start) / calls

    return statistics.median(once() for _ in range(5))


def compare(name: str, ours: Callable[[], Any], theirs: Callable[[], Any], calls: int = 1) -> None:
    own, other = seconds(ours, calls), seconds(theirs, calls)
    print(f"{name:58}{1e3 * own:10.3f} ms{1e3 * other:10.3f} ms{own / other:8.3f}")


def require(agreed: Any) -> None:
    if not np.all(agreed):
        raise SystemExit("taut and the baseline disagree")


def in_ball(count: int, space: int) -> NDArray[np.float64]:
    points = RANDOM.normal(size=(count, space))
    radii = RANDOM.random((count, 1)) ** (1 / space)
    return np.asarray(points * radii / np.linalg.norm(points, axis=1, keepdims=True))


def beside_shapely() -> None:
    points = RANDOM.random((100_000, 20, 2))
    geometries = shapely.multipoints(points)
    theirs = partial(shapely.convex_hull, geometries)
    require(shapely.equals(taut.convex_hulls(points).to_shapely(), theirs()))
    compare("100,000 groups of 20, beside Shapely", partial(taut.convex_hulls, points), theirs)
    compare("  with to_shapely", lambda: taut.convex_hulls(points).to_shapely(), theirs)


def beside_scipy(count: int, space: int, calls: int = 1) -> None:
    points = in_ball(count, space)
    require(set(taut.ConvexHull(points).vertices) == set(spatial.ConvexHull(points).vertices))
    compare(
        f"ConvexHull(...).vertices of {count:,} in {space}D, beside SciPy",
        lambda: taut.ConvexHull(points).vertices,
        lambda: spatial.ConvexHull(points).vertices,
        calls,
    )


def cells_beside_peers() -> None:
    plane, space = RANDOM.random((100_000, 2)), RANDOM.random((20_000, 3))
    theirs = partial(shapely.voronoi_polygons, shapely.multipoints(plane), ordered=True)
    square = shapely.box(0, 0, 1, 1)
    areas = shapely.area(shapely.intersection(shapely.get_parts(theirs()), square))
    ours = partial(taut.voronoi, plane, square.bounds)
    require(np.isclose(ours().area, areas, 1e-6, 0))
    compare("Cells of 100,000 in 2D, beside Shapely", ours, theirs)
    compare("  with to_shapely", lambda: ours().to_shapely(), theirs)
    compare("  beside SciPy", ours, partial(spatial.Voronoi, plane))
    require(len(taut.Voronoi(space).vertices) == len(spatial.Voronoi(space).vertices))
    compare(
        "Cells of 20,000 in 3D, beside SciPy",
        partial(taut.voronoi, space),
        partial(spatial.Voronoi, space),
    )


def polygons_beside_shapely() -> None:
    points = RANDOM.random((100_000, 2))
    concave = partial(shapely.concave_hull, shapely.multipoints(points), 0.05)
    require(shapely.equals(taut.outline(points, ratio=0.05).to_shapely(), concave()))
    compare(
        "Concave hull of 100,000, beside Shapely",
        lambda: taut.outline(points, ratio=0.05).to_shapely(),
        concave,
    )
    corners = RANDOM.uniform(0.2, 1, (2000, 100)) * np.exp(2j * np.pi * np.arange(100) / 100)
    stars = shapely.polygons(np.stack([corners.real, corners.imag], axis=2))
    filled = partial(shapely.constrained_delaunay_triangles, stars)
    require(np.diff(taut.fill_polygons(stars).offsets) == shapely.get_num_geometries(filled()))
    compare(
        "Triangles of 2,000 polygons of 100 points, beside Shapely",
        partial(taut.fill_polygons, stars),
        filled,
    )


def values_beside_scipy(method: str) -> None:
    points, queries = RANDOM.random((2, 50_000, 2))
    arguments = points, np.sin(99 * points[:, 0]), queries, method
    ours, theirs = partial(taut.griddata, *arguments), partial(interpolate.griddata, *arguments)
    require(np.nanmedian(np.abs(ours() - theirs())) < 1e-12)
    compare(f"griddata of 50,000 at as many, {method}, beside SciPy", ours, theirs)


def write_tile(path: Path, count: int) -> None:
    """A square kilometre of rolling ground with trees on it, as LAS 1.2 in point format 1."""
    records = np.zeros((count, 7), "<i4")
    records[:, :2] = RANDOM.integers(0, 100_000, (count, 2))
    ground = 2000 * np.sin(records[:, 0] / 17_000) * np.cos(records[:, 1] / 23_000)
    records[:, 2] = ground + RANDOM.exponential(300, count)
    header = bytearray(227)
    struct.pack_into("<4s20xBB", header, 0, b"LASF", 1, 2)
    struct.pack_into("<HIIBHI", header, 94, len(header), len(header), 0, 1, 28, count)
    struct.pack_into("<6d", header, 131, *[0.01] * 3, 500_000, 5_000_000, 0)
    path.write_bytes(header + records.tobytes())


def reading_rates(path: Path) -> None:
    for dim in (2, 3):
        with taut.config(threads=1):
            work = partial(taut.read_hull, path, dim=dim)
            rate = work().count / seconds(work)
        print(f"{path.name} in {dim}D, cached, on one thread: {rate:.3g} points a second")


def survey_rates(folder: Path) -> None:
    tasks = 1000
    write_tile(folder / "tile.las", 10**7)
    write_tile(folder / "small.las", 1000)
    for path in (folder / "tile.las", *map(Path, sys.argv[1:])):
        reading_rates(path)
    client: Any = distributed.Client
    with client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None):
        graph: Any = partial(taut.dask.read_hull, [folder / "small.las"] * tasks, dim=2)
        taken = seconds(lambda: graph().compute())  # A new one, so that no result is reused.
    print(f"Tiles of 1,000 points on two Dask workers: {1e3 * taken / tasks:.2f} ms each")


def main() -> None:
    print(f"{'':58}{'taut':>13}{'baseline':>13}{'ratio':>8}")
    beside_shapely()
    beside_scipy(10**7, 2)
    beside_scipy(10**6, 3)
    beside_scipy(20, 2, calls=2000)
    beside_scipy(20, 3, calls=2000)
    cells_beside_peers()
    polygons_beside_shapely()
    values_beside_scipy("nearest")
    values_beside_scipy("linear")
    with tempfile.TemporaryDirectory() as folder:
        survey_rates(Path(folder))


if __name__ == "__main__":
    main()
