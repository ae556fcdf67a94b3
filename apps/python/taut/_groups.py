"""A hull for each group of points."""

import operator
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from taut import _exact, _frames, _ground, _shapes
from taut._errors import InvalidInput
from taut._executors import Lease, config
from taut._hull import Hull, enclosures, hull_among
from taut._labels import numbered, places_among, plain_label
from taut._libraries import HOST, Array, place_of
from taut._located import located
from taut._operands import Operand, integers_from, operand, points_from
from taut._point_set import PointSet
from taut._queries import Ball, measures_of, places_of, require_narrow
from taut._result import Result, with_system
from taut._runs import Exact, Run
from taut._systems import System
from taut._tables import aligned

_MOST_DRAWN = 5000


class Hulls(Result):
    """The hulls of many groups, one after the other in the same arrays; see `convex_hulls`.

    `hulls[g]` is one of them, as a Hull with NumPy arrays. A slice, a mask or a list of places
    gives Hulls. All indices count from the start of all the points.
    """

    @property
    def offsets(self) -> Array:
        """Hull g has `indices[offsets[g]:offsets[g + 1]]`, and the same rows of `coordinates`."""
        return self._array("offsets")

    @property
    def labels(self) -> Array | None:
        """Each group's label, ascending; None unless the groups were given by labels."""
        return self._labels()

    @property
    def dimension(self) -> Array:
        """Each hull's; see `Hull.dimension`."""
        if self._space == 3:
            return self._array("dimension")
        return (self.offsets[1:] - self.offsets[:-1]).clip(0, 3) - 1

    @property
    def area(self) -> Array:
        """Each polygon's; in 3D, each surface's."""
        return self._array("area") if "area" in self._parts else self._measures.area

    @property
    def perimeter(self) -> Array:
        """In 2D."""
        self._require_space("perimeter", 2)
        return self._array("perimeter") if "charts" in self._parts else self._measures.perimeter

    @property
    def volume(self) -> Array:
        """In 3D."""
        return self._array("volume", 3)

    @property
    def triangles(self) -> Array:
        """In 3D: those of every hull; see `Hull.triangles`."""
        return self._array("triangles", 3)

    @property
    def triangle_offsets(self) -> Array:
        """In 3D: hull g has `triangles[triangle_offsets[g]:triangle_offsets[g + 1]]`."""
        return self._array("triangle_offsets", 3)

    def locate(self, queries: Any, *, labels: Any = None, groups: Any = None) -> Any:
        """As `Hull.locate`, with query i held against the hull that has `labels[i]`, or else
        against `self[groups[i]]`."""
        if (labels is None) == (groups is None) or (groups is None and self.labels is None):
            raise InvalidInput("give either groups, or labels if the hulls were made by label")
        if isinstance(labels, str) and labels in getattr(queries, "columns", ()):
            labels = queries[labels]
        if labels is not None:
            alone = isinstance(labels, (str, int, float, np.generic))
            groups = places_among(
                self._on_host("labels"), [labels] if alone else aligned(labels, queries)
            )
        chosen = [groups] if isinstance(groups, (int, np.integer)) else aligned(groups, queries)
        offsets = Operand(np.asarray(self._on_host("offsets")), HOST)
        asked, grouping = (
            self._queries(queries),
            (offsets, integers_from(chosen, "groups")),
        )
        if "charts" in self._parts:
            return _ground.places_on_ground(
                self._parts["charts"], self._vertices(), asked, grouping
            )
        return places_of(self._vertices(), asked, grouping)

    def measure(self) -> Any:
        """As `Hull.measure`, with a row for each hull."""
        if self._space == 3:
            self._require_lengths("measure")
        return self._measures

    def min_ball(self) -> Ball:
        """Each hull's smallest circle or ball."""
        self._require_lengths("min_ball")
        vertices = self._parts.get("exact", self._parts["coordinates"])
        with Lease(self._place) as executor:
            found = self._shown(executor.min_balls(vertices, self._parts["offsets"]))
        return Ball(found[:, : self._space], found[:, 3])

    def enclose(
        self, max_vertices: int | None = None, *, max_faces: int | None = None, inside: bool = False
    ) -> list[Hull]:
        """`Hull.enclose` for each, on all the host's cores."""
        return enclosures(self._host, self._host.offsets, max_vertices, max_faces, inside)

    def to_shapely(self) -> NDArray[np.object_]:
        """In 2D: an array of Shapely's Polygons, with a LineString or Point for a flat hull."""
        if self._space != 2:
            raise InvalidInput("to_shapely is for 2D hulls; take the points' first two columns")
        host = self._host
        return _shapes.shapely_array(
            host.coordinates, host.offsets, _ground.drawn_parts(host._parts)
        )

    def to_pandas(self) -> Any:
        """The measures, as a data frame with a row for each hull and the labels as its index."""
        host = self._host
        sizes = {"dimension": host.dimension, "vertices": np.diff(host.offsets)}
        if self._space == 2:
            sizes |= _frames.measure_columns(host.measure())
        else:
            sizes |= {"area": host.area, "volume": host.volume}
        stats = self._parts.get("stats", {})
        counts = {name: own for name, own in stats.items() if name == "points"}
        return _frames.data_frame(counts | sizes | stats, self._parts.get("index", host.labels))

    def to_geopandas(self) -> Any:
        """The same with each shape, or in 3D its outline, and the coordinate system."""
        flat = self._host
        if self._space == 3:
            corners = points_from(_ground.doubles(flat.coordinates)[:, :2])
            flat = _hulls_in(self._system, corners, None, flat.offsets)
        return _frames.geo_frame(self.to_pandas(), flat.to_shapely(), self.crs)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """As a GeoJSON FeatureCollection. The property "group" is a label or a number."""
        features = [
            {
                "type": "Feature",
                "properties": {"group": name},
                "geometry": hull.__geo_interface__,
            }
            for name, hull in zip(self._names(), self)
        ]
        return {"type": "FeatureCollection", "features": features}

    def __len__(self) -> int:
        return int(self.offsets.shape[0]) - 1

    @overload
    def __getitem__(self, group: SupportsIndex) -> Hull: ...

    @overload
    def __getitem__(self, group: slice | Sequence[int]) -> "Hulls": ...

    def __getitem__(self, group: Any) -> "Hull | Hulls":
        if isinstance(group, str):
            raise TypeError("hulls go by place; dict(zip(hulls.labels, hulls)) has them by label")
        if isinstance(group, (slice, list)) or getattr(group, "ndim", 0) == 1:
            library = place_of(group).framework
            return self._taken(
                np.arange(len(self))[group if library is None else library.on_host(group)]
            )
        place = operator.index(group)
        if not -len(self) <= place < len(self):
            raise IndexError(f"there are {len(self)} hulls, so none has the place {place}")
        host = self._host
        own = slice(*host.offsets[place % len(self) :][:2])
        charts = host._parts["charts"][[place]] if "charts" in host._parts else None
        with config(backend="cpu"):
            hull = hull_among(
                host._exact_vertices()[own], host.indices[own], self.count, self._system, charts
            )
        return hull._of_columns(self._columns)

    def _taken(self, places: NDArray[np.int64]) -> "Hulls":
        parts = dict(self._host._parts)
        for name in parts.keys() & {
            "labels",
            "dimension",
            "area",
            "perimeter",
            "volume",
            "charts",
            "index",
        }:
            parts[name] = parts[name][places]
        parts["offsets"], rows = _segments(parts["offsets"], places)
        parts |= {name: parts[name][rows] for name in ("indices", "coordinates")}
        if "exact" in parts:
            parts["exact"] = Run(*parts["exact"])[rows].fields
        for name, chosen in (("fields", rows), ("stats", places)):
            parts[name] = {key: own[chosen] for key, own in parts.get(name, {}).items()}
        if "triangles" in parts:
            parts["triangle_offsets"], rows = _segments(parts["triangle_offsets"], places)
            parts["triangles"] = parts["triangles"][rows]
        return Hulls(parts, self._space, self._count)

    def __iter__(self) -> Iterator[Hull]:
        return (self[group] for group in range(len(self)))

    def _repr_svg_(self) -> str | None:
        host = self._host
        sizes = np.diff(host.offsets[: _MOST_DRAWN + 2])  # One more, so the caption says so.
        names = [str(name) for name, size in zip(self._names(), sizes) for _ in range(size)]
        drawn = slice(len(names))
        return _shapes.picture(
            host.coordinates[drawn], host.indices[drawn], self.count, self._system, names
        )

    def __repr__(self) -> str:
        return (
            f"<taut.Hulls of {self.count} {self._space}D points: {len(self)} groups, "
            f"{self.indices.shape[0]} vertices>"
        )

    def _names(self) -> list[Any]:
        labels = self._host.labels
        return (
            list(range(len(self))) if labels is None else [plain_label(label) for label in labels]
        )

    @cached_property
    def _host(self) -> "Hulls":
        parts = {name: self._on_host(name) for name in self._parts}
        return Hulls(parts, self._space, self._count)

    @cached_property
    def _measures(self) -> Any:
        if "charts" in self._parts:
            return _ground.measures(self._parts)
        vertices = self._parts.get("exact", self._parts["coordinates"])
        offsets, rows = self._parts["offsets"], self._parts["indices"]
        return measures_of(vertices, offsets, rows, self._place, self._shown)


