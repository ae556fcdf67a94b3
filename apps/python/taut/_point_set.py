"""The points of some files, as they were stored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from taut import _exact


class Run(NamedTuple):
    """Consecutive points. A coordinate is exactly stored * scale + offset."""

    stored: NDArray[Any]
    scale: tuple[float, ...]
    offset: tuple[float, ...]

    @property
    def is_scaled(self) -> bool:
        """As in LAS. An offset of 2^63 is only how the readers hold uint64."""
        return set(self.scale) != {1} or not set(self.offset) <= {0, 2**63}

    def exactly(self, rows: Any = slice(None)) -> NDArray[Any]:
        stored = np.asarray(self.stored[rows])
        if set(self.scale) == {1} and set(self.offset) == {0}:
            return stored
        scale, offset = (np.array([*map(Fraction, each)]) for each in (self.scale, self.offset))
        return np.asarray(stored.astype(object) * scale + offset)


def exact_points(runs: Sequence[Run], space: int) -> NDArray[Any]:
    parts = [run.exactly() for run in runs] or [np.empty((0, space))]
    return _exact.exact_array(parts[0]) if len(parts) == 1 else _exact.joined(parts)


@dataclass(frozen=True, kw_only=True, eq=False)
class PointSet:
    """The points of some files, as `read_points` gives them.

    `convex_hull` and `Hull.locate` take its exact coordinates. Other calls take `points`.
    """

    points: NDArray[Any]
    """Of the shape (n, 2) or (n, 3). For LAS, the doubles nearest to stored * scale + offset."""

    columns: tuple[str, ...]
    """Those of the first file that the coordinates came from, as `columns=` takes them."""

    rows: NDArray[np.int64] | None
    """Each point's row in the files, from 0; None if that is its place in `points`."""

    labels: NDArray[np.object_] | None
    """With `group_by`, each point's cell as text; with several columns, a tuple of those."""

    _runs: list[Run] = field(repr=False)

    @property
    def stored(self) -> NDArray[Any] | None:
        """The numbers in the files; None unless all have one type, scale and offset."""
        return self._runs[0].stored if len(self._runs) == 1 else None

    @property
    def scale(self) -> tuple[float, ...] | None:
        """For each axis; see `stored`."""
        return self._runs[0].scale if len(self._runs) == 1 else None

    @property
    def offset(self) -> tuple[float, ...] | None:
        """For each axis; see `stored`."""
        return self._runs[0].offset if len(self._runs) == 1 else None

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.points, dtype) if copy else np.asarray(self.points, dtype)

    def __len__(self) -> int:
        return len(self.points)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"version": 1, "_runs": [tuple(run) for run in self._runs]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        own = {name: state[name] for name in ("points", "columns", "rows", "labels")}
        vars(self).update(own, _runs=[Run(*run) for run in state["_runs"]])


def is_rounded(points: object) -> bool:
    """Whether these are a PointSet whose `points` are only the nearest doubles."""
    return isinstance(points, PointSet) and any(run.is_scaled for run in points._runs)


def placed_runs(points: PointSet) -> Iterator[tuple[int, Run]]:
    """Each with the place of its first point."""
    first = 0
    for run in points._runs:
        yield first, run
        first += len(run.stored)


def exact_rows(points: PointSet, places: NDArray[Any]) -> NDArray[Any]:
    """The points at these ascending places."""
    return _exact.joined(
        run.exactly(places[(places >= first) & (places < first + len(run.stored))] - first)
        for first, run in placed_runs(points)
    )
