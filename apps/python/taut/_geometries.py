"""The positions of geometries: of GeoPandas, Shapely and GeoArrow. They are 2D."""

import json
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from taut._errors import InvalidInput


class Positions(NamedTuple):
    points: NDArray[np.float64]
    counts: NDArray[np.int64]
    """How many each geometry has."""
    crs: Any = None


def positions_of(values: Any) -> Positions | None:
    """None for anything that is no geometry, nor an array or a table of them."""
    if isinstance(values, np.ndarray) and values.dtype != object:
        return None
    if hasattr(values, "crs") and hasattr(values, "geom_type") and not hasattr(values, "dask"):
        return _of_shapes(np.asarray(getattr(values, "geometry", values)), values.crs)
    if hasattr(values, "geom_type") and not hasattr(values, "dask"):
        return _of_shapes(np.array([values], object), None)
    if isinstance(values, (list, tuple, np.ndarray)) or hasattr(values, "iloc"):
        items = values if getattr(values, "ndim", 1) == 1 else ()
        first = next((item for item in items if item is not None), None)
        is_shape = hasattr(first, "geom_type")
        return _of_shapes(np.fromiter(items, object, len(items)), None) if is_shape else None
    if type(values).__module__.startswith(("pyarrow", "geopandas", "geoarrow")):
        return _of_arrow(values)
    return None


def _of_shapes(shapes: NDArray[np.object_], crs: Any) -> Positions:
    import shapely

    counts = shapely.get_num_coordinates(shapes).astype(np.int64)
    return Positions(shapely.get_coordinates(shapes), counts, crs)


def _of_arrow(values: Any) -> Positions | None:
    import pyarrow

    if hasattr(values, "__arrow_c_array__") and not hasattr(values, "schema"):
        schema = SimpleNamespace(__arrow_c_schema__=lambda: values.__arrow_c_array__()[0])
        return _of_column(pyarrow.array(values), pyarrow.field(schema), {})
    if isinstance(values, pyarrow.ChunkedArray):
        return _of_column(values.combine_chunks(), None, {})
    if not hasattr(values, "__arrow_c_stream__"):
        return None
    table = pyarrow.table(values)
    geo = json.loads((table.schema.metadata or {}).get(b"geo", "{}"))
    for field in sorted(table.schema, key=lambda own: own.name != geo.get("primary_column")):
        described = geo.get("columns", {}).get(field.name)
        if described is not None or _extension_of(field.type, field) is not None:
            stated = {} if described is None else {"crs": "OGC:CRS84"} | described
            return _of_column(table[field.name].combine_chunks(), field, stated)
    return None


def _extension_of(kind: Any, field: Any) -> dict[str, Any] | None:
    """GeoArrow's metadata, from the type if Arrow knows it, and else from the field."""
    if getattr(kind, "extension_name", "").startswith("geoarrow."):
        return dict(json.loads(kind.__arrow_ext_serialize__() or "{}"))
    pairs = getattr(field, "metadata", None) or {}
    if pairs.get(b"ARROW:extension:name", b"").startswith(b"geoarrow."):
        return dict(json.loads(pairs.get(b"ARROW:extension:metadata") or "{}"))
    return None


def _of_column(column: Any, field: Any, stated: dict[str, Any]) -> Positions | None:
    from pyarrow import compute, types

    described = stated or _extension_of(column.type, field)
    crs = (described or {}).get("crs")
    crs = json.dumps(crs) if isinstance(crs, dict) else crs
    column = getattr(column, "storage", column)
    kind = column.type
    if types.is_binary(kind) or types.is_large_binary(kind):
        import shapely

        return _of_shapes(shapely.from_wkb(column.to_numpy(zero_copy_only=False)), crs)
    if described is None:
        return None
    rows, owners = len(column), np.arange(len(column))
    while types.is_list(column.type) or types.is_large_list(column.type):
        lengths = compute.list_value_length(column).fill_null(0).to_numpy()
        owners, column = owners.repeat(lengths), column.flatten()
    owners, column = owners[np.asarray(column.is_valid())], column.drop_null()
    if types.is_struct(column.type):
        points = np.column_stack([np.asarray(axis, np.float64) for axis in column.flatten()[:2]])
    elif types.is_fixed_size_list(column.type):
        points = np.asarray(column.flatten(), np.float64).reshape(-1, column.type.list_size)[:, :2]
    else:
        raise TypeError(f"Arrow's geometries must be WKB or coordinates, not {kind}")
    filled = ~np.isnan(points).all(axis=1)  # Or else it is the empty point.
    return Positions(points[filled], np.bincount(owners[filled], minlength=rows), crs)


def require_every_point(found: Positions) -> None:
    """Among points, a place is a row, so none may be missing."""
    if found.counts.max(initial=0) == 1 and not found.counts.all():
        row = int(found.counts.argmin())
        raise InvalidInput(f"the geometry of row {row} is missing or empty", row)
