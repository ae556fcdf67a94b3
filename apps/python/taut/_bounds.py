"""Exact bounding boxes."""

from typing import Any, NamedTuple

import numpy as np

from taut import _ground
from taut._errors import InvalidInput
from taut._executors import Lease
from taut._groups import group_numbers, grouped, numbered_groups
from taut._libraries import HOST, Array
from taut._located import located
from taut._operands import points_from
from taut._sorting import ranked


class Bounds(NamedTuple):
    """A box, with a number for each axis; or with groups, a row of them for each group."""

    min: Array
    max: Array
    argmin: Array
    """The first row of the input that has the least coordinate."""
    argmax: Array
    labels: Any = None
    """Each group's, ascending, if the groups were given by labels."""


def bounds(
    points: Any, *, labels: Any = None, offsets: Any = None, crs: Any = None, planar: bool = False
) -> Bounds:
    """The bounding box of 2D or 3D points; or of each group, as for `convex_hulls`.

    NaN, infinity and a group with no points raise InvalidInput. A box of geographic points that
    crosses the date line has its western side as `min`, which is then the greater number.
    """
    found_at = located(points, crs, planar, labels, offsets)
    points, labels, offsets = found_at.points, found_at.labels, found_at.offsets
    whole = labels is None and offsets is None
    given, labels, offsets = (
        (points_from(points), None, None) if whole else grouped(points, labels, offsets)
    )
    (count, space), place = given.array.shape, given.place
    groups, names = group_numbers(given, labels, [0, count] if whole else offsets)
    plane = given
    if found_at.on_ground:
        grouping, _ = numbered_groups(given, labels, [0, count] if whole else offsets)
        charts = _ground.charts_of(given, grouping.numbers, grouping.groups, may_project=False)
        plane = _ground.charted(charts, given, grouping.numbers)
    with Lease(place) as executor:
        keys = ranked(plane).handed(executor, place)
        found = executor.bounds(keys, groups.handed(executor, place, True), labels is not None)
    inner = HOST if place.device is None else place  # The library that `given.array` is of.
    rows = inner.adopt(found["rows"])
    if (rows[:, 0] < 0).any():
        raise InvalidInput("there is no bounding box of no points")
    ends = [rows[0 if whole else slice(None)][..., k : k + space] for k in (0, 3)]
    parts = [given.array[end, np.arange(space)] for end in ends] + ends
    if inner != place:
        parts = [place.adopt(part.copy()) for part in parts]
    if labels is not None and names is None:
        names = place.adopt(found["labels"])
    return Bounds._make([*parts, names])
