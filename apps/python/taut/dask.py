"""Hulls and rasters of data that Dask spreads over many processes or machines.

Each partition is cut down to its hull's vertices, and a tree of tasks merges those. The result is
the one that a single call on all the points gives. Each hull is a `dask.delayed` value: call its
`compute()`. Every worker needs taut.

`backend` is "cpu", "gpu", or "auto" for a worker's GPU if it has one.
"""

import functools
import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from dask.delayed import Delayed, delayed

import taut
from taut import _exact, _files, _native
from taut._dask_grid import Job, grid_on_workers
from taut._errors import InvalidInput
from taut._executors import Backend, require_backend, worker_backend
from taut._grid import GridOptions, Raster, listed_files
from taut._labels import label_array
from taut._systems import checked, implied_system
from taut._tables import column_names, longitude_first, require_coordinates
from taut._vertices import Vertices, finished, joined, thinned

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["convex_hull", "convex_hulls", "grid", "read_hull"]

_FAN_IN = 16
"""The parts that one task merges. Each is small, so the scheduler's time for a task counts most."""


def convex_hull(
    points: Any,
    *,
    columns: Sequence[Hashable] | None = None,
    backend: Backend = "auto",
    planar: bool = False,
) -> Delayed:
    """The `taut.Hull` of a Dask array of the shape (n, 2) or (n, 3), or of a Dask data frame.

    `columns` picks the coordinates. Indices count rows from 0, whatever a frame's index is.
    Columns named as longitude and latitude are places on the ground, unless `planar`.
    """
    require_backend(backend)
    if columns is not None:
        points = points[list(columns)] if hasattr(points, "columns") else points[:, list(columns)]
    else:
        require_coordinates(points, "columns= takes all three")
    blocks = _blocks(points)
    return _reduced(
        [delayed(_of_block)(block, number, backend, planar) for number, block in enumerate(blocks)]
    )


def convex_hulls(
    frame: Any,
    *,
    group_by: Hashable | list[Hashable],
    columns: Sequence[Hashable] | None = None,
    backend: Backend = "auto",
    planar: bool = False,
) -> Delayed:
    """The `taut.Hulls` of a Dask data frame, a group for each value in the column `group_by`.

    With a list of columns, labels are tuples. The coordinates are `columns`, or else all others
    that are not named as the rows' numbers or times. A group may span any partitions; nothing is
    shuffled. One worker must hold all hulls' vertices.
    """
    require_backend(backend)
    if not hasattr(frame, "columns") or not hasattr(frame, "to_delayed"):
        raise TypeError(f"convex_hulls takes a Dask data frame, not {type(frame).__name__}")
    keys = group_by if isinstance(group_by, list) else [group_by]
    axes = [name for name in frame.columns if name not in keys] if columns is None else [*columns]
    if columns is None and len(axes) > 2:
        axes = [name for name in axes if not _native.is_no_coordinate(str(name))]
        require_coordinates(frame[axes], "columns= takes all three")
    _require_axes(len(axes), f"{axes}: choose them with columns=")
    blocks = frame[list(dict.fromkeys([*axes, *keys]))].to_delayed()
    task = functools.partial(_of_groups, axes, group_by, backend, planar)
    return _reduced([delayed(task)(block, number) for number, block in enumerate(blocks)])


def read_hull(
    files: _files.Path | Iterable[_files.Path],
    *,
    backend: Backend = "auto",
    by_file: bool = False,
    stats: str | Sequence[str] = (),
    **options: "Unpack[_files.Options]",
) -> Delayed:
    """What `taut.read_hull` gives for these arguments, with a task for each file.

    Every worker must see the files at the same paths.
    """
    require_backend(backend)
    reading = _files.read_options(options)
    given = map(os.fsencode, _files.path_list(files))
    names = [os.fsdecode(path) for each in given for path in _native.files_in(each, reading)]
    task = functools.partial(_of_file, backend, (options, by_file, stats))
    return _reduced([delayed(task)(os.path.abspath(name), name) for name in names])


