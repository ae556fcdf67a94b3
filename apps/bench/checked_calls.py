"""The calls that cliffs.py times, each with a check of its result by other means."""

import math
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

import taut

Points = NDArray[np.float64]
Checked = tuple[Callable[[], Any], Callable[[Any], object]]
"""A call, and whether its result is right."""


class Case:
    """Points on the host, and as `placed` in the memory under test."""

    def __init__(self, points: Points, place: Callable[[Any], Any]) -> None:
        self.points, self.place, self.placed = points, place, place(points)
        self.count, self.space = points.shape
        self.random = np.random.default_rng(1)
        self.extent = np.ptp(points, axis=0)
        self.hull = taut.convex_hull(points)

    def size_of(self, shape: Any) -> Any:
        return shape.area if self.space == 2 else shape.volume

    def is_tiled_by(self, mesh: Any) -> bool:
        corners = self.points[mesh.to_host().simplices]
        sizes = np.linalg.det(corners[:, 1:] - corners[:, :1]) / math.factorial(self.space)
        return math.isclose(np.abs(sizes).sum(), self.size_of(self.hull), rel_tol=1e-6)

    def are_nearest(self, points: Points, queries: Points) -> bool:
        """Of the first few, since a tree is slow in the middle of a sphere."""
        distances = np.linalg.norm(points - queries, axis=1)[:300]
        least = KDTree(self.points).query(queries[:300])[0]
        return np.allclose(distances, least, atol=1e-14 * np.abs(self.points).max())

    def queries(self) -> Points:
        """Half of them lie close to a point, and the others between two."""
        shares = self.random.choice([1e-6, 0.5], (self.count, 1))
        others = self.random.permutation(self.points)
        return np.asarray(self.points + shares * (others - self.points))


def on_host(array: Any) -> Any:
    return array if isinstance(array, np.ndarray) else array.get()


def delaunay(case: Case) -> Checked:
    def is_right(mesh: Any) -> bool:
        with tempfile.TemporaryDirectory() as folder:
            np.save(f"{folder}/points.npy", case.points)
            np.save(f"{folder}/mesh.npy", mesh.to_host().simplices)
            command = ["taut", "verify", "points.npy", "mesh.npy", "--delaunay"]
            ended = subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=False)
        return ended.returncode == 0

    return partial(taut.delaunay, case.placed), is_right


def groups(case: Case) -> Checked:
    def is_right(meshes: Any) -> bool:
        found = meshes.to_host()
        return all(
            np.array_equal(
                found[g] - start, taut.delaunay(case.points[start : start + 20]).simplices
            )
            for g, start in enumerate(offsets[:-1][:100])
        )

    offsets = np.append(np.arange(0, case.count, 20), case.count)
    return partial(taut.delaunay, case.placed, offsets=case.place(offsets)), is_right


