"""Polygons with holes, from Shapely and back to it. All arrays lie on the host."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from taut import _native
from taut._errors import InvalidInput
from taut._exact import offsets_of

MAP_PARTS = ("map_points", "map_offsets", "map_polygons", "map_rings", "map_indices")
"""A map's points; its regions' polygons, the polygons' rings, and the rings' corners."""


def shapes_in(values: Any) -> NDArray[np.object_] | None:
    """None unless they are Shapely's geometries: one, a sequence, or a column of GeoPandas."""
    if hasattr(values, "geom_type"):
        is_column = hasattr(values, "crs")
        return np.asarray(getattr(values, "geometry", values)) if is_column else np.array([values])
    items = values if isinstance(values, (list, tuple)) or getattr(values, "ndim", 0) == 1 else ()
    if hasattr(next((item for item in items if item is not None), None), "geom_type"):
        return np.fromiter(items, object, len(items))
    return None


def rings_of(shapes: NDArray[np.object_], apart: bool = False) -> dict[str, NDArray[Any]]:
    """A polygon for each geometry, with all the rings of its parts; or `apart`, for each part."""
    import shapely

    parts, owners = shapes, np.arange(len(shapes))
    while (shapely.get_type_id(parts) > shapely.GeometryType.POLYGON).any():
        parts, places = shapely.get_parts(parts, return_index=True)
        owners = owners[places]
    others = (shapely.get_dimensions(parts) < 2) & (shapely.get_num_coordinates(parts) > 0)
    if others.any():
        row = int(owners[others.argmax()])
        raise InvalidInput(f"geometry {row} has points or lines, and only polygons will do", row)
    rings, places = shapely.get_rings(parts, return_index=True)
    return {
        "points": shapely.get_coordinates(rings),
        "rings": offsets_of(shapely.get_num_coordinates(rings)),
        "polygons": offsets_of(
            np.bincount(places) if apart else np.bincount(owners[places], minlength=len(shapes))
        ),
    }


def shapely_regions(parts: dict[str, Any]) -> NDArray[np.object_]:
    """A Polygon for each region of a map, which may be empty; or a MultiPolygon if it has several."""
    import shapely

    points, offsets, polygons, rings, indices = (parts[name] for name in MAP_PARTS)
    shapes = np.full(len(offsets) - 1, shapely.Polygon(), object)
    if len(indices):
        closed = points[np.insert(indices, rings[1:], indices[rings[:-1]])]
        each = shapely.from_ragged_array(
            shapely.GeometryType.POLYGON, closed, (rings + np.arange(len(rings)), polygons)
        )
        counts = np.diff(offsets)
        shapes[counts == 1] = each[offsets[:-1][counts == 1]]
        owners = np.arange(len(counts)).repeat(counts)
        if (several := counts[owners] > 1).any():
            shapely.multipolygons(each[several], indices=owners[several], out=shapes)
    return shapes


def picture(parts: dict[str, Any], count: int, system: Any) -> str | None:
    """None where doubles do not reach."""
    if not np.isfinite(parts["map_points"]).all():
        return None
    return _native.region_picture({name: parts[name] for name in MAP_PARTS}, count, system)
