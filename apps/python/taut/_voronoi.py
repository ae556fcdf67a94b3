"""Voronoi and power diagrams."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from taut import _exact, _frames, _ground, _regions
from taut._errors import InvalidInput
from taut._executors import Lease
from taut._libraries import HOST, Array
from taut._located import in_order_of, located, queries_for, weights_for, without_field
from taut._operands import points_from
from taut._point_set import PointSet
from taut._result import Parts, with_system

_DIAGRAM_PARTS = (
    "box",
    "sizes",
    "centroids",
    "offsets",
    "neighbours",
    "face_sizes",
    "vertices",
    "corners",
)


class Cells(Parts):
    """A cell for each point, in their order; see `voronoi`.

    That of a repeat or a hidden point is empty, and so is one that the clip leaves no size.
    """

    @property
    def area(self) -> Array:
        """In 2D: each cell's, to 1e-10 of itself."""
        return self._array("sizes", 2)

    @property
    def volume(self) -> Array:
        """In 3D: each cell's, to 1e-10 of itself."""
        return self._array("sizes", 3)

    @property
    def centroid(self) -> Array:
        """A row for each cell, which is NaN if it is empty."""
        return self._array("centroids")

    @property
    def offsets(self) -> Array:
        """Cell i has the faces from `offsets[i]` up to `offsets[i + 1]`. In 2D, those are edges."""
        return self._array("offsets")

    @property
    def neighbours(self) -> Array:
        """The point whose cell lies across each face; negative on the clip."""
        return self._array("neighbours")

    @property
    def face_sizes(self) -> Array:
        """Each face's length or area."""
        return self._array("face_sizes")

    @property
    def vertex_of(self) -> Array:
        """For each point, the row that has its cell; -1 if weights hide it."""
        return self._array("vertex_of")

    @property
    def box(self) -> NDArray[np.float64]:
        """The lows and the highs of the box that holds the cells."""
        return np.array(self._parts["box"][:, : self._space])

    @property
    def vertices(self) -> Array:
        """The doubles nearest to the cells' corners. Cells that meet in a point share one."""
        return self._corner_array("vertices")

    @property
    def corners(self) -> Array:
        """Rows of `vertices`: in 2D where each face starts, counter-clockwise; in 3D, the rings."""
        return self._corner_array("corners")

    def faces(self, site: int) -> list[NDArray[np.int32]]:
        """In 3D: a cell's faces as rows of `vertices`, counter-clockwise as seen from outside."""
        self._require_space("faces", 3)
        own = self._host_parts
        site = range(self._count)[site]
        return [
            own["corners"][slice(*own["ring_offsets"][max(ring, ~ring) :][:2])][
                :: 1 if ring >= 0 else -1
            ].copy()
            for ring in own["rings"][own["offsets"][site] : own["offsets"][site + 1]]
        ]

    def to_shapely(self) -> NDArray[np.object_]:
        """In 2D: a valid polygon for each point, with no gaps between them. Rounding or a clip may
        leave a cell in several parts, or in none."""
        return _regions.shapely_regions(self._map)

    def to_geopandas(self) -> Any:
        """In 2D: a row for each distinct point, with its fields, its cell and the cell's area."""
        vertex_of = self._on_host("vertex_of")
        sites = np.flatnonzero((vertex_of == np.arange(self._count)) | (vertex_of < 0))
        frame = _frames.data_frame({"site": sites, "area": self._on_host("sizes")[sites]})
        if (fields := self._parts.get("fields")) is not None:
            frame = _frames.with_fields(frame, fields, sites)
        return _frames.geo_frame(frame, self.to_shapely()[sites], self.crs)

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"<taut.Cells of {self._count} {self._space}D points>"

    def _repr_svg_(self) -> str | None:
        """3D cells have no picture."""
        if self._space != 2:
            return None
        return _regions.picture(self._map, self._count, self._system)

    def _corner_array(self, name: str) -> Array:
        if name not in self._parts:
            raise AttributeError(
                f"cells in a polygon or on the sphere have no {name}: use to_shapely()"
            )
        return self._array(name)

    @cached_property
    def _host_parts(self) -> dict[str, Any]:
        return self.to_host()._parts

    @cached_property
    def _map(self) -> dict[str, Any]:
        self._require_space("a polygon", 2)
        if "map_points" in self._parts:
            return self._parts
        return _polygons_of(self._host_parts, {})


def _polygons_of(parts: dict[str, Any], clip: dict[str, Any]) -> dict[str, Any]:
    with Lease(HOST) as executor:
        return executor.cell_polygons({name: parts[name] for name in _DIAGRAM_PARTS}, clip)


def voronoi(
    points: Any, clip: Any = None, *, weights: Any = None, crs: Any = None, planar: bool = False
) -> Cells:
    """The Voronoi cells of 2D or 3D points. Which cells meet is exact.

    `clip` is a box, as its lows and then its highs; or in 2D, Shapely's polygons. By default it is a
    little more than the points' own box. `weights`, which are squared radii or the name of a field
    with them, give the power diagram. Results lie where the points do, but with polygons on the host.

    Geographic points get their cells on the sphere, measured in metres.
    """
    found = located(without_field(points, weights), crs, planar)
    given = points_from(found.points)
    (count, space), place = given.array.shape, given.place
    space = 2 if found.on_ground else space
    heavy = weights_for(points, found, weights)
    box, polygons = _clip_from(in_order_of(found.columns, clip), found.system, space)
    if found.system is not None and found.on_ground:
        with Lease(HOST) as executor:
            parts = executor.sphere_cells(found.system, _ground.doubles(given), box, polygons)
    else:
        with Lease(place) as executor:
            handed = None if heavy is None else heavy.beside(place).handed(executor, place, True)
            parts = executor.voronoi(given.measured(executor), box, handed)
        if polygons:
            parts = Cells(parts, space, count, place).to_host()._parts
            drawn = _polygons_of(parts, polygons)
            parts = drawn | {name: parts[name] for name in ("vertex_of", "box")}
    parts = with_system(parts | _fields_of(points, count), found.system)
    return Cells(parts, space, count) if polygons else Cells(parts, space, count, place)


def _clip_from(clip: Any, system: Any, space: int) -> tuple[Any, dict[str, Any]]:
    """The box's corners, of three numbers each, and any polygons."""
    if clip is None:
        return None, {}
    polygons = {}
    if (shapes := _regions.shapes_in(clip)) is not None:
        if space != 2:
            raise InvalidInput("polygons clip only 2D cells")
        queries_for(system, clip, "clip's polygons")
        polygons = _regions.rings_of(shapes, apart=True)
        if len(corners := polygons["points"]) == 0:
            raise InvalidInput("the clip is empty")
        clip = corners.min(axis=0), corners.max(axis=0)
    sides = _exact.whole_doubles(np.array(clip, object), "the clip").ravel()
    if len(sides) != 2 * space:
        raise InvalidInput(
            f"a box for {space}D points is {2 * space} numbers: the lows, and the highs"
        )
    return tuple((*half, 0.0)[:3] for half in sides.reshape(2, space).tolist()), polygons


def _fields_of(points: Any, count: int) -> dict[str, Any]:
    """If each row is one point."""
    if isinstance(points, PointSet):
        return {"fields": {"columns": dict(points.fields), "index": points.rows}}
    if hasattr(points, "geom_type") and hasattr(points, "index") and len(points) == count:
        names = [name for name in getattr(points, "columns", ()) if name != points.geometry.name]
        columns = {name: points[name].array.copy() for name in names}
        return {"fields": {"columns": columns, "index": points.index}}
    return {}
