"""The points of some files, as they were stored."""

import importlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from taut._runs import Run, joined
from taut._systems import System


@dataclass(frozen=True, kw_only=True, eq=False)
class PointSet:
    """The points of some files, as `read_points` gives them.

    Every call takes its exact coordinates.
    """

    points: NDArray[Any]
    """Of the shape (n, 2) or (n, 3). For LAS, the doubles nearest to stored * scale + offset."""

    columns: tuple[str, ...]
    """Those of the first file that the coordinates came from, as `columns=` takes them."""

    rows: NDArray[np.int64] | None
    """Each point's row in the files, from 0; None if that is its place in `points`."""

    labels: NDArray[np.object_] | None
    """With `group_by`, each point's cell as text; with several columns, a tuple of those."""

    fields: dict[str, NDArray[Any]] = field(default_factory=dict)
    """Those that were asked for: as int64, as float64 with NaN where missing, or else as text."""
    _runs: list[Run] = field(repr=False)
    _system: System | None = field(default=None, repr=False)

    @property
    def crs(self) -> str | None:
        """The coordinate system, as pyproj and GeoPandas take it; None if the files name none."""
        return None if self._system is None else self._system.definition

    def to_pandas(self) -> Any:
        """The coordinates and the fields, by their rows in the files."""
        pandas = importlib.import_module("pandas")
        fields = {
            f"input_{name}" if name in self.columns else name: own
            for name, own in self.fields.items()
        }
        return pandas.DataFrame(dict(zip(self.columns, self.points.T)) | fields, self.rows)

    def to_geopandas(self) -> Any:
        """The fields, with each point as a geometry."""
        geopandas = importlib.import_module("geopandas")
        shapes = geopandas.points_from_xy(*self.points.T, crs=self.crs)
        index = np.arange(len(self)) if self.rows is None else self.rows
        return geopandas.GeoDataFrame(self.fields, index=index, geometry=shapes)

    @property
    def stored(self) -> NDArray[Any] | None:
        """The numbers in the files; None unless all have one type, scale and offset."""
        return self._runs[0].stored if len(self._runs) == 1 else None

    @property
    def scale(self) -> tuple[float, ...] | None:
        """For each axis; see `stored`."""
        return tuple(self._runs[0].scale[: self.points.shape[1]]) if len(self._runs) == 1 else None

    @property
    def offset(self) -> tuple[float, ...] | None:
        """For each axis; see `stored`."""
        return tuple(self._runs[0].offset[: self.points.shape[1]]) if len(self._runs) == 1 else None

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.points, dtype) if copy else np.asarray(self.points, dtype)

    def __len__(self) -> int:
        return len(self.points)

    def __getstate__(self) -> dict[str, Any]:
        own = {name: getattr(self, name) for name in ("points", "columns", "rows", "labels")}
        own |= {"fields": self.fields, "system": self._system and tuple(self._system)}
        return own | {"version": 1, "_runs": [run.fields[:3] for run in self._runs]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        own = {name: state[name] for name in ("points", "columns", "rows", "labels")}
        system = state.get("system")
        own |= {"fields": state.get("fields", {}), "_system": system and System(*system)}
        vars(self).update(own, _runs=[Run(*run) for run in state["_runs"]])

    @cached_property
    def _exact(self) -> Run | None:
        """All the points, if `points` has only the nearest doubles."""
        exact = joined(self._runs) if any(run.is_scaled for run in self._runs) else None
        return exact if isinstance(exact, Run) else None

    def _placed_runs(self) -> Iterator[tuple[int, Run]]:
        """Each with the place of its first point."""
        first = 0
        for run in self._runs:
            yield first, run
            first += len(run)
