"""A call's points with their coordinate system, from whatever holds them."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from taut import _exact, _ground, _native
from taut._errors import FileError, InvalidInput
from taut._geometries import positions_of, require_every_point
from taut._labels import label_array
from taut._libraries import HOST
from taut._operands import Operand, operand
from taut._point_set import PointSet
from taut._systems import System, checked, common_system, implied_system, system_from
from taut._tables import (
    aligned,
    column_names,
    longitude_first,
    meanings,
    require_coordinates,
    selected,
    x_first,
)


class Located(NamedTuple):
    points: Any
    system: System | None = None
    labels: Any = None
    offsets: Any = None
    columns: Sequence[Hashable] = ()
    """The names of x, y and perhaps z."""

    @property
    def on_ground(self) -> bool:
        return self.system is not None and self.system.geographic


def located(
    points: Any,
    crs: Any = None,
    planar: bool = False,
    labels: Any = None,
    offsets: Any = None,
    by_geometry: bool = False,
) -> Located:
    """Labels and offsets of geometries become those of their positions. With neither, and
    `by_geometry`, each geometry is a group."""
    if type(points) is np.ndarray and crs is None and points.dtype != object:
        return Located(points, None, labels, offsets)
    system, columns = _system_of(points), axis_names(points)
    if by_geometry and isinstance(points, (list, tuple)) and points and hasattr(points[0], "iloc"):
        columns = located(points[0], crs, planar).columns
        parts = [located(in_order_of(columns, part), crs, planar) for part in points]
        for number, part in enumerate(parts):
            system = common_system(system, part.system, ("an earlier group", f"group {number}"), 2)
        points = [
            part.points.array if isinstance(part.points, Operand) else part.points for part in parts
        ]
        whole = Located(points, system, labels, offsets, columns)
        return _checked(whole) if system else whole
    if (found := positions_of(points)) is not None:
        if isinstance(labels, str) or _are_columns(labels, points):
            labels = points[labels]
        ends = _exact.offsets_of(found.counts)
        if labels is not None:
            labels = _repeated(aligned(labels, points), found.counts)
        elif offsets is not None or by_geometry:
            offsets = ends if offsets is None else _positions_at(offsets, ends)
        if offsets is None:
            require_every_point(found)
        points, system = found.points, None if found.crs is None else system_from(found.crs)
        columns = ("x", "y")
    elif not isinstance(points, PointSet):
        degrees = [] if planar else longitude_first(columns)
        if order := degrees or ([] if crs is None else x_first(columns)):
            require_coordinates(points)
            labels, columns = aligned(labels, points), [columns[place] for place in order]
            points = _exact.exact_array(points)[:, order]
        system = implied_system() if degrees else system
    if crs is not None:
        system = _with_stated(system, system_from(crs))
    if system is not None and not columns:
        columns = ("x", "y")
    if system is not None and planar:
        system = system._replace(geographic=False)
    if system is not None and system.geographic:
        return _checked(Located(points, system, labels, offsets, columns))
    return Located(points, system, labels, offsets, columns)


def _system_of(points: Any) -> System | None:
    if isinstance(points, PointSet):
        return points._system
    if type(points).__module__.startswith("laspy.") and hasattr(points, "header"):
        with suppress(ImportError):  # laspy reads it with pyproj.
            crs = points.header.parse_crs()
            return None if crs is None else system_from(crs)
    return None


def queries_for(system: System | None, queries: Any, what: str = "queries") -> Any:
    """They may name no system, or the one that the points have."""
    is_plain = system is None or (not system.geographic and system.unit in ("", "degree"))
    asked = located(queries, planar=is_plain)
    try:
        common_system(system, asked.system, ("the points", f"the {what}"), 2)
    except FileError:
        raise InvalidInput(
            f"the {what} are in {asked.system and asked.system.name}, but the points in "
            f"{system and system.name}"
        ) from None
    is_alone = hasattr(queries, "geom_type") and not hasattr(queries, "crs")
    return asked.points[0] if is_alone and queries.geom_type == "Point" else asked.points


def _has_shapes(points: Any) -> bool:
    if (
        isinstance(points, (list, tuple, np.ndarray))
        and getattr(points, "ndim", 1) == 1
        and len(points)
    ):
        points = points[0]
    return hasattr(points, "geom_type")


def axis_names(points: Any) -> Sequence[Hashable]:
    if _has_shapes(points):
        return ("x", "y")
    return points.columns if isinstance(points, PointSet) else column_names(points)


def in_order_of(names: Sequence[Hashable], queries: Any) -> Any:
    """A table whose columns mean what these names do goes by them, whatever their order."""
    own = list(axis_names(queries)) if names else []
    if len(own) not in (2, 3) or own == list(names):
        return queries
    have, wanted = meanings(own), meanings(names)
    if tuple(names) == ("x", "y"):  # All that is known of an array's.
        wanted += [meaning for meaning in have if meaning not in wanted]
    if have == wanted or set(have) != set(wanted) or len(set(have)) != len(have):
        return queries
    if isinstance(queries, PointSet) or _has_shapes(queries):
        raise InvalidInput(
            f"the points have the columns {list(names)}, but what meets them {own}: give both one order"
        )
    return selected(queries, [own[have.index(meaning)] for meaning in wanted])


def without_field(table: Any, field: Any) -> Any:
    """A table of coordinates, less the column that `field` may name."""
    names = [] if isinstance(table, PointSet) else column_names(table)
    if not isinstance(field, str) or field not in names or len(names) < 3:
        return table
    if positions_of(table) is not None:
        return table
    return selected(table, [name for name in names if name != field])


def field_of(table: Any, values: Any) -> Any:
    """Values in the order of the table's rows. A name is that of one of its fields."""
    if isinstance(values, str):
        is_read = isinstance(table, PointSet)
        names = list(table.fields) if is_read else column_names(table)
        if values not in names and (is_read or names):
            remedy = ": read_points takes it with fields=" if is_read else ""
            raise InvalidInput(f"the points have no field {values!r}{remedy}")
        values = (table.fields if is_read else table)[values]
    return aligned(values, table)


