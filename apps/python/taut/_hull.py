"""The hull of one set of points."""

import importlib
import operator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from taut import _exact, _frames, _ground, _shapes
from taut._errors import InvalidInput
from taut._executors import Lease, config
from taut._libraries import HOST, Array
from taut._located import located
from taut._operands import Operand, delivered, points_from
from taut._point_set import PointSet
from taut._queries import Ball, measures_of, places_of, require_narrow
from taut._result import Result, with_system
from taut._runs import Exact, Run, joined
from taut._systems import System


@dataclass(frozen=True, kw_only=True, eq=False)
class Structure:
    """How a 3D hull hangs together, as NumPy arrays. A vertex goes by its row in `coordinates`."""

    triangles: NDArray[np.int64]
    facet_vertices: NDArray[np.int64]
    """The hull's `facet_indices`, which `facet_offsets` cut up."""
    facet_neighbours: NDArray[np.int64]
    """The facet across the side from each of those to the next, or else -1."""
    edges: NDArray[np.int64]
    """The facets' sides, each once and from its lower vertex."""
    edge_facets: NDArray[np.int64]
    """To the left and the right of each, as seen from outside, or else -1."""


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

    @property
    def distance(self) -> float:
        """After `simplify`, its proved bound; otherwise 0."""
        return float(self._parts.get("distance", 0))

    def locate(self, queries: Any) -> Any:
        """For each query, exactly: 1 inside the hull, 0 on its boundary, -1 outside.

        One point gives an int. A hull of lower dimension than its space is all boundary. In 3D
        each call builds a search structure, so give it many queries at once.
        """
        asked = self._queries(queries)
        if "charts" in self._parts:
            return _ground.places_on_ground(self._parts["charts"], self._vertices(), asked, None)
        return places_of(self._vertices(), asked, None)

    def measure(self) -> Any:
        """In 2D, Measures: the centroid, diameter, width and smallest rectangle.

        In 3D, SolidMeasures: the centroid, inertia, diameter, smallest ball and an oriented box.
        """
        if self._space == 3:
            self._require_lengths("measure")
        host = self.to_host()
        require_narrow("measure", vertices := host._vertices())
        rows = np.ascontiguousarray(host._parts["indices"])
        offsets = np.array([0, len(rows)], np.int64)
        with config(backend="cpu"):
            exact = host._parts.get("exact", vertices.array)
            found = (
                _ground.measures(host._parts)
                if "charts" in host._parts
                else measures_of(exact, offsets, rows, HOST, np.asarray)
            )
        known = self._parts.keys() & {"area", "perimeter", "volume"}
        return type(found)(**self._first_row(found) | {key: getattr(self, key) for key in known})

    def min_ball(self) -> Ball:
        """The smallest circle or ball."""
        self._require_lengths("min_ball")
        host = self.to_host()
        require_narrow("min_ball", vertices := host._vertices())
        with Lease(HOST, "cpu") as executor:
            offsets = np.array([0, len(host.indices)], np.int64)
            found = executor.min_balls(host._parts.get("exact", vertices.array), offsets)
        return Ball(**self._first_row(Ball(found[:, : self._space], found[:, 3])))

    def _first_row(self, found: object) -> dict[str, Any]:
        return {
            name: column[0].item() if column.ndim == 1 else delivered(column[0].copy(), self._place)
            for name, column in vars(found).items()
        }

    def mesh(self) -> tuple[NDArray[Any], NDArray[np.int64]]:
        """In 3D: `coordinates`, and the triangles as places in them, both as NumPy arrays."""
        if self._space != 3:
            raise InvalidInput("mesh is for 3D hulls; a 2D hull's coordinates are its ring")
        host = self.to_host()
        return host.coordinates.copy(), host.indices.searchsorted(host.triangles)

    def structure(self) -> Structure:
        """In 3D: the edges and the facets' neighbours, by the hull's own vertices."""
        triangles = self.mesh()[1]
        names = ("indices", "facet_offsets", "facet_indices")
        arrays = [np.ascontiguousarray(self._on_host(name), np.int64) for name in names]
        with Lease(HOST, "cpu") as executor:
            return Structure(triangles=triangles, **executor.structure(self.dimension, *arrays))

    def enclose(
        self, max_vertices: int | None = None, *, max_faces: int | None = None, inside: bool = False
    ) -> "Hull":
        """In 3D: a collider. It is a small polytope within the budget, proved to contain this one,
        or with `inside` to lie within it.

        It always succeeds with 8 vertices and 6 faces. Its vertices are its own, and float32 holds
        them wherever that resolves the shape. Its facets are whole faces, flat to within their
        rounding. Its arrays are NumPy's.
        """
        host = self.to_host()
        return enclosures(host, np.array([0, len(host.indices)]), max_vertices, max_faces, inside)[
            0
        ]

    def simplify(self, tolerance: float) -> "Hull":
        """In 3D: the few faces that a person sees, on some of the vertices, with NumPy's arrays.

        No point of this hull is further from it than its `distance`, which is at most `tolerance`,
        and nor is any corner of a face from that face's plane.
        """
        if self._space != 3:
            raise InvalidInput("simplify is for 3D hulls")
        self._require_lengths("simplify")
        host = self.to_host()
        require_narrow("simplify", vertices := host._vertices())
        with Lease(HOST, "cpu") as executor:
            parts = executor.simplify(vertices.handed(executor, HOST), float(tolerance))
        return Hull(with_system(_renamed(parts, host.indices), self._system), 3, self.count)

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
    if given.system is not None and (given.on_ground or given.system.height_unit != 1):
        hull = hull_in(given.system, points_from(given.points))
    else:
        hull = _planar_hull(given.points)
        hull._parts = with_system(hull._parts, given.system)
    return hull._of_columns(given.columns)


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
    with Lease(points.place) as executor:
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


def enclosures(
    hulls: Result, offsets: NDArray[Any], vertices: int | None, faces: int | None, inside: bool
) -> list[Hull]:
    """`hulls` have their arrays on the host."""
    if hulls._space != 3:
        raise InvalidInput("enclose is for 3D hulls; in 2D, measure gives a rectangle")
    most = [
        2**64 - 1 if n is None else min(max(operator.index(n), 0), 2**62) for n in (vertices, faces)
    ]
    corners, system, sizes = hulls._vertices(), hulls._system, np.diff(offsets)
    if "charts" in hulls._parts:
        corners = _ground.charted(
            hulls._parts["charts"], corners, np.arange(len(sizes)).repeat(sizes)
        )
    if corners.is_wide and inside:
        require_narrow("enclose, inside,", corners)
    with config(backend="cpu"):
        with Lease(HOST) as executor:
            given = (
                _outer_corners(corners.array) if corners.is_wide else corners.handed(executor, HOST)
            )
            starts = np.array([0, len(given)] if corners.is_wide else offsets, np.int64)
            most[0] = min(most[0], max(sizes.max(initial=0), 8))
            found = executor.enclose(given, starts, most[0], most[1], inside)
        return [_in_system(parts, system) for parts in found]


def _in_system(parts: dict[str, Any], system: System | None) -> Hull:
    corners = points_from(parts["coordinates"])
    if system is not None and system.geographic:
        chart = _ground.charts_of(corners, _ground.ONE_GROUP, 1, may_project=False)
        return hull_in(system, corners, chart)
    return Hull(
        with_system(_ground.in_one_unit(parts, system, corners), system), 3, len(corners.array)
    )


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
    with Lease(HOST, "cpu") as executor:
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
