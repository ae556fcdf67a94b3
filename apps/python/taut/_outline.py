"""Concave outlines: alpha shapes and concave hulls."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from taut import _exact, _frames, _ground, _regions
from taut._errors import InvalidInput
from taut._executors import Lease
from taut._groups import grouped, numbered_groups
from taut._libraries import HOST, Array
from taut._located import located
from taut._operands import Operand, points_from
from taut._result import Parts, with_system
from taut._systems import System


class Outline(Parts):
    """Polygons with holes in 2D, and solids in 3D; see `outline`."""

    @property
    def alpha(self) -> float | None:
        """The radius that was given or chosen; None with a ratio."""
        return self._parts.get("alpha")

    @property
    def area(self) -> float:
        """In 2D: of all the polygons."""
        self._require_space("area", 2)
        return math.fsum(self._on_host("sizes"))

    @property
    def volume(self) -> float:
        """In 3D: of all the solids."""
        self._require_space("volume", 3)
        return math.fsum(self._on_host("sizes"))

    @property
    def indices(self) -> Array:
        """The rows in the input of each ring's corners, one ring after the other."""
        return self._array("indices")

    @property
    def ring_offsets(self) -> Array:
        """Ring r is `indices[ring_offsets[r]:ring_offsets[r + 1]]`. In 3D, it is a triangle."""
        return self._array("ring_offsets")

    @property
    def offsets(self) -> Array:
        """Polygon or solid p has the rings from `offsets[p]` up to `offsets[p + 1]`."""
        return self._array("offsets")

    @property
    def polygons(self) -> list[list[NDArray[np.int32]]]:
        """In 2D: each one's open rings, the outer one first and counter-clockwise."""
        self._require_space("polygons", 2)
        rings = np.split(self._on_host("indices").copy(), self._on_host("ring_offsets")[1:-1])
        return [rings[first:end] for first, end in itertools.pairwise(self._on_host("offsets"))]

    @property
    def triangles(self) -> Array:
        """In 3D: a closed surface, counter-clockwise as seen from outside."""
        return self._array("indices", 3).reshape(-1, 3)

    def to_shapely(self) -> Any:
        """In 2D: a Polygon, which may be empty, or a MultiPolygon."""
        return _regions.shapely_regions(self._map())[0]

    def to_geopandas(self) -> Any:
        """In 2D: one row, with the area."""
        return Outlines([self], None, self.crs).to_geopandas()

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return dict(self.to_shapely().__geo_interface__)

    def __repr__(self) -> str:
        parts = f"{self.offsets.shape[0] - 1} {'polygons' if self._space == 2 else 'solids'}"
        return f"<taut.Outline of {self._count} {self._space}D points: {parts}>"

    def _repr_svg_(self) -> str | None:
        """Solids have no picture."""
        if self._space != 2:
            return None
        return _regions.picture(self._map(), self._count, self._system)

    def _map(self) -> dict[str, Any]:
        self._require_space("a polygon", 2)
        if "map_points" in self._parts:
            return self._parts
        corners = np.ascontiguousarray(_exact.nearest(self._on_host("coordinates")))
        polygons, rings = self._on_host("offsets"), self._on_host("ring_offsets")
        own = (
            corners,
            np.array([0, len(polygons) - 1]),
            polygons,
            rings,
            np.arange(len(corners), dtype=np.int32),
        )
        return dict(zip(_regions.MAP_PARTS, own))


class Outlines(Sequence[Outline]):
    """An Outline for each group. Their indices count through all points."""

    def __init__(
        self, outlines: list[Outline], labels: NDArray[Any] | None, crs: str | None
    ) -> None:
        self._outlines = outlines
        self.labels = labels
        """Each group's label, ascending; None unless the groups were given by labels."""
        self.crs = crs

    def __len__(self) -> int:
        return len(self._outlines)

    def __getitem__(self, group: Any) -> Any:
        return self._outlines[group]

    def to_shapely(self) -> NDArray[np.object_]:
        """In 2D: a geometry for each group."""
        return np.fromiter((own.to_shapely() for own in self), object, len(self))

    def to_geopandas(self) -> Any:
        """In 2D: a row for each group, by its label."""
        frame = _frames.data_frame({"area": [own.area for own in self]}, self.labels)
        return _frames.geo_frame(frame, self.to_shapely(), self.crs)

    def __repr__(self) -> str:
        return f"<taut.Outlines of {len(self)} groups>"


def outline(
    points: Any,
    alpha: float | None = None,
    *,
    ratio: float | None = None,
    labels: Any = None,
    offsets: Any = None,
    crs: Any = None,
    planar: bool = False,
) -> Any:
    """The concave outline of 2D or 3D points, as an Outline.

    It is made of the Delaunay simplices whose circumradius is at most `alpha`. By default that is
    chosen from the points' spacing, and leaves no point out. A `ratio` gives one polygon round all 2D
    points instead, from the tightest at 0 to the convex one at 1, as Shapely's `concave_hull` does.

    With `labels` or `offsets`, as for `convex_hulls`, it gives the Outlines of those groups, on the
    host. Geographic points are taken on the sphere, with `alpha` and the area in metres.
    """
    if alpha is not None and ratio is not None:
        raise InvalidInput("give alpha or ratio, and not both")
    found = located(points, crs, planar, labels, offsets)
    if found.labels is None and found.offsets is None:
        return _outline_of(points_from(found.points), found.system, alpha, ratio)
    given = grouped(found.points, found.labels, found.offsets)[0]
    given = Operand(given.on_host(), HOST, given.exact)
    grouping, names = numbered_groups(given, found.labels, found.offsets)
    order = np.argsort(grouping.numbers, kind="stable").astype(np.int32)
    ends = _exact.offsets_of(np.bincount(grouping.numbers, minlength=grouping.groups))
    each = []
    for first, end in itertools.pairwise(ends):
        rows = order[first:end]
        try:
            own = _outline_of(given.take(rows), found.system, alpha, ratio)
        except InvalidInput as fault:
            if fault.index is None:
                raise
            row = int(rows[fault.index])
            raise InvalidInput(
                f"point {row} has a coordinate that is NaN or infinite", row
            ) from None
        own._parts["indices"] = rows[own._parts["indices"]]
        each.append(own)
    return Outlines(each, names, found.system and found.system.definition)


def _outline_of(
    given: Operand, system: System | None, alpha: float | None, ratio: float | None
) -> Outline:
    (count, space), place = given.array.shape, given.place
    radius, share = (None if value is None else float(value) for value in (alpha, ratio))
    with Lease(place) as executor:
        if system is not None and system.geographic:
            parts, space = executor.sphere_outline(system, _ground.doubles(given), radius, share), 2
        elif ratio is not None and space == 3:
            raise InvalidInput("a ratio is for 2D points: take x and y, or give alpha")
        else:
            parts = executor.outline(given.measured(executor), radius, share)
    if ratio is not None:
        del parts["alpha"]
    return Outline(with_system(parts, system), space, count, place)