def grid(
    files: _files.Path | Iterable[_files.Path],
    resolution: float,
    output: _files.Path | None = None,
    *,
    backend: Backend = "auto",
    **given: "Unpack[GridOptions]",
) -> Raster:
    """What `taut.grid` gives for these arguments, to the bit, with tasks of about `memory` bytes.

    Its tiles depend on the data, so it runs at once, on the current client or scheduler. Every worker
    must see the files at the same paths. This process writes the output.
    """
    require_backend(backend)
    paths = listed_files(files, resolution, output, given)
    return grid_on_workers(Job(resolution, given, backend), paths, output)


def _require_axes(count: int, what: object) -> None:
    if count not in (2, 3):
        raise InvalidInput(f"points have 2 or 3 coordinates, not {what}")


def _blocks(points: Any) -> list[Delayed]:
    if not hasattr(points, "to_delayed"):
        raise TypeError(f"the points must be a Dask array or frame, not {type(points).__name__}")
    if hasattr(points, "columns"):
        _require_axes(len(points.columns), f"{list(points.columns)}: choose them with columns=")
        return list(points.to_delayed())
    _require_axes(points.shape[1] if points.ndim == 2 else 0, f"the shape {points.shape}")
    return list(points.rechunk({1: -1}).to_delayed().ravel())


def _reduced(parts: list[Delayed]) -> Delayed:
    while len(parts) > _FAN_IN:
        parts = [delayed(_merged)(*parts[k : k + _FAN_IN]) for k in range(0, len(parts), _FAN_IN)]
    result: Delayed = delayed(_finished)(*parts)
    return result


def _on_worker(backend: Backend, origin: str, work: Callable[[], Vertices]) -> Vertices:
    try:
        with taut.config(backend=worker_backend(backend)):
            return work()
    except InvalidInput as fault:
        raise InvalidInput(f"{origin}: {fault}", fault.index) from None


def _of_points(block: Any, labels: Any, origin: str, planar: bool) -> Vertices:
    """A frame's columns have been chosen, so their names only say whether they are places."""
    order = [] if planar else longitude_first(column_names(block))
    numbers = _exact.exact_array(block) if hasattr(block, "iloc") else block
    count = len(numbers)
    names = [str(name).encode() for name in column_names(block)]
    if order:
        names = [names[place] for place in order]
        points = numbers[:, order]
        checked(implied_system(), _exact.nearest(points).copy())
        return thinned(
            Vertices(
                points,
                np.arange(count),
                labels,
                count,
                count,
                origin,
                names,
                system=implied_system(),
            )
        )
    found = (
        taut.convex_hull(numbers) if labels is None else taut.convex_hulls(numbers, labels=labels)
    )
    host = found.to_host()
    places = np.argsort(host.indices)
    rows = host.indices[places]
    return Vertices(
        host.coordinates[places],
        rows,
        None if labels is None else labels[rows],
        count,
        count,
        origin,
        names,
    )


def _of_block(block: Any, number: int, backend: Backend, planar: bool) -> Vertices:
    origin = f"partition {number}"
    return _on_worker(backend, origin, lambda: _of_points(block, None, origin, planar))


def _of_groups(
    axes: list[Hashable], by: Any, backend: Backend, planar: bool, block: Any, number: int
) -> Vertices:
    origin = f"partition {number}"
    return _on_worker(
        backend, origin, lambda: _of_points(block[axes], label_array(block[by]), origin, planar)
    )


def _of_file(backend: Backend, options: Any, path: str, name: str) -> Vertices:
    """The worker's folder may be another, so `path` is absolute. `name` is as it was given."""

    def work() -> Vertices:
        return _files.read_vertices(path, _files.hull_options(*options), name)._replace(origin=path)

    # Reading takes far longer than the hull, which is then cheapest where the chunks are parsed.
    return _on_worker("cpu" if backend == "auto" else backend, path, work)


def _merged(*parts: Vertices) -> Vertices:
    return thinned(joined(parts))


def _finished(*parts: Vertices) -> taut.Hull | taut.Hulls:
    return finished(joined(parts))
