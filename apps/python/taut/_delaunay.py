"""Exact Delaunay triangulations."""

import operator
from collections.abc import Iterator
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from taut import _exact, _frames, _ground, _native, _regions, _shapes
from taut._errors import InvalidInput
from taut._executors import Lease
from taut._groups import group_numbers, grouped, numbered_groups
from taut._libraries import HOST, Array
from taut._located import Located, located, weights_for, without_field
from taut._locations import Locations, Meeting
from taut._operands import (
    Operand,
    integers_from,
    operand,
    points_from,
)
from taut._result import Parts, with_system
from taut._runs import joined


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
        """For each point, the first row with an equal point. Only that one is a corner.

        It is -1 for a point that weights hide.
        """
        return self._array("vertex_of")

    @property
    def walls(self) -> Array | None:
        """For each triangle, bit k is set if its edge opposite corner k lies on a segment."""
        return self._array("walls") if "walls" in self._parts else None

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
        """A row for each triangle, with its corners' indices as a, b and c, and any group."""
        corners = self._on_host("simplices")
        if corners.shape[1] != 3 or (self._space != 2 and not self._on_sphere):
            raise InvalidInput("to_geopandas is for triangles of 2D points")
        vertices = np.ascontiguousarray(self._doubles()[corners[corners >= 0], :2])
        offsets = _exact.offsets_of((corners >= 0).sum(axis=1))
        drawn = _native.parts_of(np.empty((0, 4)), vertices, offsets) if self._on_sphere else {}
        frame = _frames.data_frame(dict(zip("abc", corners.T)))
        if isinstance(self, Triangulations):
            frame["group"] = np.arange(len(self)).repeat(np.diff(self._on_host("offsets")))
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
        return _ground.doubles(self._on_host("coordinates"))

    @property
    def _rows(self) -> tuple[Any, Any]:
        return self._parts["simplices"], self._parts["neighbours"]

    @cached_property
    def _graph(self) -> dict[str, Any]:
        with Lease(self._place) as executor:
            return executor.graph(*self._rows, self._count)


_Mesh = TypeVar("_Mesh", bound=_Simplices)


class Triangulation(_Simplices):
    """The Delaunay triangulation of some points; see `delaunay`."""

    @property
    def dimension(self) -> int:
        """Of what the points span. A simplex has one more corner than this."""
        return int(self._parts["dimension"])

    def find_simplex(self, queries: Any) -> Any:
        """For each query, a simplex that holds it, or -1 if it lies strictly outside the hull.

        The answers are exact. One query gives an int.
        """
        asked = operand(self._queries(queries))
        if self._on_sphere:
            return self._find_on_sphere(asked)
        with Meeting(self._vertices(), asked, self) as met:
            found = met.result(met.executor.find_simplices(met.points, met.mesh, met.queries))
        return int(found[0]) if tuple(asked.array.shape) == (self._space,) else found

    def locate(self, queries: Any) -> Locations:
        """Each query's simplex and its weights there, to keep for many sets of values."""
        if self._on_sphere:
            raise InvalidInput("locate is for the plane: project the points, or give planar=True")
        with Meeting(self._vertices(), operand(self._queries(queries)), self) as met:
            parts = met.executor.locations(met.points, met.mesh, met.queries)
            return Locations(parts, self._space, self._count, met.working_place)

    def _find_on_sphere(self, asked: Operand) -> Any:
        alone = asked.array.ndim == 1 and asked.array.size != 0
        sought = _ground.finite_queries(
            points_from(asked.on_host()[None] if alone else asked, what="queries")
        )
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
    points: Any,
    segments: Any = None,
    *,
    split_crossings: bool = False,
    weights: Any = None,
    labels: Any = None,
    offsets: Any = None,
    crs: Any = None,
    planar: bool = False,
) -> Any:
    """The exact Delaunay triangulation of 2D or 3D points, as a Triangulation.

    Ties are broken as CGAL breaks them, so the set of simplices depends on the set of points alone.
    Flat and collinear points give triangles or segments. Results lie where the points do.

    In 2D, `segments` of the shape (m, 2) are pairs of rows that become runs of edges. Those that
    cross are refused; with `split_crossings`, their rounded crossings follow the given `points`, and
    the result lies on the host.

    `weights`, which are squared radii or the name of a field with them, give the regular
    triangulation. With `labels` or `offsets`, as for `convex_hulls`, it gives the Triangulations of
    those groups.

    Geographic points are triangulated on the sphere, whatever their z; see `convex_hull`.
    """
    found = located(without_field(points, weights), crs, planar, labels, offsets)
    mesh = _triangulated(found, segments, split_crossings, weights_for(points, found, weights))
    return mesh._of_columns(found.columns)


