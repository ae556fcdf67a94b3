"""A stand-in for scipy.spatial.ConvexHull."""

import re
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from taut import _exact
from taut._errors import InvalidInput
from taut._hull import Hull, hull_among, hull_of
from taut._libraries import HOST
from taut._operands import Operand, points_from

_NEEDLESS_OPTION = re.compile(r"Q(t|x|s|z|12|bb|bB|J[-+.\de]*)|Pp|Tv|[CA][-+.\de]+")
"""Qhull's options against rounding errors and degenerate input, and two that only report."""

_ROUNDING = 2.0**-46
"""Of the largest coordinate on each axis: what turning and shifting a shape may leave."""


def require_needless(options: str | None, also: tuple[str, ...] = ()) -> None:
    for option in (options or "").split():
        if option not in also and not _NEEDLESS_OPTION.fullmatch(option):
            raise InvalidInput(f"taut has nothing like Qhull's option {option}")


def _merging_distance(options: str | None) -> float | None:
    """That of an option Cn, or else 0; None if no option is against rounding."""
    given = set((options or "").split()) - {"Pp", "Tv"}
    try:
        distances = [abs(float(own[1:])) for own in given if own.startswith("C")]
    except ValueError:
        raise InvalidInput(f"Qhull's option C takes a number, which {options} lacks") from None
    return max(distances, default=0.0) if given else None


def _merged(hull: Hull, distance: float) -> Hull:
    """Without the vertices and facets that only rounding has made."""
    corners = hull.coordinates
    if hull.dimension < 3 or corners.dtype.kind == "O":
        return hull
    if distance > 0:
        found = hull.simplify(distance)
    elif corners.dtype.kind == "f":
        exponents = -np.frexp(np.abs(corners).max(axis=0))[1]
        scaled = np.ldexp(corners.astype(np.float64), exponents)
        found = hull_among(scaled, hull.indices, hull.count).simplify(_ROUNDING)
        planes = np.ldexp(found.planes, np.append(exponents, 0) - exponents.max())
        planes /= np.hypot.reduce(planes[:, :3], axis=1, keepdims=True)
        found._parts["planes"] = planes
        found._adopted.clear()
    else:
        return hull
    return found if found.dimension == 3 else hull


def forget_cached(instance: object) -> None:
    for kind in type(instance).__mro__:
        for name, member in vars(kind).items():
            if isinstance(member, cached_property):
                vars(instance).pop(name, None)


