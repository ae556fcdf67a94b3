"""The program's readers. docs/formats.md has the formats and their rules."""

import os
import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from taut import _exact, _native
from taut._errors import FileError, InvalidInput
from taut._executors import settings
from taut._hull import Hull, hull_among

Path: TypeAlias = str | bytes | os.PathLike[Any]
Columns: TypeAlias = str | int | Sequence[str | int]


@dataclass(frozen=True, eq=False)
class PointSet:
    """The points of some files, as `read_points` gives them."""

    points: NDArray[Any]
    """Of the shape (n, 2) or (n, 3). For LAS, the doubles nearest to stored * scale + offset."""

    columns: str
    """The columns that the coordinates came from."""

    rows: NDArray[np.int64] | None
    """Each point's row in the files, from 0; None if that is its place in `points`."""

    labels: NDArray[np.object_] | None
    """With `group_by`, each point's cell as text; with several columns, a tuple of those."""

    stored: NDArray[Any] | None
    """The numbers in the files, if all have one type, scale and offset. They have the same hull."""

    scale: tuple[float, ...] | None
    offset: tuple[float, ...] | None

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.points, dtype) if copy else np.asarray(self.points, dtype)

    def __len__(self) -> int:
        return len(self.points)


def read_points(
    files: Path | Iterable[Path],
    *,
    columns: Columns | None = None,
    dim: Literal[2, 3] | None = None,
    group_by: Columns | None = None,
    format: str | None = None,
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
    options = read_options(columns, dim, format, delimiter, decimal, skip_invalid)
    options.group_by = _column_names(group_by)
    found = _read(files, options, thinned=False)
    runs = found["runs"]
    space = found["nearest"].shape[1]
    stored, scale, offset = runs[0] if len(runs) == 1 else (None, None, None)
    points = found["nearest"]
    if all(_is_plain(run) for run in runs) and runs:
        points = stored if len(runs) == 1 else _exact.joined(run[0] for run in runs)
    elif all(set(run[1]) == {1} and set(run[2]) <= {0, 2**63} for run in runs) and runs:
        points = _exact_points(runs, space)  # NPY's uint64.
    labels = None
    if options.group_by:
        keys = [cells[0] if len(cells) == 1 else tuple(cells) for cells in found["keys"]]
        labels = np.fromiter(keys, object, len(keys))[found["labels"]]
    return PointSet(
        points=points,
        columns=_text(found["columns"]),
        rows=found["rows"] if len(found["rows"]) else None,
        labels=labels,
        stored=stored,
        scale=scale and tuple(scale[:space]),
        offset=offset and tuple(offset[:space]),
    )


def read_hull(
    files: Path | Iterable[Path],
    *,
    columns: Columns | None = None,
    dim: Literal[2, 3] | None = None,
    format: str | None = None,
    delimiter: Literal[",", ";", "\t", "|", " "] | None = None,
    decimal: Literal[".", ","] | None = None,
    skip_invalid: bool = False,
) -> Hull:
    """The exact hull of the points in some files, which may be far larger than memory.

    The arguments are those of `read_points`. Indices count rows from 0, on through the files. A LAS
    coordinate is exactly stored * scale + offset, though `coordinates` has the nearest doubles.
    """
    options = read_options(columns, dim, format, delimiter, decimal, skip_invalid)
    points, rows, count, _, rounded = read_vertices(files, options)
    return hull_among(points, rows, count, rounded)


def read_vertices(
    files: Path | Iterable[Path], options: _native.ReadOptions
) -> tuple[NDArray[Any], NDArray[np.int64], int, int, bool]:
    """The points that may be vertices, exactly, and their rows; how many points and rows there
    were; and whether any file has a scale."""
    found = _read(files, options, thinned=True)
    runs = found["runs"]
    points = _exact_points(runs, found["nearest"].shape[1])
    rows = found["rows"] if len(found["rows"]) else np.arange(len(points), dtype=np.int64)
    scaled = any(set(run[1]) != {1} or not set(run[2]) <= {0, 2**63} for run in runs)
    return points, rows, found["count"], found["row_count"], scaled


def read_options(
    columns: Columns | None = None,
    dim: int | None = None,
    format: str | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    skip_invalid: bool = False,
) -> _native.ReadOptions:
    marks = _native.DecimalMark
    _require_among("dim", dim, [2, 3])
    _require_among("format", format, _native.input_formats())
    _require_among("delimiter", delimiter, [",", ";", "\t", "|", " "])
    _require_among("decimal", decimal, [".", ","])
    options = _native.ReadOptions()
    options.columns = _column_names(columns)
    if len(options.columns) not in (0, 2, 3):
        raise InvalidInput('columns names x and y, and z if there is one, as in ["lon", "lat"]')
    options.dimension = int(dim or 0)
    options.format = format or ""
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
    try:
        found = _native.read(names, options, thinned, settings.get().backend == "gpu")
    except FileError as fault:
        raise FileError(_with_arguments(str(fault))) from None
    for doubt in found["warnings"]:
        warnings.warn(_with_arguments(_text(doubt)), stacklevel=4 if thinned else 3)
    return found


def _is_plain(run: tuple[Any, ...]) -> bool:
    return set(run[1]) == {1} and set(run[2]) == {0}


def _exact_points(runs: list[tuple[Any, ...]], space: int) -> NDArray[Any]:
    parts = [np.empty((0, space))]
    for run in runs:
        stored, scale, offset = run
        if not _is_plain(run):
            frame = np.array([[Fraction(value) for value in v[:space]] for v in (scale, offset)])
            stored = stored.astype(object) * frame[0] + frame[1]
        parts.append(stored)
    return _exact.joined(parts)


def _require_among(name: str, value: object, choices: Sequence[object]) -> None:
    if value is not None and value not in choices:
        raise InvalidInput(f"{name} is one of {', '.join(map(repr, choices))}, not {value!r}")


def _column_names(columns: Columns | None) -> list[str]:
    """The readers number columns from 1, and a zero byte tells them that it is no name."""
    if columns is None:
        return []
    listed = (
        columns if isinstance(columns, Iterable) and not isinstance(columns, str) else [columns]
    )
    return [column if isinstance(column, str) else f"\0{column + 1}" for column in listed]


def _text(raw: bytes) -> str:
    return raw.decode("utf-8", "backslashreplace")


_ARGUMENTS = {
    r"--skip-invalid": "skip_invalid=True",
    r"--dim (\d)": r"dim=\1",
    r"--decimal comma": 'decimal=","',
    r"--decimal point": 'decimal="."',
    r"--input-format (qhull|table)": r'format="\1"',
    r"--group-by": "group_by=",
    r"--(columns|decimal|delimiter|dim)\b": r"\1=",
}


def _with_arguments(message: str) -> str:
    """The readers' advice names the program's flags."""
    for flag, argument in _ARGUMENTS.items():
        message = re.sub(rf"(?<!\S){flag}", argument, message)
    return message
