"""Points whose coordinates are stored numbers in a frame. The library does all their arithmetic."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from taut import _exact
from taut._executors import Lease
from taut._libraries import HOST


@dataclass(frozen=True, eq=False)
class Run:
    """Points on the host. A coordinate is exactly (stored * scale + offset) * 2**twos * 10**tens.

    Wide integers are stored as uint64, of the shape (n, dimension, limbs).
    """

    stored: NDArray[Any]
    scale: Sequence[float] = (1.0, 1.0, 1.0)
    offset: Sequence[float] = (0.0, 0.0, 0.0)
    twos: int = 0
    tens: int = 0

    @property
    def fields(self) -> tuple[Any, ...]:
        """As the compiled half takes and gives them, and as pickles hold them."""
        scale, offset = (*self.scale, 1.0)[:3], (*self.offset, 0.0)[:3]
        return self.stored, scale, offset, self.twos, self.tens

    @property
    def is_scaled(self) -> bool:
        """As in LAS. An offset of 2^63 is only how the readers hold uint64."""
        unsigned = self.stored.dtype == np.int64 and set(self.offset) <= {0, 2**63}
        plain = set(self.scale) == {1} and (unsigned or set(self.offset) == {0})
        return not plain or self.stored.ndim == 3

    @property
    def shape(self) -> tuple[int, ...]:
        return self.stored.shape[:2]

    def __len__(self) -> int:
        return len(self.stored)

    def __getitem__(self, rows: Any) -> "Run":
        return replace(self, stored=self.stored[rows])

    def nearest(self) -> NDArray[np.float64]:
        with Lease(HOST, "cpu") as executor:
            return np.asarray(executor.nearest(self.fields))

    def numbers(self) -> NDArray[Any]:
        """As an exact array, for work beside Python's own numbers."""
        if self.fields[1:] == Run(self.stored).fields[1:] and self.stored.ndim == 2:
            return self.stored
        space = self.shape[1]
        whole = (
            self.stored.astype(object) if self.stored.ndim == 2 else _exact.from_limbs(self.stored)
        )
        scale, offset = (np.array([*map(Fraction, each[:space])]) for each in self.fields[1:3])
        return _exact.narrowed(
            (whole * scale + offset) * Fraction(2) ** self.twos * Fraction(10) ** self.tens
        )


Exact = NDArray[Any] | Run


def joined(parts: Iterable[Exact]) -> Exact:
    """A Run if any part has a scale, and otherwise an exact array."""
    given = list(parts)
    if not any(isinstance(part, Run) and part.is_scaled for part in given):
        arrays = [part.numbers() if isinstance(part, Run) else part for part in given]
        return _exact.exact_array(arrays[0]) if len(arrays) == 1 else _exact.joined(arrays)
    if len(given) == 1:
        return given[0]
    with Lease(HOST, "cpu") as executor:
        return Run(*executor.concatenate([run_of(part).fields for part in given]))


def run_of(points: Exact) -> Run:
    """Requires Python's numbers, if it has any, to be whole or to come from doubles."""
    if isinstance(points, Run):
        return points
    if points.dtype != object:
        return Run(points)
    (limbs,), scale = _exact.as_limbs([points])
    return Run(limbs, twos=1 - scale.bit_length())
