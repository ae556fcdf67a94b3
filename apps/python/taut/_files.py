"""The program's readers. docs/formats.md has the formats and their rules."""

import operator
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from taut import _native
from taut._errors import InvalidInput
from taut._executors import settings
from taut._point_set import PointSet
from taut._runs import Exact, Run, joined
from taut._systems import System
from taut._vertices import ColumnKinds, Vertices, finished

if TYPE_CHECKING:
    from typing_extensions import Unpack

Path: TypeAlias = str | bytes | os.PathLike[Any]
Columns: TypeAlias = str | int | Sequence[str | int]


class Options(TypedDict, total=False):
    """The program's flags for reading, which docs/formats.md explains."""

    columns: Columns | None
    dim: Literal[2, 3] | None
    input_format: str | None
    delimiter: Literal[",", ";", "\t", "|", " "] | None
    decimal: Literal[".", ","] | None
    header: int | None
    footer: int | None
    hash_rows: Literal["data", "comments"] | None
    quotes: Literal["cells", "text"] | None
    axis: int | None
    point_count: int | None
    keep_withheld: bool
    skip_invalid: bool
    layer: str | None
    where: str | None
    group_by: Columns | None
    fields: Columns | None
    crs: Any
    to_crs: Any
    planar: bool


def read_points(files: Path | Iterable[Path], **given: "Unpack[Options]") -> PointSet:
    """All points of some files or folders: tables, LAS, LAZ, PLY, STL, OBJ, OFF, NPY, GeoJSON,
    WKT, GeoPackage, Shapefile, FlatGeobuf, Parquet or Qhull's input, also in gzip.

    `columns` and `group_by` name columns, or number them from 0. `dim=2` takes x and y of 3D data.
    `skip_invalid` leaves out rows without finite coordinates, and `keep_withheld` takes the points
    that LAS marks so. Whatever is left out gives a UserWarning.

    `where` is a condition that points must pass, such as "classification == 2 and z > 2". `fields`
    names other columns to take, or is "all". `crs` is the coordinate system of files that name
    none, `to_crs` transforms, and `planar` takes longitudes and latitudes as plain numbers.

    A file that cannot be read raises FileError. So does one with two readings, and the message then
    names the argument that settles it: `columns`, `input_format`, `delimiter`, `decimal`, `header`,
    `footer`, `hash_rows`, `quotes`, `axis` or `point_count`.
    """
    options = read_options(given)
    found = _read(files, options, thinned=False)
    runs = found["runs"]
    if any(run.is_scaled for run in runs):
        points = np.concatenate([run.nearest() for run in runs])
    else:
        points = np.asarray(_points_in(found))
    return PointSet(
        points=points,
        columns=tuple(map(_text, found["columns"])),
        rows=found["rows"] if len(found["rows"]) else None,
        labels=_keys_in(found)[found["labels"]] if options.group_by else None,
        fields=found["fields"],
        _runs=runs,
        _system=found["system"],
    )


def read_hull(
    files: Path | Iterable[Path],
    *,
    by_file: bool = False,
    stats: str | Sequence[str] = (),
    percent: float | None = None,
    **given: "Unpack[Options]",
) -> Any:
    """The exact Hull of the points in some files, which may be far larger than memory.

    The arguments are those of `read_points`. Indices count rows from 0, on through the files. A LAS
    coordinate is exactly stored * scale + offset, though `coordinates` has the nearest doubles.

    With `group_by` or `by_file` it gives Hulls, whose labels are ints where all keys are. `stats`
    names fields whose least, greatest and mean `to_pandas` is to have. `percent` takes that share
    of each group, nearest its mean, and then holds all points.
    """
    if percent is not None and not 0 < percent <= 100:
        raise InvalidInput(f"percent is above 0 and at most 100, not {percent}")
    options = hull_options(given, by_file, stats)
    options.percent = percent
    return finished(read_vertices(files, options))


def hull_options(given: Options, by_file: bool, stats: str | Sequence[str]) -> _native.ReadOptions:
    options = read_options(given)
    options.by_file, options.stats = bool(by_file), _column_names(stats)
    return options


def read_vertices(
    files: Path | Iterable[Path], options: _native.ReadOptions, name: str | None = None
) -> Vertices:
    """A `name` stands for the file's own among the keys."""
    found = _read(files, options, thinned=True)
    if name is not None and options.by_file:
        found["keys"] = [[name, *cells[1:]] for cells in found["keys"]]
    points = _points_in(found)
    is_grouped = bool(options.group_by) or options.by_file
    keys = _keys_in(found) if is_grouped else [None]
    return Vertices(
        points=points,
        rows=found["rows"] if len(found["rows"]) else np.arange(len(points), dtype=np.int64),
        labels=np.asarray(keys)[found["labels"]] if is_grouped else None,
        point_count=found["count"],
        row_count=found["row_count"],
        columns=found["columns"],
        kinds=ColumnKinds(*found["kinds"]),
        system=found["system"],
        fields=found["fields"],
        stat_names=options.stats,
        tallies=dict(zip(keys, found["tallies"])),
    )


