"""The hull of one set of points."""

import importlib
import operator
from fractions import Fraction
from itertools import pairwise, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from taut import _exact, _frames, _ground, _shapes
from taut._errors import InvalidInput
from taut._executors import Lease, config
from taut._libraries import HOST, Array
from taut._located import located, queries_for
from taut._operands import Operand, delivered, points_from
from taut._point_set import PointSet
from taut._queries import Measures, measures_of, places_of, require_narrow
from taut._result import Result, with_system
from taut._runs import Exact, Run, joined
from taut._systems import System


class Hull(Result):
    """The exact convex hull of 2D or 3D points, as `convex_hull` gives it.

    Its vertices are the strictly extreme points. Areas, lengths and volumes are within a few ulps
    of exact, and infinite if too large for a float.
    """

    @property
    def dimension(self) -> int:
        """-1 for no points, 0 for one distinct point, 1 for a segment, 2 a polygon, 3 a solid."""
        return int(self._parts["dimension"])

    @property
    def area(self) -> float:
        """The polygon's; in 3D, the surface's, where a flat hull counts once."""
        return float(self._parts["area"])

    @property
    def perimeter(self) -> float:
        """In 2D. It goes all the way round, so a segment's is twice its length."""
        self._require_space("perimeter", 2)
        return float(self._parts["perimeter"])

    @property
    def volume(self) -> float:
        """In 3D."""
        self._require_space("volume", 3)
        return float(self._parts["volume"])

    @property
    def triangles(self) -> Array:
        """In 3D: three rows of the input each, counter-clockwise as seen from outside."""
        return self._array("triangles", 3)

    @property
    def neighbours(self) -> Array:
        """In 3D: at [t, k], the triangle across the edge opposite `triangles[t, k]`, or else -1."""
        return self._array("neighbours", 3)

    @property
    def facet_offsets(self) -> Array:
        """In 3D: facet f is the polygon `facet_indices[facet_offsets[f]:facet_offsets[f + 1]]`."""
        return self._array("facet_offsets", 3)

    @property
    def facet_indices(self) -> Array:
        """In 3D: the rows of each facet's vertices in turn. No two facets lie in one plane."""
        return self._array("facet_indices", 3)

    @property
    def planes(self) -> Array:
        """In 3D: each facet's (a, b, c, d): ax + by + cz + d = 0, with a unit outward normal."""
        return self._array("planes", 3)

    def locate(self, queries: Any) -> Any:
        """For each query, exactly: 1 inside the hull, 0 on its boundary, -1 outside.

        One point gives an int. A hull of lower dimension than its space is all boundary. In 3D
        each call builds a search structure, so give it many queries at once.
        """
        asked = queries_for(self._system, queries)
        if "charts" in self._parts:
            return _ground.places_on_ground(self._parts["charts"], self._vertices(), asked, None)
        return places_of(self._vertices(), asked, None)

    def measure(self) -> Measures:
        """In 2D: the centroid, diameter, width and smallest rectangle."""
        if self._space != 2:
            raise InvalidInput("measure is for 2D hulls; a 3D hull has area and volume")
        host = self.to_host()
        require_narrow("measure", vertices := host._vertices())
        rows = np.ascontiguousarray(host._parts["indices"])
        offsets = np.array([0, len(rows)], np.int64)
        with config(backend="cpu"):
            exact = host._parts.get("exact", vertices.array)
            found = (
                _ground.measures(host._parts)
                if "charts" in host._parts
                else measures_of(exact, offsets, rows, None, np.asarray)
            )
        own = {
            name: column[0].item() if column.ndim == 1 else delivered(column[0].copy(), self._place)
            for name, column in vars(found).items()
        }
        return Measures(**own | {"area": self.area, "perimeter": self.perimeter})

    def mesh(self) -> tuple[NDArray[Any], NDArray[np.int64]]:
        """In 3D: `coordinates`, and the triangles as places in them, both as NumPy arrays."""
        if self._space != 3:
            raise InvalidInput("mesh is for 3D hulls; a 2D hull's coordinates are its ring")
        host = self.to_host()
        return host.coordinates.copy(), host.indices.searchsorted(host.triangles)

    def enclose(self, max_vertices: int) -> "Hull":
        """In 3D: a small polytope of at most that many vertices, proved to contain this one.

        It always succeeds for 8 or more. Its vertices are its own, and its arrays are NumPy's.
        """
        if self._space != 3:
            raise InvalidInput("enclose is for 3D hulls; in 2D, measure gives a rectangle")
        budget = min(max(operator.index(max_vertices), 0), 2**62)
        vertices = self.to_host()._vertices()
        if "charts" in self._parts:
            vertices = _ground.charted(self._parts["charts"], vertices, _ground.ONE_GROUP)
        with config(backend="cpu"):
            with Lease(None) as executor:
                given = (
                    _outer_corners(vertices.array)
                    if vertices.is_wide
                    else vertices.handed(executor, HOST)
                )
                outer = executor.enclose(given, min(budget, max(len(vertices.array), 8)))
            return hull_in(self._system, points_from(outer))

    def to_shapely(self) -> Any:
        """As a geometry of Shapely; see `__geo_interface__`."""
        return importlib.import_module("shapely.geometry").shape(self.__geo_interface__)

    def to_pandas(self) -> Any:
        """Its measures, as a data frame of one row."""
        sizes = {"dimension": self.dimension, "vertices": self.indices.shape[0]}
        if self._space == 2:
            sizes |= _frames.measure_columns(self.to_host().measure())
        else:
            sizes |= {"area": self.area, "volume": self.volume}
        return _frames.data_frame({"points": self.count} | sizes | self._parts.get("stats", {}))

    def to_geopandas(self) -> Any:
        """The same with its shape, or in 3D its outline, and the coordinate system."""
        flat = self.to_host()
        if self._space == 3:
            flat = hull_in(self._system, points_from(_ground.doubles(flat.coordinates)[:, :2]))
        return _frames.geo_frame(self.to_pandas(), np.array([flat.to_shapely()]), self.crs)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """As GeoJSON: a Polygon, LineString or Point; in 3D, the facets as a MultiPolygon."""
        host = self.to_host()
        if self._space == 2 and (drawn := _ground.drawn_parts(host._parts)):
            return _shapes.geometry_in_parts(drawn[0], self.dimension == 2)
        if self._space == 2:
            return _shapes.geometry_of(host.coordinates)
        places = host.indices.searchsorted(host.facet_indices)
        facets = [places[begin:end] for begin, end in pairwise(host.facet_offsets)]
        return _shapes.geometry_of(host.coordinates, facets)

    def _repr_svg_(self) -> str | None:
        return _shapes.picture(
            self._on_host("coordinates"), self._on_host("indices"), self.count, self._system
        )

    def __repr__(self) -> str:
        size = f"area {self.area:.6g}" if self._space == 2 else f"volume {self.volume:.6g}"
        return (
            f"<taut.Hull of {self.count} {self._space}D points: dimension {self.dimension}, "
            f"{self.indices.shape[0]} vertices, {size}>"
        )


