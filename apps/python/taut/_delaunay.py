"""Exact Delaunay triangulations."""

import operator
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from taut import _exact, _frames, _ground, _native, _shapes
from taut._errors import InvalidInput
from taut._executors import Lease
from taut._groups import group_numbers, grouped, numbered_groups
from taut._libraries import Array
from taut._located import located, queries_for
from taut._operands import (
    Operand,
    delivered,
    in_one_type,
    meeting_place,
    on_host_together,
    operand,
    points_from,
)
from taut._result import Parts, with_system


class _Simplices(Parts):
    @property
    def points(self) -> Array:
        """A copy of the input. Of coordinates with a scale, as in LAS, the nearest doubles."""
        return self._array("coordinates")

    @property
    def simplices(self) -> Array:
        """The rows in the input of each simplex's corners, positively oriented."""
        return self._array("simplices")

    @property
    def neighbours(self) -> Array:
        """At [t, k], the simplex opposite corner k of simplex t, or -1 on the hull."""
        return self._array("neighbours")

    @property
    def hull(self) -> Array:
        """The facets with no neighbour, counter-clockwise as seen from outside."""
        return self._array("hull")

    @property
    def vertex_of(self) -> Array:
        """For each point, the first row with an equal point. Only that one is a corner."""
        return self._array("vertex_of")

    @property
    def edges(self) -> Array:
        """Each edge once, from its lower end, in lexicographic order."""
        return self._shown(self._graph["edges"])

    @property
    def vertex_neighbours(self) -> tuple[Array, Array]:
        """(offsets, indices): point i is joined to `indices[offsets[i]:offsets[i + 1]]`."""
        return self._shown(self._graph["offsets"]), self._shown(self._graph["indices"])

    def to_matplotlib(self) -> Any:
        """In 2D: matplotlib's Triangulation, for `triplot`, `tripcolor` and `tricontour`."""
        from matplotlib import tri

        triangles = self._on_host("simplices")
        if self._space != 2 or self._parts["dimension"] != 2:
            raise InvalidInput("matplotlib takes only triangles of 2D points")
        x, y = self._doubles().T
        return tri.Triangulation(x, y, triangles[triangles[:, 2] >= 0])

    def to_geopandas(self) -> Any:
        """A row for each triangle, with its corners' indices as a, b and c."""
        corners = self._on_host("simplices")
        if corners.shape[1] != 3 or (self._space != 2 and not self._on_sphere):
            raise InvalidInput("to_geopandas is for triangles of 2D points")
        vertices = np.ascontiguousarray(self._doubles()[corners[corners >= 0], :2])
        offsets = np.concatenate([[0], np.cumsum((corners >= 0).sum(axis=1))])
        drawn = _native.parts_of(np.empty((0, 4)), vertices, offsets) if self._on_sphere else {}
        frame = _frames.data_frame(dict(zip("abc", corners.T)))
        return _frames.geo_frame(frame, _shapes.shapely_array(vertices, offsets, drawn), self.crs)

    @property
    def _on_sphere(self) -> bool:
        return self._system is not None and self._system.geographic

    def _repr_svg_(self) -> str | None:
        """3D points have no picture."""
        if self._space != 2 or not np.isfinite(points := self._doubles()).all():
            return None
        offsets, dimensions = (self._on_host(name).tolist() for name in ("offsets", "dimensions"))
        return _native.mesh_picture(
            points, self._on_host("simplices"), offsets, dimensions, self._system
        )

    def _doubles(self) -> NDArray[np.float64]:
        return np.ascontiguousarray(_exact.nearest(self._on_host("coordinates")))

    @property
    def _rows(self) -> tuple[Any, Any]:
        return self._parts["simplices"], self._parts["neighbours"]

    @cached_property
    def _graph(self) -> dict[str, Any]:
        with Lease(self._place.device) as executor:
            return executor.graph(*self._rows, self._count)


