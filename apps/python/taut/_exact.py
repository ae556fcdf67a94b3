"""Numbers in host memory, brought to a type that the library takes without changing any.

An exact array has one of the four native types, or else holds ints and Fractions as objects.
"""

import math
import numbers
import os
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from taut import _native
from taut._errors import InvalidInput

NATIVE_TYPES = ("float64", "float32", "int64", "int32")
WIDER_TYPES = {
    **dict.fromkeys(("bool", "int8", "int16", "uint8", "uint16"), "int32"),
    **dict.fromkeys(("float16", "bfloat16"), "float32"),
    "uint32": "int64",
}
"""For each narrow type, the native one that holds all its values."""

WHOLE_DOUBLES = 2**53
"""A double holds every integer up to this size."""

_NATIVE_DTYPES = frozenset(map(np.dtype, NATIVE_TYPES))


def exact_array(values: Any) -> NDArray[Any]:
    """Copies an array only if the library cannot read it where it lies."""
    array = values if type(values) is np.ndarray else _as_numpy(values)
    if array.dtype in _NATIVE_DTYPES:
        flags = array.flags
        if flags.aligned and (flags.c_contiguous or _steps_forward(array)):
            return array
        return array.copy()
    name = array.dtype.name
    if array.dtype.names:
        return joined([array[field] for field in array.dtype.names], np.column_stack)
    if name in NATIVE_TYPES or name in WIDER_TYPES:
        return array.astype(WIDER_TYPES.get(name, name))
    if array.dtype.kind not in "ufO":
        raise TypeError(f"coordinates must be real numbers, not {array.dtype}")
    return narrowed(array)


def narrowed(array: NDArray[Any]) -> NDArray[Any]:
    """The same numbers as int64 or float64 if either holds them all, or else as objects."""
    if array.dtype == object:
        kinds = set(map(type, array.flat))
        if kinds <= {float, np.float64}:
            return array.astype(np.float64)
        if not kinds <= {int, float}:
            array = rationals(array, finite=False)
    for name in ("float64", "int64") if array.dtype.kind == "f" else ("int64", "float64"):
        if (copy := converted(array, name)) is not None:
            return copy
    return rationals(array)


def converted(array: NDArray[Any], name: str) -> NDArray[Any] | None:
    """The array in that type, if that changes no value."""
    try:
        with np.errstate(all="ignore"):
            copy = array.astype(name)
    except (OverflowError, ValueError):
        return None
    # Python compares its numbers exactly, and a long double holds every 64-bit integer.
    roomy = object if array.dtype == object else np.longdouble
    with np.errstate(invalid="ignore"):
        same = copy.astype(roomy) == array.astype(roomy, copy=False)
    return copy if np.all(same | np.isnan(copy)) else None


def whole_doubles(array: NDArray[Any], what: str) -> NDArray[np.float64]:
    """For numbers that a call takes as doubles. Only fractions may be rounded."""
    near = array.astype(np.float64)
    large = np.abs(near) >= WHOLE_DOUBLES
    if converted(array[large], "float64") is None:
        raise InvalidInput(f"no double holds an integer in {what}: round it, or move it nearer 0")
    return near


def joined(arrays: Iterable[Any], join: Any = np.concatenate) -> NDArray[Any]:
    """Joins arrays of any types, where NumPy alone would round integers to doubles."""
    parts = [exact_array(array) for array in arrays]
    filled = [part for part in parts if part.size] or parts[:1]
    name = common_type(filled)
    if name is None:
        return narrowed(join([part.astype(object) for part in parts]))
    return np.asarray(join([part.astype(name, copy=False) for part in parts]))


def columns_of(table: Any) -> list[Any] | None:
    """Of a table of pandas, Polars or Arrow, whose conversion as a whole would round integers."""
    if hasattr(table, "iloc"):
        return [table.iloc[:, k] for k in range(table.shape[1])] if table.ndim == 2 else None
    if type(getattr(table, "dtype", None)).__name__ == "Struct":
        table = table.struct.unnest()
    if hasattr(table, "columns") and hasattr(table, "__getitem__"):
        return [table[name] for name in getattr(table, "column_names", table.columns)]
    return None