def convex_hull(points: Any, *, crs: Any = None, planar: bool = False) -> Hull:
    """The exact convex hull of points of the shape (n, 2) or (n, 3).

    Repeated, collinear, flat and empty input is ordinary. NaN and infinity raise InvalidInput.

    Geometries give their positions. Points are places on the ground if their coordinate system is
    geographic, or if their columns are named as longitude and latitude. `crs` names the system of
    points that have none, and `planar` takes any as plain numbers.
    """
    given = located(points, crs, planar)
    if given.system is None:
        return _planar_hull(given.points)
    if given.on_ground or given.system.height_unit != 1:
        return hull_in(given.system, points_from(given.points))
    hull = _planar_hull(given.points)
    return Hull(with_system(hull._parts, given.system), hull._space, hull.count, hull._place)


def hull_in(system: System | None, points: Operand, charts: Any = None) -> Hull:
    """Of points on the host. Geographic ones may have a known chart."""
    count, space = points.array.shape
    if system is None or not system.geographic:
        parts = _ground.in_one_unit(hull_of(points)._parts, system, points)
        return Hull(with_system(parts, system), space, count)
    grouping = _ground.Grouping(charts=charts)
    parts = _ground.hull_parts(points, system, grouping, lambda moved, _: hull_of(moved)._parts)
    return Hull(parts, space, count)


def _planar_hull(points: Any) -> Hull:
    if isinstance(points, PointSet) and len(points._runs) > 1:
        # Runs meet in wide integers, which only their vertices are worth.
        kept = [(at, run, convex_hull(run.stored).indices) for at, run in points._placed_runs()]
        rows = np.concatenate([at + own for at, _, own in kept])
        return hull_among(joined(run[own] for _, run, own in kept), rows, len(points))
    return hull_of(points_from(points))


def hull_of(points: Operand) -> Hull:
    count, space = points.array.shape
    if points.is_wide:
        return Hull(_wide_parts(points.array), space, count)
    with Lease(points.place.device) as executor:
        parts = executor.hull(points.handed(executor, points.place))
    return Hull(parts, space, count, points.place)


def hull_among(
    points: Exact, rows: NDArray[Any], count: int, system: System | None = None, charts: Any = None
) -> Hull:
    """The hull of `count` points, of which only these can be vertices. Their rows are distinct."""
    order = np.argsort(rows, kind="stable")
    hull = hull_in(system, points_from(points[order]), charts)
    return Hull(_renamed(hull._parts, rows[order]), points.shape[1], count)


def _outer_corners(points: NDArray[Any]) -> NDArray[np.float64]:
    """Of a box round each of some points in Python's numbers."""
    near = _exact.nearest(points)
    corners = [np.nextafter(near, signs) for signs in product((-np.inf, np.inf), repeat=3)]
    if not np.isfinite(corners).all():
        raise InvalidInput(
            "enclose: the polytope has doubles, and the hull reaches the largest of them"
        )
    return np.concatenate(corners)


def _renamed(parts: dict[str, Any], rows: NDArray[Any]) -> dict[str, Any]:
    names = ("indices", "triangles", "facet_indices")
    return {name: rows[part] if name in names else part for name, part in parts.items()}


def _wide_parts(points: NDArray[Any]) -> dict[str, Any]:
    (limbs,), scale = _exact.as_limbs([points])
    # The library's unit is exact for decimals and floats, and else too small by less than half.
    tens = 0
    while scale % 5 == 0:
        scale, tens = scale // 5, tens + 1
    twos = (scale - 1).bit_length()
    with config(backend="cpu"), Lease(None) as executor:
        parts = executor.hull(Run(limbs, twos=tens - twos, tens=-tens).fields)
    del parts["exact"]
    if len(parts["indices"]) < len(points):
        # The scale, and so the measures' last bits, must depend on the vertices alone.
        rows = np.sort(parts["indices"])
        return _renamed(convex_hull(points[rows])._parts, rows)

    parts["coordinates"] = points[parts["indices"]]
    for name, degree in (("perimeter", 1), ("area", 2), ("volume", 3)):
        if name in parts:
            parts[name] *= float(Fraction(2**twos, scale) ** degree)
    if "planes" in parts:
        with np.errstate(over="ignore"):
            parts["planes"][:, 3] *= float(Fraction(2**twos, scale))
    return parts