def segments(case: Case) -> Checked:
    """The edges of another triangulation never cross."""
    rows = case.random.choice(case.count, case.count // 20, replace=False)
    walls = rows[taut.delaunay(case.points[rows]).edges]
    return partial(taut.delaunay, case.placed, case.place(walls)), case.is_tiled_by


def weights(case: Case) -> Checked:
    spacing = (case.size_of(case.hull) / case.count) ** (1 / case.space)
    own = case.place(spacing**2 * case.random.random(case.count))
    return partial(taut.delaunay, case.placed, weights=own), case.is_tiled_by


def voronoi(case: Case) -> Checked:
    def is_right(found: Any) -> bool:
        cells = found.to_host()
        rows = np.unique(cells.vertex_of)
        box = np.ptp(np.reshape(cells.box, (2, -1)), axis=0).prod()
        return math.isclose(case.size_of(cells)[rows].sum(), box) and case.are_nearest(
            case.points[rows], cells.centroid[rows]
        )

    return partial(taut.voronoi, case.placed), is_right


def outline(case: Case, ratio: float | None = None) -> Checked:
    def is_right(found: Any) -> bool:
        shape = found.to_host()
        if case.space == 2:
            rings = [case.points[ring] - case.points[0] for own in shape.polygons for ring in own]
            sides = (np.stack([ring, np.roll(ring, -1, axis=0)], axis=1) for ring in rings)
            drawn = sum(np.linalg.det(own).sum() for own in sides) / 2
        else:
            drawn = np.linalg.det((case.points - case.points[0])[shape.triangles]).sum() / 6
        return bool(abs(drawn - case.size_of(shape)) <= 1e-6 * case.size_of(case.hull))

    return partial(taut.outline, case.placed, ratio=ratio), is_right


def sloping(case: Case, method: Literal["linear", "natural"]) -> Checked:
    """Both methods give a plane back."""

    def height(points: Points) -> Any:
        return ((points - case.points[0]) / case.extent).sum(axis=1)

    queries = case.queries()
    wanted = np.where(case.hull.locate(queries) < 0, np.nan, height(queries))
    values, asked = case.place(height(case.points)), case.place(queries)
    return (
        partial(taut.interpolate, case.placed, values, asked, method),
        lambda found: np.allclose(on_host(found), wanted, atol=1e-8, equal_nan=True),
    )


def nearest(case: Case) -> Checked:
    queries = case.queries()
    return (
        partial(taut.interpolate, case.placed, case.placed, case.place(queries), "nearest"),
        lambda found: case.are_nearest(on_host(found), queries),
    )


def measure(case: Case) -> Checked:
    def is_right(found: Any) -> bool:
        furthest = np.linalg.norm(case.points - on_host(found.ball_centre), axis=1).max()
        along = (case.points - on_host(found.box_centre)) @ on_host(found.box_axes).T
        slack = 1e-14 * np.abs(case.points).max()
        reach = np.abs(along).max(axis=0)
        return math.isclose(furthest, found.ball_radius, abs_tol=slack) and np.allclose(
            reach, on_host(found.box_half_sides), atol=slack
        )

    return taut.convex_hull(case.placed).measure, is_right


def enclose(case: Case) -> Checked:
    def is_right(found: Any) -> bool:
        sides = taut.convex_hull(found.coordinates).locate(case.points)
        return len(found.coordinates) <= 64 and bool(sides.min() >= 0)

    return partial(case.hull.enclose, 64), is_right


def simplify(case: Case) -> Checked:
    def is_right(found: Any) -> bool:
        normals = case.random.standard_normal((3, 100))
        normals /= np.linalg.norm(normals, axis=0)
        whole, kept = ((hull.coordinates @ normals).max(axis=0) for hull in (case.hull, found))
        return bool((whole - kept).max() <= tolerance)

    tolerance = 0.01 * case.extent.max()
    return partial(case.hull.simplify, tolerance), is_right


def halfspaces(case: Case) -> Checked:
    """Those that bound the polar body are the hull's vertices."""
    normals = case.points - case.hull.coordinates.mean(axis=0)
    rows = np.column_stack([normals, -np.ones(case.count)])
    return (
        partial(taut.intersect_halfspaces, rows),
        lambda found: np.array_equal(
            np.sort(found.facet_rows), np.sort(taut.convex_hull(normals).indices)
        ),
    )


@dataclass
class Call:
    prepare: Callable[[Case], Checked]
    spaces: tuple[int, ...] = (2, 3)


CALLS = {
    "delaunay": Call(delaunay),
    "groups": Call(groups),
    "segments": Call(segments, (2,)),
    "weights": Call(weights),
    "voronoi": Call(voronoi),
    "alpha": Call(outline),
    "concave": Call(partial(outline, ratio=0.05), (2,)),
    "linear": Call(partial(sloping, method="linear")),
    "natural": Call(partial(sloping, method="natural"), (2,)),
    "nearest": Call(nearest),
    "measure": Call(measure, (3,)),
    "enclose": Call(enclose, (3,)),
    "simplify": Call(simplify, (3,)),
    "halfspaces": Call(halfspaces),
}