def weights_for(table: Any, found: Located, weights: Any) -> Operand | None:
    """As doubles."""
    if weights is None:
        return None
    if found.on_ground:
        raise InvalidInput(
            "weights are squared lengths, which degrees are not: project the points, or give planar=True"
        )
    given = operand(field_of(table, weights), are_points=False)
    if len(given.array.shape) != 1:
        raise InvalidInput(
            f"the weights must have one dimension, not the shape {tuple(given.array.shape)}"
        )
    if given.is_wide or "int64" in _exact.type_name(given.array):
        _exact.whole_doubles(given.on_host(), "the weights")
    return given.as_type("float64")


def _are_columns(labels: Any, table: Any) -> bool:
    names = column_names(table)
    return (
        isinstance(labels, list)
        and 0 < len(labels) < len(names)
        and all(isinstance(label, str) and label in names for label in labels)
    )


def _repeated(labels: Any, counts: Any) -> Any:
    listed = label_array(labels)
    if len(listed) != len(counts):
        raise InvalidInput(f"there are {len(counts)} geometries, but {len(listed)} labels")
    return listed.repeat(counts)


def _positions_at(offsets: Any, ends: Any) -> Any:
    rows = np.asarray(offsets)
    if rows.min(initial=0) < 0 or rows.max(initial=0) >= len(ends):
        raise InvalidInput(f"the offsets must go from 0 to the {len(ends) - 1} geometries")
    return ends[rows]


def _with_stated(own: System | None, stated: System) -> System:
    if own is None or own.is_implied:
        return stated
    try:
        _native.require_one_system(own, "", stated, "", 2)
    except FileError:
        raise InvalidInput(f"crs= is for points with none, and these are in {own.name}") from None
    return own


def _checked(given: Located) -> Located:
    """Places are worked out on the host."""
    if isinstance(given.points, (list, tuple)) and any(np.ndim(p) == 2 for p in given.points):
        parts = [part for part in map(np.asarray, given.points) if part.size]
        numbers = _ground.doubles(np.concatenate(parts or [np.empty((0, 2))]))
        return given._replace(system=checked(given.system, numbers))
    points = operand(given.points)
    numbers = _ground.doubles(points)
    if numbers.ndim < 2 or numbers.shape[-1] not in (2, 3):
        return given
    system = checked(given.system, numbers.reshape(-1, numbers.shape[-1]))
    if isinstance(given.points, PointSet):
        return given._replace(system=system)
    return given._replace(points=Operand(points.on_host(), HOST, points.exact), system=system)
