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
from taut._executors import Lease, config
from taut._libraries import Array
from taut._operands import Operand, delivered, in_one_type, meeting_place, operand, points_from
from taut._point_set import exact_rows, is_rounded


@dataclass(frozen=True, kw_only=True, eq=False)
class Measures:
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
    """The rows in the input of two points that are farthest apart. The lowest pair wins a tie."""
    width: Any
    """The least distance between two parallel lines that enclose the points."""
    min_rectangle: Array
    """The four corners, counter-clockwise, of the smallest rectangle. They enclose every point."""
    min_rectangle_area: Any


def measures_of(
    vertices: Any, offsets: Any, rows: Any, device: int | None, show: Callable[[Any], Array]
) -> Measures:
    """Takes the compiled calls' own arrays, and `show` makes a library's of such a one."""
    with Lease(device) as executor:
        found = executor.measure(vertices, offsets, rows)
    numbers, integers = show(found["numbers"]), show(found["integers"])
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
    queries = Operand(points_from(queries.array, space, "queries").array, asked.place)
    place = meeting_place(queries.place, vertices.place, *(each.place for each in grouping or ()))

    pair: list[Operand] | None = [queries, vertices]
    if {_exact.type_name(queries.array), _exact.type_name(vertices.array)} & {"int64", "object"}:
        pair = in_one_type([queries, vertices])
    if grouping is None and is_rounded(values):
        found = _filtered_places(vertices.on_host(), queries.array, lambda k: exact_rows(values, k))
        found = delivered(found, place)
    elif pair is None:
        corners, points, *groups = (e.on_host() for e in (vertices, queries, *(grouping or ())))
        if groups:
            found = delivered(_wide_places(corners, points, *groups), place)
        else:
            found = delivered(_filtered_places(corners, points, points.__getitem__), place)
    else:
        with Lease(place.device) as executor:
            arrays = [each.handed(executor, place) for each in reversed(pair)]
            arrays += [each.handed(executor, place, contiguous=True) for each in grouping or ()]
            locate = executor.locate if grouping is None else executor.locate_in_groups
            found = place.adopt(locate(*arrays))
    return int(found[0]) if alone else found


def _filtered_places(
    vertices: NDArray[Any], queries: NDArray[Any], exactly: Callable[[NDArray[Any]], NDArray[Any]]
) -> NDArray[np.int8]:
    """Decides on the nearest doubles all that lie further from the boundary than any rounding moves
    a vertex or a query. exactly(rows) gives the others' coordinates."""
    rounded, asked = _exact.nearest(vertices), _exact.nearest(queries)
    if queries.dtype == object:
        asked = asked.clip(-1e308, 1e308)
    places = np.zeros(len(asked), np.int8)
    if (size := np.abs(rounded).max(initial=0)) < 1e290:
        steps = 8 * np.spacing(size) * np.array([*product((-1, 1), repeat=asked.shape[1])])
        with Lease(None) as executor:

            def beside(corners: NDArray[Any]) -> Callable[[NDArray[Any]], Any]:
                return partial(executor.locate, executor.hull(corners)["coordinates"])

            places[beside(np.concatenate(steps[:, None] + rounded))(asked) < 0] = -1
            inner = beside(rounded)
            places[np.logical_and.reduce([inner(asked + step) > 0 for step in steps])] = 1
    if len(close := np.flatnonzero(places == 0)):
        places[close] = _wide_places(vertices, exactly(close))
    return places


def _wide_places(vertices: NDArray[Any], queries: NDArray[Any], *grouping: NDArray[Any]) -> Any:
    """Only the 3D search takes wide integers, so a polygon becomes a prism."""
    if vertices.shape[1] == 2:
        heights = np.tile([-1, 1], len(vertices)).astype(object)
        vertices = np.column_stack([vertices.repeat(2, axis=0).astype(object), heights])
        queries = np.column_stack([queries.astype(object), np.zeros(len(queries), object)])
        grouping = (2 * grouping[0], grouping[1]) if grouping else ()
    (corners, asked), _ = _exact.as_limbs([_exact.rationals(vertices), _exact.rationals(queries)])
    if (bits := 64 * asked.shape[2]) > 2048:
        raise InvalidInput(f"locate: coordinates may have 2048 bits, and these need {bits}")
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