def _triangulated(
    found: Located, segments: Any, split_crossings: bool, weights: Operand | None
) -> _Simplices:
    labels, offsets = found.labels, found.offsets
    whole = labels is None and offsets is None
    if (segments is not None) + (weights is not None) + (not whole) > 1:
        raise InvalidInput("segments, weights and groups do not work together")
    given = points_from(found.points) if whole else grouped(found.points, labels, offsets)[0]
    (count, space), place = given.array.shape, given.place
    result = Triangulation if whole else Triangulations
    if segments is not None:
        return _constrained(found, given, segments, split_crossings)
    if weights is not None:
        with Lease(place) as executor:
            handed = weights.beside(place).handed(executor, place, True)
            parts = executor.weighted(given.measured(executor), handed)
        return _result(result, parts | {"has_weights": True}, given, found)
    if found.on_ground:
        parts = _on_sphere(given, labels, [0, count] if whole else offsets)
        return result(with_system(parts, found.system), space, count)
    groups, names = group_numbers(given, labels, [0, count] if whole else offsets)
    with Lease(place) as executor:
        parts = executor.delaunay(
            _similar(given, executor), groups.handed(executor, place, True), labels is not None
        )
    return _result(result, parts, given, found, parts["labels"] if names is None else names)


def fill_polygons(
    polygons: Any, rings: Any = None, offsets: Any = None, *, split_crossings: bool = False
) -> Triangulations:
    """The constrained Delaunay triangles within each polygon, by the even-odd rule.

    `polygons` are Shapely's, alone, in an array or in a column of GeoPandas, and each geometry is a
    group of the result. Or they are 2D points: ring r is those from `rings[r]` up to `rings[r + 1]`,
    and polygon p the rings from `offsets[p]` up to `offsets[p + 1]`; by default, all of them.

    Rings may touch. Edges of one polygon that cross are refused, unless `split_crossings` adds their
    rounded crossings. Longitudes and latitudes are taken as plain numbers.
    """
    found = located(polygons, planar=True, by_geometry=True)
    if (shapes := _regions.shapes_in(polygons)) is not None:
        points, rings, offsets = _regions.rings_of(shapes).values()
    else:
        points = found.points
    given = points_from(points, 2)
    ends = integers_from([0, given.array.shape[0]] if rings is None else rings, "rings")
    groups = integers_from([0, ends.array.shape[0] - 1] if offsets is None else offsets, "offsets")
    if split_crossings:
        given, paths = _split(given, ends, groups)
        given, ends = given.take(paths["indices"]), Operand(paths["offsets"], HOST)
    place = given.place
    with Lease(place) as executor:
        integers = (own.beside(place).handed(executor, place, True) for own in (ends, groups))
        parts = executor.fill_polygons(_similar(given, executor), *integers)
    return _result(Triangulations, parts, given, Located(None, found.system))


def _constrained(found: Located, given: Operand, segments: Any, split: bool) -> Triangulation:
    if found.on_ground:
        raise InvalidInput(
            "segments are straight in the plane: project the points, or give planar=True"
        )
    pairs = operand(segments, are_points=False)
    if (shape := tuple(pairs.array.shape)) != (0,) and shape[1:] != (2,):
        raise InvalidInput(f"the segments must have the shape (m, 2), not {shape}")
    ends = integers_from(Operand(pairs.array.reshape(-1), pairs.place), "segments")
    if split:
        given, paths = _split(given, ends)
        steps = np.column_stack([paths["indices"][:-1], paths["indices"][1:]])
        ends = Operand(np.delete(steps, paths["offsets"][1:-1] - 1, axis=0).ravel(), HOST)
    place = given.place
    with Lease(place) as executor:
        parts = executor.constrained(
            _similar(given, executor), ends.beside(place).handed(executor, place, True)
        )
    return _result(Triangulation, parts, given, found)


def _split(given: Operand, *integers: Operand) -> tuple[Operand, dict[str, Any]]:
    """The points with the crossings after them, on the host, and the paths through those."""
    given = Operand(given.on_host(), HOST, given.exact)
    with Lease(HOST) as executor:
        handed = (np.ascontiguousarray(own.on_host()) for own in integers)
        paths = executor.split_crossings(given.measured(executor), *handed)
    if len(paths["crossings"]):
        given = operand(joined([given.exact or given.array, paths["crossings"]]))
    return given, paths


def _similar(given: Operand, executor: _native.Executor) -> Any:
    """The points at any scale."""
    return (
        _exact.as_limbs([given.array])[0][0]
        if given.is_wide
        else given.handed(executor, given.place)
    )


def _result(
    kind: type[_Mesh], parts: dict[str, Any], given: Operand, found: Located, labels: Any = None
) -> _Mesh:
    del parts["labels"]
    if found.labels is not None:
        parts["labels"] = labels
    if given.is_wide:
        del parts["exact"]
        parts["coordinates"] = given.array.copy()
    count, space = given.array.shape
    return kind(with_system(parts, found.system), space, count, given.place)


def _on_sphere(given: Operand, labels: Any, offsets: Any) -> dict[str, Any]:
    grouping, names = numbered_groups(given, labels, offsets)
    with Lease(HOST) as executor:
        parts = executor.sphere_meshes(_ground.doubles(given), grouping.numbers, grouping.groups)
    return (
        parts | {"coordinates": given.array.copy()} | ({} if names is None else {"labels": names})
    )
