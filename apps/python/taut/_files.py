"""The program's readers. docs/formats.md has the formats and their rules."""

import os
import warnings
from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from taut import _native
from taut._errors import InvalidInput
from taut._executors import settings
from taut._hull import Hull, hull_among
from taut._point_set import PointSet
from taut._runs import Exact, Run, joined

Path: TypeAlias = str | bytes | os.PathLike[Any]
Columns: TypeAlias = str | int | Sequence[str | int]


def read_points(
    files: Path | Iterable[Path],
    *,
    columns: Columns | None = None,
    dim: Literal[2, 3] | None = None,
    group_by: Columns | None = None,
    input_format: str | None = None,
    delimiter: Literal[",", ";", "\t", "|", " "] | None = None,
    decimal: Literal[".", ","] | None = None,
    skip_invalid: bool = False,
) -> PointSet:
    """All points of one or more files: tables, LAS, LAZ, PLY, STL, OBJ, OFF, NPY, GeoJSON, WKT or
    Qhull's input, also in gzip.

    `columns` and `group_by` name columns, or number them from 0. `dim=2` takes x and y of 3D data.
    The format, delimiter and decimal mark are found from the content unless they are given.
    `skip_invalid` leaves out rows without finite coordinates. What is doubtful but readable gives
    a UserWarning, and what is not readable a FileError.
    """
    options = read_options(columns, dim, input_format, delimiter, decimal, skip_invalid)
    options.group_by = _column_names(group_by)
    found = _read(files, options, thinned=False)
    runs = found["runs"]
    if any(run.is_scaled for run in runs):
        points = np.concatenate([run.nearest() for run in runs])
    else:
        points = np.asarray(_points_in(found))
    labels = None
    if options.group_by:
        keys = [cells[0] if len(cells) == 1 else tuple(cells) for cells in found["keys"]]
        labels = np.fromiter(keys, object, len(keys))[found["labels"]]
    return PointSet(
        points=points,
        columns=tuple(map(_text, found["columns"])),
        rows=found["rows"] if len(found["rows"]) else None,
        labels=labels,
        _runs=runs,
    )


def read_hull(
    files: Path | Iterable[Path],
    *,
    columns: Columns | None = None,
    dim: Literal[2, 3] | None = None,
    input_format: str | None = None,
    delimiter: Literal[",", ";", "\t", "|", " "] | None = None,
    decimal: Literal[".", ","] | None = None,
    skip_invalid: bool = False,
) -> Hull:
    """The exact hull of the points in some files, which may be far larger than memory.

    The arguments are those of `read_points`. Indices count rows from 0, on through the files. A LAS
    coordinate is exactly stored * scale + offset, though `coordinates` has the nearest doubles.
    """
    options = read_options(columns, dim, input_format, delimiter, decimal, skip_invalid)
    points, rows, count, _ = read_vertices(files, options)
    return hull_among(points, rows, count)


def read_vertices(
    files: Path | Iterable[Path], options: _native.ReadOptions
) -> tuple[Exact, NDArray[np.int64], int, int]:
    """The points that may be vertices, exactly, and their rows; how many points and rows there
    were."""
    found = _read(files, options, thinned=True)
    points = _points_in(found)
    rows = found["rows"] if len(found["rows"]) else np.arange(len(points), dtype=np.int64)
    return points, rows, found["count"], found["row_count"]


def _points_in(found: dict[str, Any]) -> Exact:
    return joined(found["runs"] or [np.empty((0, found["dimension"]))])


def read_options(
    columns: Columns | None = None,
    dim: int | None = None,
    input_format: str | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    skip_invalid: bool = False,
) -> _native.ReadOptions:
    marks = _native.DecimalMark
    _require_among("dim", dim, [2, 3])
    _require_among("input_format", input_format, _native.input_formats())
    _require_among("delimiter", delimiter, [",", ";", "\t", "|", " "])
    _require_among("decimal", decimal, [".", ","])
    options = _native.ReadOptions()
    options.columns = _column_names(columns)
    if len(options.columns) not in (0, 2, 3):
        raise InvalidInput('columns names x and y, and z if there is one, as in ["lon", "lat"]')
    options.dimension = int(dim or 0)
    options.format = input_format or ""
    options.delimiter = delimiter
    options.decimal = {None: marks.unknown, ".": marks.point, ",": marks.comma}[decimal]
    options.skip_invalid = bool(skip_invalid)
    options.threads = settings.get().threads
    return options


def path_list(files: Path | Iterable[Path]) -> list[Path]:
    paths = [files] if isinstance(files, (str, bytes, os.PathLike)) else list(files)
    if not paths:
        raise InvalidInput("no files were given")
    return paths


def _read(
    files: Path | Iterable[Path], options: _native.ReadOptions, thinned: bool
) -> dict[str, Any]:
    paths = path_list(files)
    for path in paths:
        if not isinstance(path, (str, bytes, os.PathLike)) or hasattr(files, "read"):
            raise TypeError(f"files are given by their paths, not as {type(files).__name__}")
        os.stat(path)  # Python's own errors are the ones that callers catch.
    # To the readers, "-" would be standard input.
    names = [b"./-" if name == b"-" else name for name in map(os.fsencode, paths)]
    found = _native.read(names, options, thinned, settings.get().backend == "gpu")
    found["runs"] = [Run(*fields) for fields in found["runs"]]
    for doubt in found["warnings"]:
        warnings.warn(_text(doubt), stacklevel=4 if thinned else 3)
    return found


def _require_among(name: str, value: object, choices: Sequence[object]) -> None:
    if value is not None and value not in choices:
        raise InvalidInput(f"{name} is one of {', '.join(map(repr, choices))}, not {value!r}")


def _column_names(columns: Columns | None) -> list[str]:
    """The readers number columns from 1, and a zero byte tells them that it is no name."""
    if columns is None:
        return []
    listed = (
        [*columns] if isinstance(columns, Iterable) and not isinstance(columns, str) else [columns]
    )
    if any(not isinstance(column, str) and column < 0 for column in listed):
        raise InvalidInput(f"columns are numbered from 0, so {columns} cannot be")
    return [column if isinstance(column, str) else f"\0{column + 1}" for column in listed]


def _text(raw: bytes) -> str:
    return raw.decode("utf-8", "backslashreplace")