class ConvexHull:
    """The exact hull of 2D or 3D points, with the attributes of `scipy.spatial.ConvexHull`.

    Flat, collinear and empty input is no error: see `dimension`. Every attribute is a NumPy array
    or a number. With any of Qhull's options against rounding, a 3D hull loses the vertices and
    facets that only rounding has made. docs/python.md lists the differences from SciPy.
    """

    good = None

    def __init__(
        self, points: Any, incremental: bool = False, qhull_options: str | None = None
    ) -> None:
        require_needless(qhull_options)
        self._distance = _merging_distance(qhull_options)
        given = points_from(points)
        self._hull: Hull = hull_of(given).to_host()
        self._chunks = [Operand(given.on_host().copy(), HOST) if incremental else given]

    def add_points(self, points: Any, restart: bool = False) -> None:
        """Makes this the hull of the earlier points and then these. An error changes nothing.

        The work depends on the new points and the vertices alone. `restart` has no effect.
        """
        given = points_from(points, self.ndim)
        old, new = self._hull, hull_of(given).to_host()
        self._hull = hull_among(
            _exact.joined([old.coordinates, new.coordinates]),
            np.concatenate([old.indices, new.indices + old.count]),
            old.count + new.count,
        )
        self._chunks.append(Operand(given.on_host().copy(), HOST))
        forget_cached(self)

    def close(self) -> None:
        """Does nothing, as there is nothing to release."""

    def __getstate__(self) -> dict[str, Any]:
        points = [chunk.on_host() for chunk in self._chunks]
        return {"version": 1, "hull": self._hull, "points": points, "merging": self._distance}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._hull = state["hull"]
        self._distance = state.get("merging")
        self._chunks = [Operand(chunk, HOST) for chunk in state["points"]]

    @cached_property
    def _faces(self) -> Hull:
        return self._hull if self._distance is None else _merged(self._hull, self._distance)

    @property
    def ndim(self) -> int:
        """The points' dimension."""
        return int(self._hull.coordinates.shape[1])

    @property
    def dimension(self) -> int:
        """The hull's own; less than `ndim` where SciPy raises QhullError."""
        return self._hull.dimension

    @property
    def npoints(self) -> int:
        """The length of `points`."""
        return self._hull.count

    @property
    def nsimplex(self) -> int:
        """The length of `simplices`."""
        return len(self.simplices)

    @property
    def area(self) -> float:
        """The surface's area; in 2D, the perimeter."""
        return self._hull.perimeter if self.ndim == 2 else self._hull.area

    @property
    def volume(self) -> float:
        """The volume; in 2D, the area."""
        return self._hull.area if self.ndim == 2 else self._hull.volume

    @cached_property
    def points(self) -> NDArray[np.float64]:
        """All the points, as the nearest doubles. The input is not copied until this is read."""
        chunks = [_exact.nearest(chunk.on_host()) for chunk in self._chunks]
        return chunks[0] if len(chunks) == 1 else np.concatenate(chunks)

    @cached_property
    def vertices(self) -> NDArray[np.signedinteger[Any]]:
        """The vertices' indices: counter-clockwise in 2D, ascending in 3D."""
        return self._as_indices(self._faces.indices)

    @cached_property
    def simplices(self) -> NDArray[np.signedinteger[Any]]:
        """The indices of each edge or triangle, counter-clockwise as seen from outside."""
        if self.ndim == 3:
            return self._as_indices(self._faces.triangles)
        ring = self.vertices if self.dimension > 0 else self.vertices[:0]
        return np.column_stack([ring, np.roll(ring, -1)])

    @cached_property
    def neighbors(self) -> NDArray[np.signedinteger[Any]]:
        """At [s, k], the simplex opposite vertex k of simplex s, or else -1."""
        if self.ndim == 3:
            return self._as_indices(self._faces.neighbours)
        edges = np.arange(self.nsimplex)
        return self._as_indices(np.column_stack([np.roll(edges, -1), np.roll(edges, 1)]))

    @cached_property
    def equations(self) -> NDArray[np.float64]:
        """For each simplex, its outward unit normal and its offset."""
        if self.ndim == 3:
            return np.repeat(self._faces.planes, np.diff(self._faces.facet_offsets) - 2, axis=0)
        ring = self._hull.coordinates[: self.nsimplex]
        along = _edge_directions(ring)
        normals = np.column_stack([along[:, 1], 0.0 - along[:, 0]])
        with np.errstate(all="ignore"):
            return np.column_stack([normals, 0.0 - (normals * _exact.nearest(ring)).sum(axis=1)])

    @cached_property
    def coplanar(self) -> NDArray[np.intc]:
        """Empty, as SciPy's is without the option Qc."""
        return np.empty((0, 3), np.intc)

    @cached_property
    def min_bound(self) -> NDArray[np.float64]:
        """The least coordinate on each axis."""
        return np.asarray(_exact.nearest(self._hull.coordinates).min(axis=0, initial=np.inf))

    @cached_property
    def max_bound(self) -> NDArray[np.float64]:
        """The greatest coordinate on each axis."""
        return np.asarray(_exact.nearest(self._hull.coordinates).max(axis=0, initial=-np.inf))

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """See `Hull.__geo_interface__`."""
        return self._hull.__geo_interface__

    def _repr_svg_(self) -> str | None:
        return self._hull._repr_svg_()

    def _as_indices(self, indices: NDArray[Any]) -> NDArray[np.signedinteger[Any]]:
        """SciPy's type, where it holds every point's and triangle's number."""
        return indices.astype(np.intc if self.npoints < 2**30 else np.int64)


def _edge_directions(ring: NDArray[Any]) -> NDArray[np.float64]:
    """Unit vectors. Differences are exact where doubles would round the points, or overflow."""
    exact = ring.dtype.kind != "f" or np.abs(ring).max(initial=0) > np.float64(2.0**1022)
    corners = _exact.rationals(ring) if exact else ring.astype(np.float64)
    steps = np.roll(corners, -1, axis=0) - corners
    steps = _exact.nearest(steps / np.abs(steps).max(axis=1, keepdims=True))
    return np.asarray(steps / np.hypot(steps[:, :1], steps[:, 1:]))
