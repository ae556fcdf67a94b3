"""Hulls of longitudes and latitudes. Each group has a chart, a plane in which its hull is taken.

Groups are given by each point's number among them, or by an empty array for one.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from taut import _exact, _native
from taut._errors import InvalidInput
from taut._executors import Lease
from taut._libraries import HOST
from taut._operands import Operand, operand, points_from
from taut._queries import Measures, measures_from, places_of
from taut._runs import Run, run_of
from taut._systems import System

ONE_GROUP = np.empty(0, np.int64)
_HEMISPHERE = 1  # A chart's kind, which is its first number.


def doubles(points: Operand | NDArray[Any]) -> NDArray[np.float64]:
    array = points.on_host() if isinstance(points, Operand) else points
    return np.ascontiguousarray(_exact.nearest(array))


def finite_queries(queries: Operand) -> NDArray[np.float64]:
    found = doubles(queries)
    if not (finite := np.isfinite(found).all(axis=1)).all():
        row = int(finite.argmin())
        raise InvalidInput(f"query {row} has a coordinate that is NaN or infinite", row)
    return found


def _fields(points: Operand) -> Any:
    return (points.exact or run_of(points.on_host())).fields


def possible_vertices(points: Operand, numbers: NDArray[np.int64]) -> NDArray[np.int64]:
    with Lease(HOST, "cpu") as executor:
        return np.asarray(executor.possible_vertices(_fields(points), numbers))


def charts_of(
    points: Operand, numbers: NDArray[np.int64], groups: int, may_project: bool = True
) -> NDArray[np.float64]:
    with Lease(HOST, "cpu") as executor:
        return np.asarray(executor.charts(_fields(points), numbers, groups, may_project))


def charted(charts: NDArray[np.float64], points: Operand, numbers: NDArray[np.int64]) -> Operand:
    with Lease(HOST, "cpu") as executor:
        moved = Run(*executor.charted(charts, _fields(points), numbers))
    return operand(moved) if moved.is_scaled else Operand(moved.numbers(), HOST)


class Grouping(NamedTuple):
    numbers: NDArray[np.int64] = ONE_GROUP
    groups: int = 1
    charts: NDArray[np.float64] | None = None
    """Found from the points, unless they are known."""


def hull_parts(
    points: Operand,
    system: System,
    grouping: Grouping,
    planar_parts: Callable[[Operand, NDArray[np.int64]], dict[str, Any]],
) -> dict[str, Any]:
    """`planar_parts` gets some of the points in their charts, and their groups' numbers."""
    rows = possible_vertices(points, grouping.numbers)
    kept = points.take(rows)
    numbers = grouping.numbers[rows] if len(grouping.numbers) else ONE_GROUP
    charts = grouping.charts
    if charts is None:
        charts = charts_of(kept, numbers, grouping.groups)
    if kept.array.shape[1] == 3 and (polar := np.flatnonzero(charts[:, 0] == _HEMISPHERE)).size:
        which = f" of group {polar[0]}" if grouping.groups > 1 else ""
        raise InvalidInput(
            f"the points{which} surround a pole, which no 3D hull of degrees covers: put them on a "
            "polar map, take x and y for their outline, or give planar=True for plain numbers"
        )
    parts = planar_parts(charted(charts, kept, numbers), numbers)
    vertices = kept.take(parts["indices"])
    parts.pop("exact", None)
    parts |= {"coordinates": vertices.array, "charts": charts, "system": tuple(system)}
    if vertices.exact is not None:
        parts["exact"] = vertices.exact.fields
    sizes = _sizes(parts, system, doubles(kept))
    for name, column in zip(("area", "perimeter" if kept.array.shape[1] == 2 else "volume"), sizes):
        parts[name] = column.copy() if "offsets" in parts else float(column[0])
    renamed = ("indices", "triangles", "facet_indices")
    return parts | {name: rows[parts[name]] for name in renamed if name in parts}


def _ring_offsets(parts: dict[str, Any]) -> NDArray[np.int64]:
    return np.ascontiguousarray(parts.get("offsets", [0, len(parts["indices"])]), np.int64)


def _sizes(parts: dict[str, Any], system: System, points: NDArray[np.float64]) -> NDArray[Any]:
    if points.shape[1] == 2:
        rings = doubles(parts["coordinates"]), _ring_offsets(parts)
        return np.asarray(_native.ground_measures(system, parts["charts"], *rings, False)).T
    offsets = np.array(parts.get("triangle_offsets", [0, len(parts["triangles"])]), np.int64)
    dimensions = np.atleast_1d(parts["dimension"]).astype(np.int64)
    solids = parts["triangles"], offsets, dimensions
    return np.asarray(_native.ground_solids(system, parts["charts"], points, *solids)).T


def in_one_unit(parts: dict[str, Any], system: System | None, points: Operand) -> dict[str, Any]:
    """Solids measured anew, if a map's heights have another unit than its x and y."""
    if (
        system is None
        or system.height_unit == 1
        or system.unit == "degree"
        or "volume" not in parts
    ):
        return parts
    charts = np.zeros((np.size(parts["dimension"]), 4))
    sizes = _sizes(parts | {"charts": charts}, system, doubles(points))
    columns = (column.copy() if "offsets" in parts else float(column[0]) for column in sizes)
    return parts | dict(zip(("area", "volume"), columns))


def measures(parts: dict[str, Any]) -> Measures:
    offsets = _ring_offsets(parts)
    rings = doubles(parts["coordinates"]), offsets
    numbers = _native.ground_measures(parts["system"], parts["charts"], *rings, True)
    integers, filled = numbers.view(np.int64), np.diff(offsets) > 0
    ends = integers[filled, 5:7] + offsets[:-1][filled, None]
    integers[filled, 5:7] = np.sort(parts["indices"][ends])
    return measures_from(numbers, integers)


def drawn_parts(parts: dict[str, Any]) -> dict[int, list[NDArray[np.float64]]]:
    """By each hull that its own vertices do not draw on a map, the rings or lines that do."""
    if "charts" not in parts:
        return {}
    return _native.parts_of(parts["charts"], doubles(parts["coordinates"]), _ring_offsets(parts))


def places_on_ground(
    charts: NDArray[np.float64], vertices: Operand, values: Any, grouping: Any
) -> Any:
    """As `places_of`, whose `grouping` has the hulls' offsets and each query's hull."""
    space, asked = vertices.array.shape[1], operand(values)
    alone = tuple(asked.array.shape) == (space,)
    queries = Operand(asked.on_host().reshape(-1, space) if alone else asked.on_host(), HOST)
    queries = points_from(queries, space, "queries")._replace(exact=asked.exact)
    finite_queries(queries)
    own = sought = ONE_GROUP
    if grouping is not None:
        own = np.repeat(np.arange(len(charts)), np.diff(grouping[0].array))
        sought = np.ascontiguousarray(grouping[1].on_host(), np.int64)
        if len(sought) != len(queries.array) or not ((sought >= 0) & (sought < len(charts))).all():
            raise InvalidInput(f"each query needs one of the {len(charts)} groups")
    found = places_of(charted(charts, vertices, own), charted(charts, queries, sought), grouping)
    if space == 2 and (
        on_edges := _native.edge_points(charts, doubles(vertices), own, doubles(queries), sought)
    ):
        found = found.copy()
        found[on_edges] = 0
    return int(found[0]) if alone else found
