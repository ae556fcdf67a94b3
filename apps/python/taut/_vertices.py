"""What is left of many points once only their hulls matter, and how such remains are joined."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from taut import _ground, _runs
from taut._errors import InvalidInput
from taut._exact import converted
from taut._groups import Hulls, convex_hulls, hulls_among, numbered_groups
from taut._hull import Hull, convex_hull, hull_among
from taut._operands import points_from
from taut._systems import System, checked, common_system


class ColumnKinds(NamedTuple):
    """Which kinds of file are among some; the readers hold these against each other too."""

    unnamed: bool = False
    y_first: bool = False
    degrees: bool = False


class Vertices(NamedTuple):
    """Of some consecutive rows: the points that may be vertices, in their order."""

    points: _runs.Exact
    rows: NDArray[np.int64]
    labels: NDArray[Any] | None
    point_count: int
    row_count: int
    origin: str = ""
    columns: Sequence[bytes] = ()
    kinds: ColumnKinds = ColumnKinds()
    system: System | None = None
    fields: Mapping[str, NDArray[Any]] | None = None
    stat_names: Sequence[str] = ()
    tallies: Mapping[Hashable, NDArray[np.float64]] | None = None
    """Of files, by label: the count, and for each name the least, greatest, sum and count."""


def joined(parts: Sequence[Vertices]) -> Vertices:
    starts = np.cumsum([0, *(part.row_count for part in parts)])
    filled = [(part, start) for part, start in zip(parts, starts) if len(part.points)]
    filled = filled or [(parts[0], 0)]
    first = filled[0][0]
    system = first.system
    for part, _ in filled:
        _require_alike(first, part)
        system = common_system(
            system, part.system, (first.origin, part.origin), first.points.shape[1]
        )
    kinds = ColumnKinds(*map(any, zip(*(part.kinds for part, _ in filled))))
    if kinds.unnamed and kinds.y_first:
        raise InvalidInput("one file has no header, and another has y before x: give columns=")
    if system is not None and system.geographic and any(part.system is None for part, _ in filled):
        if kinds.degrees or not system.is_implied:
            raise InvalidInput(
                f"not all files say that they are in {system.name}: give crs= or planar=True"
            )
        system = None
    labels = [part.labels for part, _ in filled if part.labels is not None]
    if len({each.dtype for each in labels}) > 1:
        labels = [each.astype(object) for each in labels]
    return first._replace(
        points=_runs.joined(part.points for part, _ in filled),
        rows=np.concatenate([part.rows + start for part, start in filled]),
        labels=np.concatenate(labels) if labels else None,
        point_count=sum(part.point_count for part in parts),
        row_count=int(starts[-1]),
        system=system,
        kinds=kinds,
        fields={
            name: _joined_field([part for part, _ in filled], name)
            for name in dict.fromkeys(name for part, _ in filled for name in part.fields or {})
        },
        tallies=_summed([part.tallies for part in parts if part.tallies is not None]),
    )


def thinned(part: Vertices) -> Vertices:
    points = points_from(part.points)
    if part.system is not None and part.system.geographic:
        numbers = _ground.ONE_GROUP
        if part.labels is not None:
            numbers = numbered_groups(points, part.labels, None)[0].numbers
        kept = _ground.possible_vertices(points, numbers)
    elif part.labels is None:
        kept = np.sort(convex_hull(points).indices)
    else:
        kept = np.sort(convex_hulls(points, labels=part.labels).indices)
    return part._replace(
        points=part.points[kept],
        rows=part.rows[kept],
        labels=None if part.labels is None else part.labels[kept],
        fields={name: own[kept] for name, own in (part.fields or {}).items()},
    )


def finished(whole: Vertices) -> Hull | Hulls:
    system = checked(whole.system, _ground.doubles(points_from(whole.points)))
    found: Hull | Hulls
    tallies = dict(whole.tallies or {})
    if whole.labels is None:
        found = hull_among(whole.points, whole.rows, whole.point_count, system)
        keys = [None]
    else:
        labels = whole.labels
        if whole.tallies is not None:
            typed = _typed_keys(list(tallies))
            labels = np.fromiter(map(typed.__getitem__, labels), object, len(labels))
            tallies = {typed[key]: own for key, own in tallies.items()}
        found = hulls_among(whole.points, labels, whole.rows, whole.point_count, system)
        keys = np.asarray(found.labels).tolist()
    if whole.tallies is not None:
        places = whole.rows.searchsorted(found.indices)
        found._parts["fields"] = {name: own[places] for name, own in (whole.fields or {}).items()}
        found._parts["stats"] = _stat_columns(whole.stat_names, [tallies[key] for key in keys])
    return found._of_columns([name.decode(errors="replace") for name in whole.columns])


def _require_alike(first: Vertices, part: Vertices) -> None:
    if part.points.shape[1] != first.points.shape[1]:
        raise InvalidInput(
            f"{part.origin} has {part.points.shape[1]}D points, but {first.origin} has "
            f"{first.points.shape[1]}D ones: dim=2 uses x and y"
        )
    shifted = (own for own, other in zip(part.columns, first.columns) if own != other)
    if any(own in first.columns and not own.isdigit() for own in shifted):
        raise InvalidInput(
            f"{part.origin} has its columns in another order than {first.origin}: "
            "name them with columns="
        )


def _joined_field(parts: Sequence[Vertices], name: str) -> NDArray[Any]:
    """As text, unless one type of number holds it all. It is missing where a part has none."""
    own = [(part.fields or {}).get(name, np.full(len(part.rows), np.nan)) for part in parts]
    kinds = {each.dtype.kind for each in own}
    if len(kinds) == 1 or (
        kinds == {"i", "f"} and all(converted(each, "float64") is not None for each in own)
    ):
        return np.concatenate(own)
    return np.array([_text_of(cell) for each in own for cell in each.tolist()], object)


def _text_of(cell: str | float) -> str:
    if isinstance(cell, float):
        return "" if np.isnan(cell) else repr(cell).removesuffix(".0")
    return cell if isinstance(cell, str) else str(cell).lower()


def _summed(each: Sequence[Mapping[Hashable, NDArray[np.float64]]]) -> dict[Hashable, Any] | None:
    total: dict[Hashable, Any] = {}
    for tallies in each:
        for key, own in tallies.items():
            if (before := total.get(key)) is not None:
                total[key] = before + own
                total[key][1::4] = np.fmin(before[1::4], own[1::4])
                total[key][2::4] = np.fmax(before[2::4], own[2::4])
            else:
                total[key] = own
    return total if each else None


def _typed_keys(keys: list[Any]) -> dict[Any, Any]:
    """Each column's texts become ints if they all read back as they were written."""
    columns = list(zip(*(key if isinstance(key, tuple) else (key,) for key in keys)))
    for place, column in enumerate(columns):
        if all(text.removeprefix("-").isdecimal() and str(int(text)) == text for text in column):
            columns[place] = tuple(map(int, column))
    return dict(zip(keys, columns[0] if len(columns) == 1 else zip(*columns)))


def _stat_columns(names: Sequence[str], tallies: list[NDArray[np.float64]]) -> dict[str, Any]:
    rows = np.reshape(tallies, (len(tallies), 1 + 4 * len(names))).T
    columns = {"points": rows[0].astype(np.int64)}
    for name, (least, greatest, total, count) in zip(
        names, rows[1:].reshape(len(names), 4, len(tallies))
    ):
        mean = total / np.where(count == 0, np.nan, count)
        columns |= {f"{name}_min": least, f"{name}_max": greatest, f"{name}_mean": mean}
    return columns
