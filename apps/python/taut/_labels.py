"""Labels of any kind, as the integers that the library groups by."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from taut._errors import InvalidInput
from taut._libraries import HOST, place_of
from taut._operands import Operand, integers_from


def numbered(labels: Any) -> tuple[Operand, NDArray[Any] | None]:
    """Integers in the labels' order; and the distinct labels, unless they are those integers."""
    place = place_of(labels)
    if place.device is not None:
        return integers_from(labels, "labels on a GPU"), None
    array = label_array(labels if place.library is None else place.library.on_host(labels))
    if array.dtype.kind == "i" or (array.dtype.kind == "u" and array.itemsize < 8):
        return Operand(integers_from(array, "labels").array, place), None
    numbers, distinct = _ranked(array)
    return Operand(numbers, HOST), distinct


def label_array(labels: Any) -> NDArray[Any]:
    """One dimension, with a tuple for each row of a table. None may be missing."""
    if isinstance(labels, (str, bytes)) or not hasattr(labels, "__iter__"):
        raise TypeError(f"labels must have a label for each point, and {labels!r} is just one")
    if hasattr(labels, "iloc"):
        _require_present(labels.isna().to_numpy())
        if labels.ndim == 1:
            return np.asarray(labels.to_numpy(getattr(labels.dtype, "numpy_dtype", None)))
        return np.fromiter(labels.itertuples(index=False, name=None), object, len(labels))
    if hasattr(labels, "__array__"):
        array = np.asarray(labels)
    else:  # NumPy would turn 1 and "1", or two long integers beside a float, into one label.
        items = [tuple(item) if isinstance(item, list) else item for item in labels]
        array = np.fromiter(items, object, len(items))
        if len({type(item) for item in items}) == 1 and isinstance(items[0], (str, int, float)):
            typed = np.asarray(items)
            array = typed if typed.dtype.kind != "f" or isinstance(items[0], float) else array
    if array.ndim == 2:
        array = np.fromiter(map(tuple, array.tolist()), object, len(array))
    if array.ndim != 1:
        raise InvalidInput(f"there must be a label for each point, not the shape {array.shape}")
    if array.dtype == object:
        missing = (item is None or (isinstance(item, float) and math.isnan(item)) for item in array)
        _require_present(np.fromiter(missing, bool, len(array)))
    elif array.dtype.kind in "fmM":
        _require_present(np.isnan(array))
    return array


def _require_present(missing: NDArray[np.bool_]) -> None:
    if missing.any():
        row = int(np.argwhere(missing)[0, 0])
        raise InvalidInput(f"the label of point {row} is missing", row)


def _ranked(array: NDArray[Any]) -> tuple[NDArray[np.int64], NDArray[Any]]:
    if array.dtype != object:
        distinct, numbers = np.unique(array, return_inverse=True)
        return numbers.astype(np.int64, copy=False), distinct
    items = array.tolist()
    try:
        ordered = sorted(set(items))
    except TypeError as fault:
        raise TypeError(f"the labels cannot be put in order: {fault}") from None
    ranks = {label: rank for rank, label in enumerate(ordered)}
    numbers = np.fromiter(map(ranks.__getitem__, items), np.int64, len(items))
    return numbers, np.fromiter(ordered, object, len(ordered))
