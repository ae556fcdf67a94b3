"""Rasters of the points in files, which may be far larger than memory."""

import contextlib
import dataclasses
import os
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from taut import _files, _native
from taut._errors import InvalidInput
from taut._executors import settings
from taut._interpolate import Method, Repeats, choice_number, surface_options
from taut._systems import System

if TYPE_CHECKING:
    from typing_extensions import Unpack

Breaklines: TypeAlias = Literal["none", "lines", "all"]


class GridOptions(_files.Options, total=False):
    """Those of `grid`, beside the ones for reading."""

    values: str | None
    method: Method
    repeats: Repeats
    max_edge: float | None
    breaklines: Breaklines
    split_crossings: bool
    memory: int


@dataclasses.dataclass(frozen=True, eq=False)
class Raster:
    """Square cells, in rows from north to south; see `grid`."""

    values: NDArray[np.float64] | None = dataclasses.field(repr=False)
    """NaN where there are no data. None if they went to a file."""
    shape: tuple[int, int]
    west: float
    north: float
    resolution: float
    crs: str | None


class Window(NamedTuple):
    step: float
    left: int
    top: int
    columns: int
    rows: int


def native_job(paths: Sequence[bytes], resolution: float, given: GridOptions) -> _native.GridJob:
    own = GridOptions.__annotations__.keys() - _files.Options.__annotations__.keys()
    if unfit := given.keys() & {"group_by", "fields"}:
        raise TypeError(f"grid takes no keyword argument {min(unfit)!r}")
    reading: Any = {name: value for name, value in given.items() if name not in own}
    if (memory := int(given.get("memory", 2**31))) < 0:
        raise InvalidInput(f"memory is a number of bytes, not {memory}")
    return _native.GridJob(
        list(paths),
        _files.read_options(reading),
        given.get("values") or "",
        choice_number("breaklines", given.get("breaklines", "lines"), Breaklines),
        bool(given.get("split_crossings")),
        float(resolution),
        surface_options(
            given.get("method", "linear"), given.get("max_edge"), given.get("repeats", "first")
        ),
        memory,
        settings.get().backend == "gpu",
    )


def listed_files(
    files: Any, resolution: float, output: _files.Path | None, given: GridOptions
) -> list[bytes]:
    """Checks the arguments too."""
    native_job([], resolution, given)
    reading = _files.read_options({"input_format": given.get("input_format")})
    paths = [
        path for name in _files.native_names(files) for path in _native.files_in(name, reading)
    ]
    if (
        output is not None
        and os.path.exists(output)
        and any(os.path.samefile(output, path) for path in paths)
    ):
        raise InvalidInput(f"the output {os.fsdecode(output)} is also an input")
    return paths


def warn_of(job: _native.GridJob) -> None:
    for doubt in job.warnings():
        warnings.warn(doubt.decode("utf-8", "backslashreplace"), stacklevel=3)


class Target:
    """Takes a raster's windows, into a file or else an array."""

    raster: Raster

    def __init__(self, file: _native.RasterFile | None) -> None:
        self._file = file

    def start(self, fields: Any, system: Any) -> None:
        step, left, top, columns, rows = self._whole = Window(*fields)
        if self._file is not None:
            self._file.start(fields, system)
        values = np.empty((rows, columns)) if self._file is None else None
        crs = system and System(*system).definition
        self.raster = Raster(values, (rows, columns), left * step, top * step, step, crs)

    def put(self, fields: Any, values: NDArray[np.float64]) -> None:
        window = Window(*fields)
        row, column = self._whole.top - window.top, window.left - self._whole.left
        if self.raster.values is not None:
            self.raster.values[row : row + window.rows, column : column + window.columns] = values
        if self._file is not None:
            self._file.put(fields, values)


@contextlib.contextmanager
def target_for(output: _files.Path | None) -> Iterator[Target]:
    """A file is written whole or not at all."""
    if output is None:
        yield Target(None)
        return
    with contextlib.closing(_native.RasterFile(os.fsencode(output))) as file:
        yield Target(file)
        file.commit()


def grid(
    files: _files.Path | Iterable[_files.Path],
    resolution: float,
    output: _files.Path | None = None,
    **given: "Unpack[GridOptions]",
) -> Raster:
    """A Raster of the heights in some files, or of their field `values`, as from `taut grid`.

    Its cells align to multiples of `resolution`. An `output` that ends in .tif, .npy or .png gets
    them in place of an array. The work takes about `memory` bytes, and tiles change no value.

    `method`, `repeats` and `max_edge` are as for `interpolate`. The mesh follows the files' "lines",
    or with `breaklines` "all" their rings too, or "none". Those that cross need `split_crossings`.
    The other arguments are those of `read_points`.
    """
    job = native_job(listed_files(files, resolution, output, given), resolution, given)
    folder = tempfile.gettempdir() if output is None else os.path.dirname(os.fsdecode(output))
    with target_for(output) as target:
        job.make(os.fsencode(folder), target.start, target.put)
    warn_of(job)
    return target.raster
