"""What a table says besides its numbers: its columns' names, and its rows' index."""

from collections.abc import Hashable, Sequence
from typing import Any

from taut import _native
from taut._errors import InvalidInput


def column_names(table: Any) -> list[Hashable]:
    """Of a data frame or a structured array; none of anything else."""
    names = getattr(getattr(table, "dtype", None), "names", None)
    if names is None and hasattr(type(table), "columns"):
        names = getattr(table, "column_names", None) if not hasattr(table, "iloc") else None
        names = table.columns if names is None else names
    return [] if names is None else list(names)


def selected(table: Any, names: list[Hashable]) -> Any:
    return table.select(names) if hasattr(table, "column_names") else table[names]


def _as_texts(names: Sequence[Hashable]) -> list[str]:
    return [name if isinstance(name, str) and name.isprintable() else "_a" for name in names]


def longitude_first(names: Sequence[Hashable]) -> list[int]:
    """If two of 2 or 3 columns are a longitude and a latitude: the places of those, and of z."""
    axes = _native.named_axes(_as_texts(names))[:2] if len(names) in (2, 3) else []
    if not axes or not _native.is_longitude(str(names[axes[0]])):
        return []
    return axes + [place for place in range(len(names)) if place not in axes]


def x_first(names: Sequence[Hashable]) -> list[int]:
    """If 2 or 3 columns are named as axes in another order: the places of x, y and z."""
    axes = _native.named_axes(_as_texts(names)) if len(names) in (2, 3) else []
    order = axes + [place for place in range(len(names)) if place not in axes]
    return [] if order == sorted(order) else order


def meanings(names: Sequence[Hashable]) -> list[Hashable]:
    """What tells columns apart: the axis that a name stands for, or else its letters."""
    axes = _native.named_axes(_as_texts(names))
    return [
        "xyz"[axes.index(place)] if place in axes else str(name).lower()
        for place, name in enumerate(names)
    ]


def other_columns(names: Sequence[Hashable]) -> list[Hashable]:
    """Those whose names, or their place before x and y, show that they are no coordinates."""
    texts = _as_texts(names)
    axes = _native.named_axes(texts)
    return [
        name
        for place, (name, text) in enumerate(zip(names, texts))
        if place not in axes
        and (_native.is_no_coordinate(text) or (bool(axes) and place < max(axes[:2])))
    ]


def require_coordinates(table: Any, remedy: str = "to_numpy() takes all three") -> None:
    """Three columns are x, y and z, so none may be the rows' numbers or times."""
    names = column_names(table)
    if len(names) == 3 and (others := other_columns(names)):
        rest = [name for name in names if name not in others]
        raise InvalidInput(
            f"the column {others[0]!r} may be no coordinate: select {rest} to leave it out; {remedy}"
        )


def aligned(labels: Any, points: Any) -> Any:
    """Labels of pandas' go with the rows of a frame by their index, as in its `groupby`."""
    if not (hasattr(labels, "iloc") and hasattr(points, "iloc")) or not (
        points.ndim == 2 or hasattr(points, "crs")
    ):
        return labels
    if labels.index.equals(points.index):
        return labels
    places = labels.index.get_indexer(points.index) if labels.index.is_unique else None
    if places is None or (places < 0).any():
        raise InvalidInput(
            "the labels' index does not have each of the points' rows once: "
            "labels.to_numpy() pairs them by position"
        )
    return labels.iloc[places]
