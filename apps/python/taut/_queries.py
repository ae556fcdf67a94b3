"""The questions that one hull or many answer from their vertices."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from taut import _exact
from taut._errors import InvalidInput
from taut._executors import Lease
from taut._libraries import HOST, Array, Place
from taut._operands import (
    Operand,
    delivered,
    in_one_type,
    meeting_place,
    on_host_together,
    operand,
    points_from,
)


@dataclass(frozen=True, kw_only=True, eq=False)
class Measures:
    """The measures of a 2D hull; of many, arrays with a row for each.

    Which vertices and edges win is decided exactly. Each number is then within a few ulps of
    exact. With no points, the centroid and the rectangle are NaN and the rest is 0.

    Geographic hulls are measured on the ground, in metres, and their positions stay in degrees.
    """

    area: Any
    perimeter: Any
    centroid: Array
    """Of the area; of a segment, its midpoint."""
    diameter: Any
    diameter_pair: Array
    """The rows in the input of two points that are farthest apart. The lowest pair wins a tie."""
    width: Any
    """The least distance between two parallel lines that enclose the points."""
    min_rectangle: Array
    """The four corners, counter-clockwise, of the smallest rectangle. They enclose every point."""
    min_rectangle_area: Any


@dataclass(frozen=True, kw_only=True, eq=False)
class SolidMeasures:
    """The measures of a 3D hull; of many, arrays with a row for each. With no points, the centres
    are NaN."""

    area: Any
    volume: Any
    centroid: Array
    """Of the volume; of a flat hull, its area; of a segment, its midpoint."""
    inertia: Array
    """3 by 3, about the centroid and at unit density."""
    principal_moments: Array
    """Ascending."""
    principal_axes: Array
    """A row for each moment. They are right-handed."""
    diameter: Any
    diameter_pair: Array
    """The rows in the input of two points that are farthest apart. The lowest pair wins a tie."""
    ball_centre: Array
    ball_radius: Any
    """Of the smallest ball. No point lies outside it, exactly."""
    box_centre: Array
    box_axes: Array
    """A row for each side. They are right-handed."""
    box_half_sides: Array
    """Of a small oriented box, the longest first. No point lies outside it, exactly."""
    box_volume: Any


@dataclass(frozen=True, eq=False)
class Ball:
    """The smallest circle or ball; of many hulls, a row for each. No point lies outside it."""

    centre: Array
    radius: Any


def measures_of(
    vertices: Any, offsets: Any, rows: Any, place: Place, show: Callable[[Any], Array]
) -> Any:
    """Takes the compiled calls' own arrays, and `show` makes a library's of such a one."""
    with Lease(place) as executor:
        found = executor.measure(vertices, offsets, rows)
    numbers, integers = show(found["numbers"]), show(found["integers"])
    return (_solid_measures_from if numbers.shape[1] == 49 else measures_from)(numbers, integers)


def _solid_measures_from(numbers: Array, integers: Array) -> SolidMeasures:
    count = numbers.shape[0]
    return SolidMeasures(
        area=numbers[:, 0],
        volume=numbers[:, 1],
        centroid=numbers[:, 2:5],
        inertia=numbers[:, 5:14].reshape(count, 3, 3),
        principal_moments=numbers[:, 14:17],
        principal_axes=numbers[:, 17:26].reshape(count, 3, 3),
        diameter=numbers[:, 26],
        diameter_pair=integers[:, 27:29],
        ball_centre=numbers[:, 29:32],
        ball_radius=numbers[:, 32],
        box_centre=numbers[:, 33:36],
        box_axes=numbers[:, 36:45].reshape(count, 3, 3),
        box_half_sides=numbers[:, 45:48],
        box_volume=numbers[:, 48],
    )


def measures_from(numbers: Array, integers: Array) -> Measures:
    """Of a row for each hull, seen as doubles and as integers."""
    return Measures(
        area=numbers[:, 0],
        perimeter=numbers[:, 1],
        centroid=numbers[:, 2:4],
        diameter=numbers[:, 4],
        diameter_pair=integers[:, 5:7],
        width=numbers[:, 7],
        min_rectangle_area=numbers[:, 8],
        min_rectangle=numbers[:, 9:].reshape(numbers.shape[0], 4, 2),
    )


def places_of(vertices: Operand, values: Any, grouping: tuple[Operand, Operand] | None) -> Any:
    """`grouping` has the hulls' offsets, and each query's hull."""
    space = vertices.array.shape[1]
    asked = operand(values)
    alone = tuple(asked.array.shape) == (space,)
    queries = Operand(asked.array.reshape(1, space), asked.place) if alone else asked
    queries = points_from(queries, space, "queries")
    place = meeting_place(queries.place, vertices.place, *(each.place for each in grouping or ()))
    pair: list[Operand] | None = [queries, vertices]
    types = {_exact.type_name(queries.array), _exact.type_name(vertices.array)}
    if types & {"int64", "object"} or queries.exact is not None or vertices.exact is not None:
        pair = in_one_type([queries, vertices])

    if pair is None and grouping is None:
        found = delivered(_filtered_places(vertices, queries), place)
    elif pair is None:
        groups = tuple(np.ascontiguousarray(each.on_host(), np.int64) for each in grouping or ())
        found = delivered(_exact_places(vertices, queries, groups), place)
    else:
        with Lease(place) as executor:
            arrays = [each.handed(executor, place) for each in reversed(pair)]
            groups = tuple(each.handed(executor, place, contiguous=True) for each in grouping or ())
            found = place.adopt(executor.locate(arrays[0], arrays[1], groups or None))
    return int(found[0]) if alone else found


def _filtered_places(vertices: Operand, queries: Operand) -> NDArray[np.int8]:
    """Decides on the nearest doubles all that lie further from the boundary than any rounding moves
    a vertex or a query."""
    rounded, asked = _exact.nearest(vertices.on_host()), _exact.nearest(queries.on_host())
    if queries.is_wide:
        asked = asked.clip(-1e308, 1e308)
    places = np.zeros(len(asked), np.int8)
    if (size := np.abs(rounded).max(initial=0)) < 1e290:
        steps = 8 * np.spacing(size) * np.array([*product((-1, 1), repeat=asked.shape[1])])
        with Lease(HOST) as executor:

            def beside(corners: NDArray[Any]) -> Callable[[NDArray[Any]], Any]:
                return partial(executor.locate, executor.hull(corners)["coordinates"])

            places[beside(np.concatenate(steps[:, None] + rounded))(asked) < 0] = -1
            inner = beside(rounded)
            places[np.logical_and.reduce([inner(asked + step) > 0 for step in steps])] = 1
    if len(close := np.flatnonzero(places == 0)):
        places[close] = _exact_places(vertices, queries.take(close), ())
    return places


def _exact_places(vertices: Operand, queries: Operand, grouping: tuple[Any, ...]) -> Any:
    with Lease(HOST, "cpu") as executor:
        own, asked = on_host_together([vertices, queries])
        return executor.locate(own, asked, grouping or None)


def require_narrow(call: str, points: Operand) -> None:
    if points.is_wide:
        raise InvalidInput(
            f"{call} takes coordinates that float64 or int64 holds, and neither holds all these"
        )
