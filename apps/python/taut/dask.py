"""Hulls of data that Dask spreads over many processes or machines.

Each partition is cut down to its hull's vertices, and a tree of tasks merges those. The result is
the one that a single call on all the points gives. Each function returns a `dask.delayed` value:
call its `compute()`. Every worker needs taut.

`backend` is "cpu", "gpu", or "auto" for a worker's GPU if it has one.
"""

import functools
import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from dask.delayed import Delayed, delayed
from numpy.typing import NDArray

import taut
from taut import _exact, _files, _native
from taut._errors import InvalidInput
from taut._executors import Backend, require_backend
from taut._groups import hulls_among
from taut._hull import hull_among
from taut._labels import label_array
from taut._runs import Exact, joined
from taut._tables import require_coordinates

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["convex_hull", "convex_hulls", "read_hull"]

_FAN_IN = 16
"""The parts that one task merges. Each is small, so the scheduler's time for a task counts most."""


def convex_hull(
    points: Any, *, columns: Sequence[Hashable] | None = None, backend: Backend = "auto"
) -> Delayed:
    """The `taut.Hull` of a Dask array of the shape (n, 2) or (n, 3), or of a Dask data frame.

    `columns` picks the coordinates. Indices count rows from 0, whatever a frame's index is.
    """
    require_backend(backend)
    if columns is not None:
        points = points[list(columns)] if hasattr(points, "columns") else points[:, list(columns)]
    else:
        require_coordinates(points, "columns= takes all three")
    blocks = _blocks(points)
    return _reduced(
        [delayed(_of_block)(block, number, backend) for number, block in enumerate(blocks)]
    )


def convex_hulls(
    frame: Any,
    *,
    group_by: Hashable | list[Hashable],
    columns: Sequence[Hashable] | None = None,
    backend: Backend = "auto",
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
    task = functools.partial(_of_groups, axes, group_by, backend)
    return _reduced([delayed(task)(block, number) for number, block in enumerate(blocks)])


def read_hull(
    files: _files.Path | Iterable[_files.Path],
    *,
    backend: Backend = "auto",
    **options: "Unpack[_files.Options]",
) -> Delayed:
    """The `taut.Hull` that `taut.read_hull(files, **options)` gives, with a task for each file.

    Every worker must see the files at the same paths.
    """
    require_backend(backend)
    _files.read_options(options)
    paths = [os.path.abspath(path) for path in _files.path_list(files)]
    return _reduced([delayed(_of_file)(path, options, backend) for path in paths])


class _Part(NamedTuple):
    """What is left of some consecutive rows: the points that may be vertices, in their order."""

    points: Exact
    rows: NDArray[np.int64]
    labels: NDArray[Any] | None
    point_count: int
    row_count: int
    origin: str
    columns: Sequence[bytes] = ()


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


@functools.cache
def _has_gpu() -> bool:
    """Whether calls run on it, which takes more than that it is there."""
    try:
        with taut.config(backend="gpu"):
            taut.orient2d((0, 0), (1, 0), (0, 1))
    except (taut.DeviceError, taut.OutOfMemory):
        return False
    return True


def _on_worker(backend: Backend, origin: str, work: Callable[[], _Part]) -> _Part:
    try:
        with taut.config(backend="gpu" if backend == "auto" and _has_gpu() else backend):
            return work()
    except InvalidInput as fault:
        raise InvalidInput(f"{origin}: {fault}", fault.index) from None


def _part_of(found: taut.Hull | taut.Hulls, origin: str) -> _Part:
    host = found.to_host()
    order = np.argsort(host.indices)
    labels = None
    if isinstance(host, taut.Hulls):
        labels = np.repeat(np.asarray(host.labels), np.diff(host.offsets))[order]
    return _Part(
        host.coordinates[order], host.indices[order], labels, host.count, host.count, origin
    )


def _numbers(block: Any) -> Any:
    """A frame's columns have been chosen, so their names no longer count."""
    return _exact.exact_array(block) if hasattr(block, "iloc") else block


def _of_block(block: Any, number: int, backend: Backend) -> _Part:
    origin = f"partition {number}"
    return _on_worker(backend, origin, lambda: _part_of(taut.convex_hull(_numbers(block)), origin))


def _of_groups(axes: list[Hashable], by: Any, backend: Backend, block: Any, number: int) -> _Part:
    origin = f"partition {number}"

    def work() -> _Part:
        return _part_of(
            taut.convex_hulls(_numbers(block[axes]), labels=label_array(block[by])), origin
        )

    return _on_worker(backend, origin, work)


def _of_file(path: str | bytes, options: _files.Options, backend: Backend) -> _Part:
    origin = os.fsdecode(path)

    def work() -> _Part:
        found = _files.read_vertices(path, _files.read_options(options))
        points, rows, count, row_count, columns = found
        return _Part(points, rows, None, count, row_count, origin, columns)

    # Reading takes far longer than the hull, which is then cheapest where the chunks are parsed.
    return _on_worker("cpu" if backend == "auto" else backend, origin, work)


def _joined(parts: Sequence[_Part]) -> _Part:
    starts = np.cumsum([0, *(part.row_count for part in parts)])
    filled = [(part, start) for part, start in zip(parts, starts) if len(part.points)]
    filled = filled or [(parts[0], 0)]
    first = filled[0][0]
    for part, _ in filled:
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
    labels = [part.labels for part, _ in filled if part.labels is not None]
    if len({each.dtype for each in labels}) > 1:
        labels = [each.astype(object) for each in labels]
    return _Part(
        points=joined(part.points for part, _ in filled),
        rows=np.concatenate([part.rows + start for part, start in filled]),
        labels=np.concatenate(labels) if labels else None,
        point_count=sum(part.point_count for part in parts),
        row_count=int(starts[-1]),
        origin=first.origin,
        columns=first.columns,
    )


def _merged(*parts: _Part) -> _Part:
    both = _joined(parts)
    if both.labels is None:
        kept = np.sort(taut.convex_hull(both.points).indices)
        return both._replace(points=both.points[kept], rows=both.rows[kept])
    kept = np.sort(taut.convex_hulls(both.points, labels=both.labels).indices)
    return both._replace(points=both.points[kept], rows=both.rows[kept], labels=both.labels[kept])


def _finished(*parts: _Part) -> taut.Hull | taut.Hulls:
    whole = _joined(parts)
    if whole.labels is None:
        return hull_among(whole.points, whole.rows, whole.point_count)
    return hulls_among(np.asarray(whole.points), whole.labels, whole.rows, whole.point_count)
