"""Stable sorts and exact de-duplication."""

from typing import Any, NamedTuple

import numpy as np

from taut._errors import InvalidInput
from taut._executors import Lease
from taut._libraries import Array
from taut._operands import Operand, operand, points_from


class Unique(NamedTuple):
    """The distinct points, in lexicographic order. The members are those of `numpy.unique`."""

    points: Array
    first: Array
    """The first row of the input that has each."""
    inverse: Array
    """For every row of the input, its place in `points`."""
    counts: Array


def sort(keys: Any) -> Array:
    """A sorted copy of numbers, of the shape (n,); or of 2D or 3D points, by x, then y, then z.

    The sort is stable. -0 ties with 0, and NaN comes last.
    """
    given = _keys_from(keys)
    if given.is_wide or given.exact is not None:
        return given.array[argsort(given)]
    with Lease(given.place) as executor:
        return given.place.adopt(executor.sort(given.handed(executor, given.place)))


def argsort(keys: Any) -> Array:
    """The rows of the input, in the order that `sort` gives them."""
    given = ranked(_keys_from(keys))
    with Lease(given.place) as executor:
        return given.place.adopt(executor.argsort(given.handed(executor, given.place)))


def unique(points: Any) -> Unique:
    """The distinct 2D or 3D points. -0 equals 0; NaN and infinity raise InvalidInput."""
    given = points_from(points)
    if given.is_wide:
        distinct = unique(ranked(given))
        return distinct._replace(points=given.array[distinct.first])
    with Lease(given.place) as executor:
        found = executor.unique(given.handed(executor, given.place))
    return Unique(*(given.place.adopt(found[name]) for name in Unique._fields))


def _keys_from(keys: Any) -> Operand:
    given = operand(keys, are_points=False)
    shape = tuple(given.array.shape)
    if not shape or shape[1:] not in ((), (1,), (2,), (3,)):
        raise InvalidInput(f"the keys must have the shape (n,), (n, 2) or (n, 3), not {shape}")
    return given


def ranked(given: Operand) -> Operand:
    """Numbers of a native type that compare as the given ones do."""
    if not given.is_wide:
        return given
    ranks = np.unique(given.array.ravel(), return_inverse=True)[1]
    return Operand(ranks.astype(np.int64).reshape(given.array.shape), given.place)
