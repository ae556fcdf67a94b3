"""The questions that one hull or many answer from their vertices."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from taut import _exact
from taut._errors import InvalidInput
from taut._executors import Lease, config
from taut._libraries import Array, Place
from taut._operands import Operand, delivered, in_one_type, meeting_place, operand, points_from


class Measures(NamedTuple):
    """The measures of a 2D hull; of many, arrays with a row for each.

    Which vertices and edges win is decided exactly. Each number is then within a few ulps of
    exact. With no points, the centroid and the rectangle are NaN and the rest is 0.
    """

    area: Any
    perimeter: Any
    centroid: Array
    """Of the area; of a segment, its midpoint."""
    diameter: Any
    diameter_pair: Array
    """The places, in `indices` and `coordinates`, of two vertices that are farthest apart."""
    width: Any
    """The least distance between two parallel lines that enclose the points."""
    rectangle: Array
    """The four corners, counter-clockwise, of the smallest rectangle. They enclose every point."""
    rectangle_area: Any


def measures_of(vertices: Any, offsets: Any, place: Place) -> Measures:
    """Takes the compiled calls' own arrays."""
    with Lease(place.device) as executor:
        found = executor.measure(vertices, offsets)
    numbers, integers = place.adopt(found["numbers"]), place.adopt(found["integers"])
    return Measures(
        area=numbers[:, 0],
        perimeter=numbers[:, 1],
        centroid=numbers[:, 2:4],
        diameter=numbers[:, 4],
        diameter_pair=integers[:, 5:7],
        width=numbers[:, 7],
        rectangle_area=numbers[:, 8],
        rectangle=numbers[:, 9:].reshape(numbers.shape[0], 4, 2),
    )


def places_of(vertices: Operand, values: Any, grouping: tuple[Operand, Operand] | None) -> Any:
    """`grouping` has the hulls' offsets, and each query's hull."""
    space = vertices.array.shape[1]
    asked = operand(values)
    alone = tuple(asked.array.shape) == (space,)
    queries = Operand(asked.array.reshape(1, space), asked.place) if alone else asked
    queries = Operand(points_from(queries.array, space, "queries").array, asked.place)
    place = meeting_place(queries.place, vertices.place, *(each.place for each in grouping or ()))

    pair: list[Operand] | None = [queries, vertices]
    if {_exact.type_name(queries.array), _exact.type_name(vertices.array)} & {"int64", "object"}:
        pair = in_one_type([queries, vertices])
    if pair is None:
        on_host = [each.on_host() for each in (vertices, queries, *(grouping or ()))]
        found = delivered(_wide_places(*on_host), place)
    else:
        with Lease(place.device) as executor:
            arrays = [each.handed(executor, place) for each in reversed(pair)]
            arrays += [each.handed(executor, place, contiguous=True) for each in grouping or ()]
            locate = executor.locate if grouping is None else executor.locate_in_groups
            found = place.adopt(locate(*arrays))
    return int(found[0]) if alone else found


def _wide_places(vertices: NDArray[Any], queries: NDArray[Any], *grouping: NDArray[Any]) -> Any:
    """Only the 3D search takes wide integers, so a polygon becomes a prism."""
    if vertices.shape[1] == 2:
        heights = np.tile([-1, 1], len(vertices)).astype(object)
        vertices = np.column_stack([vertices.repeat(2, axis=0).astype(object), heights])
        queries = np.column_stack([queries.astype(object), np.zeros(len(queries), object)])
        grouping = (2 * grouping[0], grouping[1]) if grouping else ()
    (corners, asked), _ = _exact.as_limbs([_exact.rationals(vertices), _exact.rationals(queries)])
    with config(backend="cpu"), Lease(None) as executor:
        if not grouping:
            return executor.locate(corners, asked)
        offsets, groups = (np.ascontiguousarray(each, np.int64) for each in grouping)
        return executor.locate_in_groups(corners, asked, offsets, groups)


def require_narrow(call: str, points: Operand) -> None:
    if points.is_wide:
        raise InvalidInput(
            f"{call} takes coordinates that float64 or int64 holds, and neither holds all these"
        )
