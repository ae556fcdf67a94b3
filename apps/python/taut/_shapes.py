"""Hulls as GeoJSON, as Shapely's geometries and as pictures. All take arrays on the host."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from taut import _exact, _native


def geometry_of(vertices: NDArray[Any], facets: Sequence[NDArray[Any]] = ()) -> dict[str, Any]:
    """A point, a segment or a ring; or the facets, each given by its places among the vertices."""
    listed = _exact.nearest(vertices) if vertices.dtype == object else vertices
    corners = [tuple(point) for point in listed.tolist()]
    if facets:
        rings = [[[corners[k] for k in (*facet, facet[0])]] for facet in facets]
        return {"type": "MultiPolygon", "coordinates": rings}
    if len(corners) == 1:
        return {"type": "Point", "coordinates": corners[0]}
    if len(corners) == 2:
        return {"type": "LineString", "coordinates": corners}
    return {"type": "Polygon", "coordinates": [[*corners, corners[0]]] if corners else []}


def geometry_in_parts(parts: Sequence[NDArray[Any]], is_polygon: bool) -> dict[str, Any]:
    """Of closed rings, or of lines."""
    paths = [[tuple(point) for point in part.tolist()] for part in parts]
    each = [[path] for path in paths] if is_polygon else paths
    kind = "Polygon" if is_polygon else "LineString"
    if len(parts) == 1:
        return {"type": kind, "coordinates": each[0]}
    return {"type": f"Multi{kind}", "coordinates": each}


def shapely_array(
    vertices: NDArray[Any], offsets: NDArray[Any], drawn: dict[int, list[NDArray[Any]]]
) -> NDArray[np.object_]:
    """Those that are `drawn` have these parts in place of their vertices."""
    import shapely

    sizes = np.diff(offsets)
    corners = _exact.nearest(vertices)
    shapes = np.full(len(sizes), shapely.Polygon(), object)

    def corners_of(chosen: NDArray[np.bool_]) -> NDArray[np.float64]:
        return corners if chosen.all() else corners[chosen.repeat(sizes)]

    if (points := sizes == 1).any():
        shapes[points] = shapely.points(corners_of(points))
    if (segments := sizes == 2).any():
        shapes[segments] = shapely.linestrings(corners_of(segments).reshape(-1, 2, 2))
    if (polygons := sizes > 2).any():
        ends = np.cumsum(sizes[polygons])
        pairs = corners_of(polygons).view(np.complex128).ravel()  # As one item each, for speed.
        closed = np.insert(pairs, ends, pairs[ends - sizes[polygons]])
        rings = closed.view(np.float64).reshape(-1, 2)
        numbers = np.arange(len(ends) + 1)
        starts = np.concatenate([[0], ends]) + numbers
        shapes[polygons] = shapely.from_ragged_array(
            shapely.GeometryType.POLYGON, rings, (starts, numbers)
        )
    for place, parts in drawn.items():
        shapes[place] = shapely.geometry.shape(geometry_in_parts(parts, sizes[place] > 2))
    return shapes


def picture(
    vertices: NDArray[Any], rows: NDArray[Any], count: int, system: Any, names: Sequence[str] = ()
) -> str | None:
    """None where doubles do not reach. `names` has each vertex's group, if there are groups."""
    order = np.arange(len(rows)) if names else np.argsort(rows)
    corners = np.ascontiguousarray(_exact.nearest(vertices)[order])
    if not np.isfinite(corners).all():
        return None
    return _native.picture(
        corners, (order if names else rows[order]).tolist(), names, count, system
    )
