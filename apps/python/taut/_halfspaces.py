"""The intersection of half-planes or half-spaces, and a stand-in for SciPy's class."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from taut import _exact
from taut._errors import InvalidInput, QhullError
from taut._executors import Lease
from taut._libraries import HOST
from taut._operands import operand
from taut._scipy import ConvexHull, forget_cached, require_needless


@dataclass(frozen=True, kw_only=True, eq=False)
class Intersection:
    """What `intersect_halfspaces` finds, as NumPy arrays."""

    status: Literal["bounded", "unbounded", "flat", "empty"]
    """A flat one has points but no inside, whether or not it is bounded."""
    dimension: int
    vertices: NDArray[np.float64]
    """The nearest doubles. They go counter-clockwise in 2D, and ascend in 3D."""
    facet_rows: NDArray[np.int64]
    """Unless it is flat or empty, the row whose plane each facet lies in."""
    facet_offsets: NDArray[np.int64]
    facet_vertices: NDArray[np.int64]
    """Facet f has `facet_vertices[facet_offsets[f]:facet_offsets[f + 1]]`, counter-clockwise."""
    redundant: NDArray[np.int64]
    """Rows that can all be left out together. If it is empty, the few others contradict."""
    volume: float
    """The area in 2D; infinite if it is unbounded."""


def _rows_of(halfspaces: Any) -> NDArray[np.float64]:
    given = operand(halfspaces).on_host()
    if given.ndim != 2 or given.shape[1] not in (3, 4):
        raise InvalidInput(f"halfspaces must have the shape (n, 3) or (n, 4), not {given.shape}")
    rows = np.ascontiguousarray(_exact.nearest(given), np.float64)
    if given.dtype.kind != "f" and len(
        rounded := np.flatnonzero((rows.astype(object) != given.astype(object)).any(axis=1))
    ):
        raise InvalidInput(f"row {rounded[0]} has a number that no float64 holds", int(rounded[0]))
    return rows


def intersect_halfspaces(halfspaces: Any) -> Intersection:
    """The exact intersection. A row (a, b, c, d) means ax + by + cz + d <= 0; in 2D it has no c.

    It needs no point inside, and is ordinary if unbounded, flat or empty. It runs on one core.
    """
    rows = _rows_of(halfspaces)
    with Lease(HOST, "cpu") as executor:
        found = executor.halfspaces(rows)
    found["status"] = ("bounded", "unbounded", "flat", "empty")[found["status"]]
    found["vertices"] = np.ascontiguousarray(found["vertices"][:, : rows.shape[1] - 1])
    return Intersection(**found)


class HalfspaceIntersection:
    """The exact intersection, with the attributes of `scipy.spatial.HalfspaceIntersection`.

    Only the `dual_` measures need an `interior_point`. `intersections` has each vertex once, and
    none at infinity. docs/python.md lists the differences from SciPy.
    """

    def __init__(
        self,
        halfspaces: Any,
        interior_point: Any = None,
        incremental: bool = False,
        qhull_options: str | None = None,
    ) -> None:
        require_needless(qhull_options, also=("H",))
        rows = _rows_of(halfspaces).copy()
        self.ndim = rows.shape[1] - 1
        self.interior_point = None if interior_point is None else np.array(interior_point, float)
        if self.interior_point is not None and self.interior_point.shape != (self.ndim,):
            raise InvalidInput(f"the interior point must have the shape ({self.ndim},)")
        self._take(rows)

    def add_halfspaces(self, halfspaces: Any, restart: bool = False) -> None:
        """Makes this the intersection with these too. An error changes nothing."""
        added = _rows_of(np.atleast_2d(halfspaces))
        if added.shape[1] != self.ndim + 1:
            raise InvalidInput(f"these halfspaces are not {self.ndim}D, as the others are")
        self._take(np.concatenate([self.halfspaces, added]))

    def close(self) -> None:
        """Does nothing, as there is nothing to release."""

    def _take(self, rows: NDArray[np.float64]) -> None:
        found = intersect_halfspaces(rows)
        if self.interior_point is not None:
            point = np.append(self.interior_point, 1)
            if not np.isfinite(point).all():
                raise QhullError("the interior point is not finite")
            near = np.flatnonzero(~(rows @ point < -1e-14 * (np.abs(rows) @ np.abs(point))))
            heights = _exact.rationals(rows[near]) @ _exact.rationals(point)
            if len(outside := near[(heights >= 0).astype(bool)]):
                raise QhullError(f"the interior point is not inside halfspace {outside[0]}")
        self.halfspaces = rows
        self.nineq = len(rows)
        self.status = found.status
        self.intersections = found.vertices
        self._found = found
        forget_cached(self)

    @cached_property
    def dual_vertices(self) -> NDArray[np.intc]:
        """The rows that are not redundant."""
        return np.setdiff1d(np.arange(self.nineq), self._found.redundant).astype(np.intc)

    @cached_property
    def dual_facets(self) -> list[list[int]]:
        """For each of `intersections`, those rows that meet in it."""
        found = self._found
        meeting: list[list[int]] = [[] for _ in found.vertices]
        for row, (begin, end) in zip(found.facet_rows.tolist(), pairwise(found.facet_offsets)):
            for vertex in found.facet_vertices[begin:end].tolist():
                meeting[vertex].append(row)
        return meeting

    @cached_property
    def dual_points(self) -> NDArray[np.float64]:
        """Each normal, over its plane's distance from the interior point."""
        normals, offsets = self.halfspaces[:, :-1], self.halfspaces[:, -1]
        return np.asarray(normals / -(normals @ self._centre() + offsets)[:, None])

    @cached_property
    def dual_equations(self) -> NDArray[np.float64]:
        """For each of `intersections`, the plane of its facet of the dual points' hull."""
        away = self.intersections - self._centre()
        planes = np.column_stack([away, np.full(len(away), -1)])
        return np.asarray(planes / np.hypot.reduce(away, axis=1, keepdims=True))

    @cached_property
    def dual_area(self) -> float:
        """That of the dual points' hull."""
        return ConvexHull(self.dual_points).area

    @cached_property
    def dual_volume(self) -> float:
        """That of the dual points' hull."""
        return ConvexHull(self.dual_points).volume

    def _centre(self) -> NDArray[np.float64]:
        if self.interior_point is None:
            raise InvalidInput("the dual points and their hull need an interior_point")
        return self.interior_point
