"""A stand-in for scipy.spatial.Delaunay."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from taut import _exact
from taut._delaunay import Triangulation, delaunay
from taut._errors import InvalidInput
from taut._operands import operand, points_from
from taut._scipy import forget_cached, require_needless

_WORST_CONDITION = 1 / (1000 * np.finfo(float).eps)
"""SciPy gives no transform to a simplex that is flatter than this."""


class Meshed:
    """What SciPy's Delaunay and Voronoi have in common."""

    furthest_site = False

    def __init__(
        self,
        points: Any,
        furthest_site: bool = False,
        incremental: bool = False,
        qhull_options: str | None = None,
    ) -> None:
        if furthest_site:
            raise InvalidInput("taut has no furthest-site triangulation or diagram")
        require_needless(qhull_options, also=("Qc",))
        self._mesh: Triangulation = delaunay(points, planar=True).to_host()

    def add_points(self, points: Any, restart: bool = False) -> None:
        """Triangulates the earlier points and then these, all anew. An error changes nothing."""
        added = points_from(points, self.ndim).numbers()
        self._mesh = delaunay(_exact.joined([self._mesh._vertices().numbers(), added]))
        forget_cached(self)

    def close(self) -> None:
        """Does nothing, as there is nothing to release."""

    def __getstate__(self) -> dict[str, Any]:
        return {"version": 1, "mesh": self._mesh}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._mesh = state["mesh"]

    @property
    def ndim(self) -> int:
        """The points' dimension."""
        return int(self._mesh.points.shape[1])

    @property
    def dimension(self) -> int:
        """The mesh's own; less than `ndim` where SciPy raises QhullError."""
        return self._mesh.dimension

    @property
    def npoints(self) -> int:
        """The length of `points`."""
        return len(self._mesh.points)

    @cached_property
    def points(self) -> NDArray[np.float64]:
        """All the points, as the nearest doubles."""
        return np.array(self._mesh._doubles())

    @cached_property
    def min_bound(self) -> NDArray[np.float64]:
        """The least coordinate on each axis."""
        return np.asarray(self.points.min(axis=0, initial=np.inf))

    @cached_property
    def max_bound(self) -> NDArray[np.float64]:
        """The greatest coordinate on each axis."""
        return np.asarray(self.points.max(axis=0, initial=-np.inf))


