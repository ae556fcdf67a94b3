"""The steps of `taut.dask.grid`. No task keeps state, so Dask can run any of them again."""

import os
import uuid
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from dask.base import compute
from dask.delayed import delayed

from taut import _files, _native
from taut._errors import InvalidInput
from taut._executors import Backend, config, worker_backend
from taut._grid import GridOptions, Raster, Window, native_job, target_for, warn_of
from taut._systems import System, common_system

_CELLS_AT_ONCE = 2**27
"""The windows that the client waits for, and then holds: 1 GiB."""


class Job(NamedTuple):
    resolution: float
    options: GridOptions
    backend: Backend

    def step(self, name: str, paths: Sequence[bytes], *arguments: Any) -> Any:
        with config(backend="cpu" if name == "survey" else worker_backend(self.backend)):
            job = native_job(paths, self.resolution, self.options)
            found = getattr(job, name)(*arguments)
        if name == "survey":
            warn_of(job)
        return found


class _Survey:
    """Which files have points where."""

    def __init__(self, job: Job, paths: list[bytes]) -> None:
        self._job, self._paths = job, paths
        found = _computed([self._task("survey", [path]) for path in paths])
        self.system: System | None = None
        for path, (_, fields, _) in zip(paths, found):
            own = fields and System(*fields)
            self.system = common_system(self.system, own, ("an earlier file", os.fsdecode(path)), 3)
        if self.system is not None and self.system.geographic:
            raise InvalidInput(
                "longitudes and latitudes are not cut into tiles: give to_crs, or planar=True"
            )
        self.pieces = [piece for pieces, _, _ in found for piece in pieces]
        self._boxes = np.array([box for box, _ in self.pieces]).reshape(-1, 4)
        self._owners = np.arange(len(paths)).repeat([len(pieces) for pieces, _, _ in found])
        lined = [path for path, (_, _, lines) in zip(paths, found) if lines]
        self.breaklines = _computed([self._task("survey", lined)])[0][2] if lined else b""

    def _task(self, name: str, paths: list[bytes], *arguments: Any) -> Any:
        return delayed(self._job.step)(
            name, paths, *arguments, dask_key_name=f"{name}-{uuid.uuid4()}"
        )

    def task_within(self, name: str, reach: Sequence[float], *arguments: Any) -> Any:
        """On the files that have a piece within reach."""
        meets = (self._boxes[:, :2] < reach[2:]) & (self._boxes[:, 2:] > reach[:2])
        numbers = np.unique(self._owners[meets.all(axis=1)]).tolist()
        return self._task(name, [self._paths[k] for k in numbers], numbers, *arguments)


def _computed(tasks: list[Any]) -> Any:
    run: Any = compute
    return run(*tasks)


def _batches(windows: list[Any]) -> Iterator[list[Any]]:
    cells = np.cumsum([Window(*own).columns * Window(*own).rows for own, _ in windows])
    for places in np.split(
        np.arange(len(windows)), np.flatnonzero(np.diff(cells // _CELLS_AT_ONCE)) + 1
    ):
        yield [windows[k] for k in places]


def grid_on_workers(job: Job, paths: list[bytes], output: _files.Path | None) -> Raster:
    with target_for(output) as target:
        survey = _Survey(job, [os.path.abspath(path) for path in paths])
        with config(backend="cpu"):
            here: _native.GridJob = native_job([], job.resolution, job.options)
        whole, radius, parts, windows = here.plan(survey.pieces, survey.breaklines)
        target.start(whole, survey.system)
        lines = delayed(survey.breaklines)
        fringes = _computed(
            [survey.task_within("fringe", reach, part, radius, lines) for part, reach in parts]
        )
        fringe = delayed(here.joined(list(fringes), survey.breaklines))
        for batch in _batches(windows):
            tasks = [
                survey.task_within("window", reach, own, radius, lines, fringe)
                for own, reach in batch
            ]
            for (window, _), values in zip(batch, _computed(tasks)):
                target.put(window, np.ascontiguousarray(values))
    return target.raster