def _keys_in(found: dict[str, Any]) -> NDArray[np.object_]:
    keys = [cells[0] if len(cells) == 1 else tuple(cells) for cells in found["keys"]]
    return np.fromiter(keys, object, len(keys))


def _points_in(found: dict[str, Any]) -> Exact:
    return joined(found["runs"] or [np.empty((0, found["dimension"]))])


def read_options(given: Options) -> _native.ReadOptions:
    if unknown := given.keys() - Options.__annotations__.keys():
        raise TypeError(f"reading takes no keyword argument {min(unknown)!r}")
    _require_among(given, "dim", [2, 3])
    _require_among(given, "input_format", _native.input_formats())
    _require_among(given, "delimiter", [",", ";", "\t", "|", " "])
    _require_among(given, "decimal", [".", ","])
    _require_among(given, "hash_rows", ["data", "comments"])
    _require_among(given, "quotes", ["cells", "text"])
    marks = _native.DecimalMark
    options = _native.ReadOptions()
    options.columns = _column_names(given.get("columns"))
    if len(options.columns) > 3:
        raise InvalidInput('columns names x and y, and z if there is one, as in ["lon", "lat"]')
    options.dimension = int(given.get("dim") or 0)
    options.format = given.get("input_format") or ""
    options.delimiter = given.get("delimiter")
    options.decimal = {None: marks.unknown, ".": marks.point, ",": marks.comma}[
        given.get("decimal")
    ]
    options.header = _whole(given, "header", range(2**63))
    options.footer = _whole(given, "footer", range(2**63))
    options.hash_rows = _native.HashRule[given.get("hash_rows") or "unknown"]
    options.quotes = _native.QuoteRule[given.get("quotes") or "unknown"]
    options.axis = _whole(given, "axis", range(-64, 64))
    options.point_count = _whole(given, "point_count", range(2**63))
    options.keep_withheld = bool(given.get("keep_withheld"))
    options.skip_invalid = bool(given.get("skip_invalid"))
    options.layer = given.get("layer") or ""
    options.where = given.get("where")
    options.group_by = _column_names(given.get("group_by"))
    options.keep = _column_names(given.get("fields"))
    options.crs, options.to_crs = (_definition(given.get(name)) for name in ("crs", "to_crs"))
    options.planar = bool(given.get("planar"))
    options.threads = settings.get().threads
    return options


def path_list(files: Path | Iterable[Path]) -> list[Path]:
    paths = [files] if isinstance(files, (str, bytes, os.PathLike)) else list(files)
    if not paths:
        raise InvalidInput("no files were given")
    return paths


def native_names(files: Path | Iterable[Path]) -> list[bytes]:
    paths = path_list(files)
    for path in paths:
        if not isinstance(path, (str, bytes, os.PathLike)) or hasattr(files, "read"):
            raise TypeError(f"files are given by their paths, not as {type(files).__name__}")
        os.stat(path)  # Python's own errors are the ones that callers catch.
    # To the readers, "-" would be standard input.
    return [b"./-" if name == b"-" else name for name in map(os.fsencode, paths)]


def _read(
    files: Path | Iterable[Path], options: _native.ReadOptions, thinned: bool
) -> dict[str, Any]:
    found = _native.read(native_names(files), options, thinned, settings.get().backend == "gpu")
    found["runs"] = [Run(*fields) for fields in found["runs"]]
    found["system"] = found["system"] and System(*found["system"])
    found["fields"] = {
        name: _from_texts(own) if isinstance(own, list) else own
        for name, own in found["fields"].items()
    }
    for doubt in found["warnings"]:
        warnings.warn(_text(doubt), stacklevel=4 if thinned else 3)
    return found


def _from_texts(cells: list[str]) -> NDArray[Any]:
    if all(cell.lower() in ("true", "false") for cell in cells):
        return np.array([cell.lower() == "true" for cell in cells], bool)
    return np.array(cells, object)


def _definition(crs: Any) -> str:
    return "" if crs is None else str(crs.to_wkt() if hasattr(crs, "to_wkt") else crs)


def _whole(given: Mapping[str, Any], name: str, allowed: range) -> int | None:
    if (value := given.get(name)) is None:
        return None
    if operator.index(value) not in allowed:
        raise InvalidInput(f"{name} is from {allowed[0]} to {allowed[-1]}, not {value}")
    return operator.index(value)


def _require_among(given: Mapping[str, Any], name: str, choices: Sequence[object]) -> None:
    if (value := given.get(name)) is not None and value not in choices:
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