class Delaunay(Meshed):
    """The exact triangulation of 2D or 3D points, with the attributes of `scipy.spatial.Delaunay`.

    Flat, collinear and empty input is no error: see `dimension`. Every attribute is a NumPy array
    or a number. docs/python.md lists the differences from SciPy.
    """

    paraboloid_scale = 1.0
    paraboloid_shift = 0.0

    @property
    def nsimplex(self) -> int:
        """The length of `simplices`."""
        return len(self._mesh.simplices)

    @cached_property
    def simplices(self) -> NDArray[np.intc]:
        """The indices of each simplex's corners, positively oriented."""
        return np.array(self._mesh.simplices)

    @cached_property
    def neighbors(self) -> NDArray[np.intc]:
        """At [s, k], the simplex opposite corner k of simplex s, or else -1."""
        return np.array(self._mesh.neighbours)

    @cached_property
    def convex_hull(self) -> NDArray[np.intc]:
        """The facets with no neighbour, counter-clockwise as seen from outside."""
        return np.array(self._mesh.hull)

    @cached_property
    def vertex_neighbor_vertices(self) -> tuple[NDArray[Any], NDArray[np.intc]]:
        """(indptr, indices): point i is joined to `indices[indptr[i]:indptr[i + 1]]`."""
        offsets, indices = self._mesh.vertex_neighbours
        return offsets.astype(np.intc if len(indices) < 2**31 else np.int64), np.array(indices)

    @cached_property
    def vertex_to_simplex(self) -> NDArray[np.intc]:
        """For each point, a simplex that has it or its first repeat as a corner."""
        found = np.zeros(self.npoints, np.intc)
        found[self._mesh.simplices] = np.arange(self.nsimplex)[:, None]
        return np.asarray(found[self._mesh.vertex_of])

    @cached_property
    def coplanar(self) -> NDArray[np.intc]:
        """For each repeat of an earlier point: its index, a simplex there, and that point."""
        first = self._mesh.vertex_of
        repeats = np.flatnonzero(first != np.arange(self.npoints))
        return np.column_stack([repeats, self.vertex_to_simplex[repeats], first[repeats]]).astype(
            np.intc
        )

    @cached_property
    def good(self) -> NDArray[np.intc]:
        """1 for every simplex."""
        return np.ones(self.nsimplex, np.intc)

    @cached_property
    def transform(self) -> NDArray[np.float64]:
        """At [s, :ndim] a matrix T and at [s, ndim] a point r, such that T (x - r) has the first
        barycentric coordinates of x. It is NaN where a simplex is too flat for doubles."""
        found = np.full((self.nsimplex, self.ndim + 1, self.ndim), np.nan)
        if self.dimension == self.ndim:
            edges, adjugate, determinant, last = self._edges()
            with np.errstate(all="ignore"):
                inverse = adjugate / determinant[:, None, None]
                condition = np.abs(edges).sum(2).max(1) * np.abs(inverse).sum(1).max(1)
            sound = condition < _WORST_CONDITION
            found[sound] = np.concatenate([inverse, last[:, None]], axis=1)[sound]
        return found

    @cached_property
    def equations(self) -> NDArray[np.float64]:
        """For each simplex, the downward unit normal and the offset of its lifted points' plane."""
        if self.dimension != self.ndim:
            return np.full((self.nsimplex, self.ndim + 2), np.nan)
        edges, adjugate, determinant, last = self._edges()
        with np.errstate(all="ignore"):
            # Twice the circumcentre, times the determinant.
            centre = (
                np.einsum("sij,si->sj", adjugate, (edges**2).sum(2))
                + 2 * last * determinant[:, None]
            )
            normal = np.column_stack([centre, -determinant]) * (-1) ** self.ndim
            normal /= np.linalg.norm(normal, axis=1, keepdims=True)
            return np.column_stack([normal, -(normal * self.lift_points(last)).sum(1)])

    def lift_points(self, x: Any) -> NDArray[np.float64]:
        """The points with their squared lengths as a further coordinate."""
        given = self._as_queries(np.asarray(x, np.float64))
        return np.concatenate([given, (given**2).sum(-1, keepdims=True)], axis=-1)

    def plane_distance(self, xi: Any) -> NDArray[np.float64]:
        """From each lifted point to each simplex's plane: positive within its circumsphere."""
        return np.asarray(self.lift_points(xi) @ self.equations[:, :-1].T + self.equations[:, -1])

    def find_simplex(
        self, xi: Any, bruteforce: bool = False, tol: float | None = None
    ) -> NDArray[np.intc]:
        """For each point, a simplex that holds it, or else -1; also for NaN.

        It is exact. With `tol`, a point outside the hull gets a simplex there if none of its
        barycentric coordinates is below -tol. `bruteforce` has no effect.
        """
        given = self._as_queries(operand(xi).on_host())
        queries = given.reshape(-1, self.ndim)
        rounded = _exact.nearest(queries)
        finite = np.isfinite(rounded).all(1)
        found = np.full(len(queries), -1, np.intc)
        found[finite] = self._mesh.find_simplex(queries if finite.all() else queries[finite])
        if tol and self.dimension == self.ndim:
            rim = np.flatnonzero((self._mesh.neighbours < 0).any(1))
            matrices, origins = self.transform[rim, :-1], self.transform[rim, -1]
            for k in np.flatnonzero(finite & (found < 0)):
                weights = np.einsum("sij,sj->si", matrices, rounded[k] - origins)
                holds = (weights >= -tol).all(1) & (weights.sum(1) <= 1 + tol)
                found[k] = rim[holds.argmax()] if holds.any() else -1
        return found.reshape(given.shape[:-1])

    def _repr_svg_(self) -> str | None:
        return self._mesh._repr_svg_()

    def _as_queries(self, given: NDArray[Any]) -> NDArray[Any]:
        if given.shape[-1:] != (self.ndim,):
            raise InvalidInput(
                f"the points must have the shape (..., {self.ndim}), not {given.shape}"
            )
        return given

    def _edges(self) -> tuple[NDArray[np.float64], ...]:
        """Each simplex's edges from its last corner; the adjugate and the determinant of the
        matrix with those as columns; and that corner."""
        corners = self.points[self._mesh.simplices]
        with np.errstate(all="ignore"):
            edges = corners[:, :-1] - corners[:, -1:]
            if self.ndim == 2:
                adjugate = edges[:, ::-1, ::-1] * np.array([[1, -1], [-1, 1]])
            else:
                adjugate = np.cross(np.roll(edges, -1, 1), np.roll(edges, -2, 1))
            return edges, adjugate, (adjugate[:, 0] * edges[:, 0]).sum(1), corners[:, -1]