def _segments(offsets: NDArray[Any], places: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The offsets of these segments, one after the other, and their rows."""
    sizes = np.diff(offsets)[places]
    ends = _exact.offsets_of(sizes)
    return ends, np.arange(ends[-1]) + np.repeat(offsets[places] - ends[:-1], sizes)


def convex_hulls(
    points: Any, *, labels: Any = None, offsets: Any = None, crs: Any = None, planar: bool = False
) -> Hulls:
    """The exact hull of each group of 2D or 3D points, all in one call.

    The groups are given in one of three ways:

    - `labels`, one for each point, in any order. On the host they may be anything that sorts, such
      as text, or the rows of a data frame.
    - `offsets`, which go from 0 to the number of points. Group g is then
      `points[offsets[g]:offsets[g + 1]]`.
    - `points[g]` is group g: a list of groups, or an array of the shape (groups, n, dimension).

    A PointSet brings its own labels. Results lie where the points do.

    Geometries have a label each, and those of a GeoDataFrame may be given by their column's name.
    With no labels, each geometry is a group. `crs` and `planar` are as for `convex_hull`.
    """
    found = located(points, crs, planar, labels, offsets, by_geometry=True)
    hulls = _hulls_in(found.system, *grouped(found.points, found.labels, found.offsets))
    if labels is None and offsets is None and hasattr(points, "iloc"):
        hulls._parts["index"] = points.index.to_numpy()
    return hulls._of_columns(found.columns)


def _hulls_in(system: System | None, given: Operand, labels: Any, offsets: Any) -> Hulls:
    require_narrow("convex_hulls", given)
    count, space = given.array.shape
    if system is None or not system.geographic:
        parts = _ground.in_one_unit(_planar_parts(given, labels, offsets), system, given)
        return Hulls(with_system(parts, system), space, count, given.place)
    grouping, names = numbered_groups(given, labels, offsets)

    def planar_parts(moved: Operand, numbers: NDArray[np.int64]) -> dict[str, Any]:
        if names is not None:
            return _planar_parts(moved, numbers, None) | {"labels": names}
        return _planar_parts(moved, None, numbers.searchsorted(np.arange(grouping.groups + 1)))

    return Hulls(_ground.hull_parts(given, system, grouping, planar_parts), space, count)


def numbered_groups(given: Operand, labels: Any, offsets: Any) -> tuple[_ground.Grouping, Any]:
    """Each point's group by its place among them, and their labels if they have any."""
    groups, names = group_numbers(given, labels, offsets)
    integers, count = groups.on_host().astype(np.int64), given.array.shape[0]
    if labels is None:
        sizes = np.diff(integers)
        if integers[:1].tolist() != [0] or integers[-1] != count or (sizes < 0).any():
            raise InvalidInput(f"the offsets must go from 0 to the {count} points, and never fall")
        return _ground.Grouping(np.arange(len(sizes)).repeat(sizes), len(sizes)), None
    if len(integers) != count:
        raise InvalidInput(f"there are {count} points, but {len(integers)} labels")
    distinct, numbers = np.unique(integers, return_inverse=True)
    return _ground.Grouping(numbers, len(distinct)), distinct if names is None else names


def _planar_parts(given: Operand, labels: Any, offsets: Any) -> dict[str, Any]:
    groups, names = group_numbers(given, labels, offsets)
    place = given.place
    with Lease(place) as executor:
        parts = executor.hulls(
            given.handed(executor, place),
            groups.handed(executor, place, contiguous=True),
            labels is not None,
        )
    if names is not None:
        parts["labels"] = names
    return parts


def grouped(points: Any, labels: Any, offsets: Any) -> tuple[Operand, Any, Any]:
    """The points of the shape (n, dimension), and either their labels or their offsets."""
    if labels is None and offsets is None:
        if isinstance(points, PointSet):
            labels = points.labels
        elif isinstance(points, (list, tuple)) and any(np.ndim(p) == 2 for p in points):
            points, offsets = _from_list(points)
    labels = aligned(labels, points)
    given = operand(points)
    shape = tuple(given.array.shape)
    if (labels is not None) + (offsets is not None) + (len(shape) == 3) != 1:
        raise InvalidInput(
            "give the groups in just one way: by labels, by offsets, or as points of the shape "
            "(groups, n, dimension)"
        )
    if len(shape) == 3:
        given = Operand(given.array.reshape(shape[0] * shape[1], shape[2]), given.place)
        offsets = np.arange(shape[0] + 1) * shape[1]
    given = points_from(given)
    return given, labels, offsets


def group_numbers(given: Operand, labels: Any, offsets: Any) -> tuple[Operand, Any]:
    """The labels or offsets as integers, and the labels that those stand for if they are others."""
    names = None
    if labels is not None:
        groups, names = numbered(labels)
    else:
        groups = integers_from(offsets, "offsets")
    return groups.beside(given.place), names


def _from_list(groups: Sequence[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    space = points_from(max(groups, key=len)).array.shape[1]
    parts = [points_from(each, space, f"group {g}").on_host() for g, each in enumerate(groups)]
    return _exact.joined(parts), _exact.offsets_of([*map(len, parts)])


def hulls_among(
    points: Exact, labels: Any, rows: NDArray[Any], count: int, system: System | None
) -> Hulls:
    """The hulls of `count` points, of which only these can be vertices. Their rows ascend."""
    parts = _hulls_in(system, points_from(points), labels, None)._parts
    renamed = {name: rows[parts[name]] for name in ("indices", "triangles") if name in parts}
    return Hulls(parts | renamed, points.shape[1], count)
