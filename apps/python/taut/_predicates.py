"""Exact geometric predicates.

Each argument is an array of points, one for each test, or a single point that takes part in all of
them. The answers are an int8 array; or an int, if every argument is a single point.
"""

from typing import Any

from taut import _exact
from taut._errors import InvalidInput
from taut._executors import Lease
from taut._libraries import HOST
from taut._operands import (
    Operand,
    delivered,
    in_one_type,
    integers_from,
    meeting_place,
    on_host_together,
    operand,
    points_from,
)


def orient2d(a: Any, b: Any, c: Any, /) -> Any:
    """1 where a, b, c turn counter-clockwise, -1 where clockwise, 0 where they are collinear."""
    return _answers("orient2d", {2: "orient2d"}, a, b, c)


def orient3d(a: Any, b: Any, c: Any, d: Any, /) -> Any:
    """The sign of det[b - a; c - a; d - a]: 1 where a, b, c look counter-clockwise from d."""
    return _answers("orient3d", {3: "orient3d"}, a, b, c, d)


def incircle(a: Any, b: Any, c: Any, d: Any, /) -> Any:
    """1 where d is inside the circle through a, b, c, 0 on it, -1 outside.

    The sign is the opposite where a, b, c turn clockwise.
    """
    return _answers("incircle", {2: "incircle"}, a, b, c, d)


def insphere(a: Any, b: Any, c: Any, d: Any, e: Any, /) -> Any:
    """1 where e is inside the sphere through the others, 0 on it, -1 outside.

    The sign is the opposite where their `orient3d` is negative.
    """
    return _answers("insphere", {3: "insphere"}, a, b, c, d, e)


def power_test(points: Any, weights: Any, tuples: Any, /) -> Any:
    """`incircle` or `insphere` with each point p lifted to |p|^2 - w, for each row of `tuples`.

    Those are four rows of 2D points, or five of 3D ones, which must be floats or fit in int32.
    """
    given, rows = points_from(points), operand(tuples, are_points=False)
    if tuple(rows.array.shape)[1:] != (width := given.array.shape[1] + 2,):
        raise InvalidInput(
            f"the tuples must have the shape (m, {width}), not {tuple(rows.array.shape)}"
        )
    if given.exact is None and given.place.device is None:
        doubles = _exact.converted(given.array, "float64")
        given = given if doubles is None else Operand(doubles, given.place)
    heavy = operand(weights, are_points=False).as_type("float64")
    flat = integers_from(Operand(rows.array.reshape(-1), rows.place), "tuples")
    place = given.place
    with Lease(place) as executor:
        others = (own.beside(place).handed(executor, place, True) for own in (heavy, flat))
        return place.adopt(executor.power_test(given.measured(executor), *others))


def compare_distances(a: Any, b: Any, c: Any, d: Any, /) -> Any:
    """The sign of |b - a| - |d - c|, in 2D or 3D."""
    return _answers("compare_distances", {2: "distances2d", 3: "distances3d"}, a, b, c, d)


def dot_sign(a: Any, b: Any, c: Any, d: Any, /) -> Any:
    """The sign of the dot product of b - a and d - c, in 2D or 3D."""
    return _answers("dot_sign", {2: "dot2d", 3: "dot3d"}, a, b, c, d)


def cross_sign(a: Any, b: Any, c: Any, d: Any, /) -> Any:
    """The sign of det[b - a; d - c], in 2D."""
    return _answers("cross_sign", {2: "cross2d"}, a, b, c, d)


def intersect_segments(a: Any, b: Any, c: Any, d: Any, /) -> Any:
    """What the closed 2D segments ab and cd share.

    0: nothing. 1: one point, an end of neither. 2: one point, an end of either. 3: more.
    """
    return _answers("intersect_segments", {2: "segments"}, a, b, c, d)


def _answers(call: str, formulas: dict[int, str], *arguments: Any) -> Any:
    given = [operand(argument) for argument in arguments]
    shapes = [tuple(each.array.shape) for each in given]
    space = next((shape[-1] for shape in shapes if shape and shape != (0,)), min(formulas))
    for name, shape in zip("abcde", shapes):
        if shape != (0,) and (space not in formulas or shape[-1:] != (space,) or len(shape) > 2):
            wanted = space if space in formulas else " or ".join(map(str, formulas))
            raise InvalidInput(
                f"{call} takes points of {wanted} coordinates, alone or in rows, "
                f"but {name} has the shape {shape}"
            )
    sizes = [1 if shape == (space,) else shape[0] for shape in shapes]
    counts = set(sizes) - {1}
    if len(counts) > 1:
        raise InvalidInput(f"{call}: the arrays' lengths differ: {', '.join(map(str, sizes))}")
    count = counts.pop() if counts else 1
    given = [g._replace(array=g.array.reshape(size, space)) for g, size in zip(given, sizes)]
    place = meeting_place(*(each.place for each in given))

    if (alike := in_one_type(given)) is not None:
        with Lease(place) as executor:
            arrays = [each.handed(executor, place) for each in alike]
            found = place.adopt(executor.predicate(formulas[space], arrays, count))
    else:
        arrays = on_host_together(given)
        with Lease(HOST, "cpu") as executor:
            on_host = executor.predicate(formulas[space], arrays, count)
        found = delivered(on_host, place)
    return int(found[0]) if all(shape == (space,) for shape in shapes) else found