class Triangulation(_Simplices):
    """The Delaunay triangulation of some points; see `delaunay`."""

    @property
    def dimension(self) -> int:
        """Of what the points span. A simplex has one more corner than this."""
        return int(self._parts["dimension"])

    def find_simplex(self, queries: Any) -> Any:
        """For each query, a simplex that holds it, or -1 if it lies strictly outside the hull.

        The answers are exact. A mesh of a lower dimension holds no query. One query gives an int.
        """
        asked = operand(queries_for(self._system, queries))
        if self._on_sphere:
            return self._find_on_sphere(asked)
        alone = tuple(asked.array.shape) == (self._space,)
        if alone:
            asked = Operand(asked.array.reshape(1, self._space), asked.place)
        asked = points_from(asked, self._space, "queries")
        own = self._vertices()
        place = meeting_place(asked.place, own.place)
        pair = in_one_type([own, asked])
        if pair is None or place.device != self._place.device:
            corners, sought = (
                [each.on_host() for each in pair] if pair else on_host_together([own, asked])
            )
            with Lease(None) as executor:
                rows = self.to_host()._rows
                found = delivered(executor.find_simplices(corners, sought, *rows), place)
        else:
            with Lease(place.device) as executor:
                corners, sought = (each.handed(executor, place) for each in pair)
                found = place.adopt(executor.find_simplices(corners, sought, *self._rows))
        return int(found[0]) if alone else found

    def _find_on_sphere(self, asked: Operand) -> Any:
        alone = asked.array.ndim == 1 and asked.array.size != 0
        sought = _ground.doubles(
            points_from(asked.on_host()[None] if alone else asked, what="queries")
        )
        if not np.isfinite(sought).all():
            raise InvalidInput("a query has a coordinate that is NaN or infinite")
        corners, sought = (np.ascontiguousarray(own[:, :2]) for own in (self._doubles(), sought))
        found = _native.find_on_sphere(corners, sought, *self._rows)
        return int(found[0]) if alone else found

    def __repr__(self) -> str:
        return (
            f"<taut.Triangulation of {self._count} {self._space}D points: "
            f"dimension {self.dimension}, {self.simplices.shape[0]} simplices>"
        )


class Triangulations(_Simplices):
    """The triangulations of many groups, one after the other in the same arrays.

    Indices count through all points and all simplices. The rows of a group of a lower dimension
    than the highest end in -1. `meshes[g]` is the simplices of group g alone.
    """

    @property
    def offsets(self) -> Array:
        """Group g has `simplices[offsets[g]:offsets[g + 1]]`."""
        return self._array("offsets")

    @property
    def dimension(self) -> Array:
        """Each group's; see `Triangulation.dimension`."""
        return self._array("dimensions")

    @property
    def labels(self) -> Array | None:
        """Each group's label, ascending; None unless the groups were given by labels."""
        return self._labels()

    def __len__(self) -> int:
        return len(self._bounds)

    def __getitem__(self, group: int) -> Array:
        first, end, dimension = self._bounds[operator.index(group)].tolist()
        return self.simplices[first:end, : dimension + 1]

    def __iter__(self) -> Iterator[Array]:
        return (self[group] for group in range(len(self)))

    def __repr__(self) -> str:
        return (
            f"<taut.Triangulations of {self._count} {self._space}D points: {len(self)} groups, "
            f"{self.simplices.shape[0]} simplices>"
        )

    @cached_property
    def _bounds(self) -> NDArray[np.int64]:
        offsets = self._on_host("offsets")
        return np.column_stack([offsets[:-1], offsets[1:], self._on_host("dimensions")])


def delaunay(
    points: Any, *, labels: Any = None, offsets: Any = None, crs: Any = None, planar: bool = False
) -> Any:
    """The exact Delaunay triangulation of 2D or 3D points, as a Triangulation.

    Ties are broken as CGAL breaks them, so the set of simplices depends on the set of points alone.
    Flat and collinear points give triangles or segments. Results lie where the points do.

    With `labels` or `offsets`, as for `convex_hulls`, it gives the Triangulations of those groups.

    Geographic points are triangulated on the sphere, whatever their z; see `convex_hull`.
    """
    found = located(points, crs, planar, labels, offsets)
    points, labels, offsets = found.points, found.labels, found.offsets
    whole = labels is None and offsets is None
    given = points_from(points) if whole else grouped(points, labels, offsets)[0]
    (count, space), place = given.array.shape, given.place
    result = Triangulation if whole else Triangulations
    if found.on_ground:
        parts = _on_sphere(given, labels, [0, count] if whole else offsets)
        return result(with_system(parts, found.system), space, count)
    groups, names = group_numbers(given, labels, [0, count] if whole else offsets)
    with Lease(place.device) as executor:
        numbers = (
            _exact.as_limbs([given.array])[0][0] if given.is_wide else given.handed(executor, place)
        )
        parts = executor.delaunay(numbers, groups.handed(executor, place, True), labels is not None)
    if given.is_wide:
        del parts["exact"]
        parts["coordinates"] = given.array.copy()
    if names is not None:
        parts["labels"] = names
    return result(with_system(parts, found.system), space, count, place)


def _on_sphere(given: Operand, labels: Any, offsets: Any) -> dict[str, Any]:
    grouping, names = numbered_groups(given, labels, offsets)
    with Lease(None) as executor:
        parts = executor.sphere_meshes(_ground.doubles(given), grouping.numbers, grouping.groups)
    return (
        parts | {"coordinates": given.array.copy()} | ({} if names is None else {"labels": names})
    )