def type_name(array: Any) -> str:
    """Of an array of any library, as NumPy spells it."""
    return str(array.dtype).removeprefix("torch.")


def common_type(arrays: Sequence[Any]) -> str | None:
    """A native type that holds the values of all these arrays, on the host or a device."""
    names = {type_name(array) for array in arrays}
    if "object" in names:
        return None
    if len(names) == 1:
        return names.pop()
    if names == {"int32", "int64"}:
        return "int64"
    longs = [array for array in arrays if type_name(array) == "int64" and 0 not in array.shape]
    if all(-WHOLE_DOUBLES <= int(a.min()) and int(a.max()) <= WHOLE_DOUBLES for a in longs):
        return "float64"
    return None


def rationals(array: NDArray[Any], finite: bool = True) -> NDArray[Any]:
    """The values as Python's ints and Fractions. Unless `finite`, NaN and infinity stay floats."""
    width = array.size // len(array) if array.ndim > 1 and array.size else 1
    exact = np.empty(array.size, object)
    exact[:] = [_rational(value, k // width, finite) for k, value in enumerate(array.flat)]
    return exact.reshape(array.shape)


def nearest(array: NDArray[Any]) -> NDArray[np.float64]:
    """The nearest doubles, which are infinite beyond their range."""
    if array.dtype != object:
        return array.astype(np.float64, copy=False)
    return np.array([_nearest(value) for value in array.flat], np.float64).reshape(array.shape)


def as_limbs(arrays: Sequence[NDArray[Any]]) -> tuple[list[NDArray[np.uint64]], int]:
    """The arrays as wide integers of one width, and the number that they were multiplied by."""
    exact = [array if array.dtype == object else rationals(array) for array in arrays]
    scale = 1
    for denominator in {value.denominator for array in exact for value in array.flat}:
        scale = math.lcm(scale, denominator)
        _require_width(scale.bit_length())
    integers = [[v.numerator * (scale // v.denominator) for v in array.flat] for array in exact]
    bits = 1 + max((max(v, ~v).bit_length() for some in integers for v in some), default=0)
    _require_width(bits)
    limbs = -(-bits // 64)
    packed = [b"".join(v.to_bytes(8 * limbs, "little", signed=True) for v in s) for s in integers]
    return [
        np.frombuffer(words, "<u8").reshape(*array.shape, limbs)
        for words, array in zip(packed, arrays)
    ], scale


def from_limbs(limbs: NDArray[np.uint64]) -> NDArray[Any]:
    """Wide integers as Python's."""
    rows = limbs.reshape(-1, limbs.shape[-1])
    whole = np.empty(len(rows), object)
    whole[:] = [int.from_bytes(row.tobytes(), "little", signed=True) for row in rows]
    return whole.reshape(limbs.shape[:-1])


def _require_width(bits: int) -> None:
    if bits > _native.max_coordinate_bits:
        raise InvalidInput(
            f"coordinates may have {_native.max_coordinate_bits} bits over their common "
            f"denominator, and these need {bits} or more"
        )


def _steps_forward(array: NDArray[Any]) -> bool:
    """From one point to the next. Within a point, any whole step will do."""
    return array.strides[0] >= 0 and all(step % array.itemsize == 0 for step in array.strides)


def _as_numpy(values: Any) -> NDArray[Any]:
    if isinstance(values, np.ndarray):
        _require_unmasked(values)
        return np.asarray(values)
    if isinstance(values, (str, bytes, os.PathLike)):
        raise TypeError("points must be numbers; for a file, use read_hull or read_points")
    if hasattr(values, "dask") and hasattr(values, "columns"):
        raise TypeError("for a Dask data frame, use taut.dask")
    if hasattr(values, "iloc"):
        return _from_pandas(values)
    if (columns := columns_of(values)) is not None:
        return joined([np.asanyarray(column) for column in columns], np.column_stack)
    if hasattr(values, "__array__"):
        return _as_numpy(np.asanyarray(values))
    if isinstance(values, Iterable) and not isinstance(values, (Sequence, dict)):
        values = list(values)
    _require_unmasked(values)
    try:
        array = np.asarray(values)
    except ValueError:
        raise InvalidInput("the points do not all have the same number of coordinates") from None
    if array.dtype == np.float64 and (np.abs(array) >= WHOLE_DOUBLES).any():
        exact = np.array(values, object)  # NumPy may have rounded integers among the floats.
        if not all(isinstance(value, float) for value in exact.flat):
            return exact
    return array


def _require_unmasked(values: Any) -> None:
    if _may_hold_masks(values) and _has_masked(values):
        rows = values if isinstance(values, Sequence) else np.atleast_1d(values)
        if isinstance(rows, np.ndarray) and not rows.dtype.names and rows.dtype != object:
            row = int(np.argwhere(np.ma.getmaskarray(rows))[0, 0])
        else:
            row = next(k for k, each in enumerate(rows) if _has_masked(each))
        raise InvalidInput(f"point {row} has a masked coordinate", row)


def _may_hold_masks(values: Any) -> bool:
    """Looks only at types, which is quick for lists of plain numbers and of rows of those."""
    if not isinstance(values, (list, tuple)):
        return True
    kinds = set(map(type, values))
    if kinds <= {list, tuple}:
        kinds = set(map(type, chain.from_iterable(values)))
    return not all(
        kind in (float, int, np.ndarray) or issubclass(kind, np.generic) for kind in kinds
    )


def _has_masked(values: Any) -> bool:
    """Whether an array has a masked value, or a list holds one. NumPy's conversion drops masks."""
    if isinstance(values, Sequence) and not isinstance(values, (str, bytes, memoryview)):
        return any(map(_has_masked, values))
    if type(values) is np.ndarray or not hasattr(values, "__array__"):
        return False
    mask = np.asarray(np.ma.getmask(np.asanyarray(values)))
    return bool(np.frombuffer(mask.tobytes(), bool).any())  # A structured one has fields.


def _from_pandas(values: Any) -> NDArray[Any]:
    if values.ndim == 1:
        if not isinstance(values.dtype, np.dtype) and values.hasnans:
            row = int(values.isna().to_numpy().argmax())
            raise InvalidInput(f"point {row} has a missing coordinate", row)
        return np.asarray(values.to_numpy(getattr(values.dtype, "numpy_dtype", None)))
    types = set(values.dtypes)
    if len(types) <= 1 and all(isinstance(each, np.dtype) for each in types):
        return np.asarray(values.to_numpy())
    return joined(columns_of(values) or (), np.column_stack)


def _rational(value: Any, row: int, finite: bool) -> int | Fraction | float:
    if type(value) is int or type(value) is Fraction:
        return value
    if isinstance(value, (numbers.Integral, np.bool_)):
        return int(value)
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if not hasattr(value, "as_integer_ratio"):
        kind = type(value).__name__
        raise TypeError(f"coordinates must be real numbers, but point {row} has a {kind}")
    if isinstance(value, Decimal) and value:
        _require_width(3 * abs(value.adjusted()))  # Before its digits are written out.
    try:
        return Fraction(*value.as_integer_ratio())
    except (ValueError, OverflowError):
        if not finite:
            return float(value)
        raise InvalidInput(f"point {row} has a coordinate that is NaN or infinite", row) from None


def _nearest(value: int | Fraction) -> float:
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def offsets_of(sizes: Any) -> NDArray[np.int64]:
    """Where each of some runs starts, and then their end."""
    return np.concatenate([[0], np.cumsum(sizes)]).astype(np.int64)
