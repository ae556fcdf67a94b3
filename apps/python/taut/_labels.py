"""Labels of any kind, as the integers that the library groups by."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from taut import _exact
from taut._errors import InvalidInput
from taut._libraries import HOST, place_of
from taut._operands import Operand, integers_from


def numbered(labels: Any) -> tuple[Operand, NDArray[Any] | None]:
    """Integers in the labels' order; and the distinct labels, unless they are those integers."""
    if place_of(labels).device is not None:
        return integers_from(labels, "labels on a GPU"), None
    array = label_array(labels)
    if array.dtype.kind == "i" or (array.dtype.kind == "u" and array.itemsize < 8):
        return integers_from(array, "labels"), None
    numbers, distinct = _ranked(array)
    return Operand(numbers, HOST), distinct


def places_among(known: NDArray[Any], labels: Any) -> NDArray[np.int64]:
    """Of each label, among the distinct ones that are known."""
    asked = label_array(labels)
    if known.dtype.kind == asked.dtype.kind != "O":
        places = np.searchsorted(known, asked).astype(np.int64)
        places[~np.isin(asked, known)] = -1
    else:
        place_by_label = {label: place for place, label in enumerate(known.tolist())}
        places = np.array([place_by_label.get(label, -1) for label in asked.tolist()], np.int64)
    if (places < 0).any():
        row = int(places.argmin())
        raise InvalidInput(f"no group has the label of query {row}, {asked[row]}", row)
    return places


def label_array(labels: Any) -> NDArray[Any]:
    """On the host in one dimension, with a tuple for each row of a table. None may be missing."""
    if (library := place_of(labels).framework) is not None:
        labels = library.on_host(labels)
    if hasattr(labels, "levels"):  # A MultiIndex.
        labels = labels.to_frame()
    columns = _exact.columns_of(labels)
    if columns is None and getattr(labels, "ndim", 1) == 2:
        columns = list(labels.T)
    if columns is not None:
        return _objects([*zip(*(_column(column).tolist() for column in columns))])
    return _column(labels)


def plain_label(label: Any) -> Any:
    """As JSON takes it."""
    if isinstance(label, tuple):
        return [plain_label(part) for part in label]
    if isinstance(label, np.generic) and label.dtype.kind in "biufU":
        return label.item()
    return label if isinstance(label, (str, int, float)) else str(label)


def _column(labels: Any) -> NDArray[Any]:
    if hasattr(labels, "isna"):
        _require_present(np.asarray(labels.isna()))
        return np.asarray(labels.to_numpy(getattr(labels.dtype, "numpy_dtype", None)))
    if hasattr(labels, "__array__"):
        array = np.asanyarray(labels)
        if np.ma.isMaskedArray(array):
            _require_present(np.ma.getmaskarray(array))
        array = np.asarray(array)
    elif isinstance(labels, (str, bytes)) or not hasattr(labels, "__iter__"):
        raise TypeError(f"labels must have a label for each point, and {labels!r} is just one")
    else:
        array = _from_items([tuple(item) if isinstance(item, list) else item for item in labels])
    if array.ndim != 1:
        raise InvalidInput(f"there must be a label for each point, not the shape {array.shape}")
    if array.dtype == object:
        _require_present(np.fromiter(map(_is_missing, array), bool, len(array)))
    elif array.dtype.kind in "fmM":
        _require_present(np.isnan(array))
    return array


def _from_items(items: list[Any]) -> NDArray[Any]:
    """NumPy alone would make one label of 1 and "1", or of two long integers beside a float."""
    if len(set(map(type, items))) == 1 and isinstance(items[0], (str, int, float, np.generic)):
        typed = np.asarray(items)
        if typed.dtype.kind != "f" or not isinstance(items[0], int):
            return typed
    return _objects(items)


def _objects(items: list[Any]) -> NDArray[np.object_]:
    return np.fromiter(items, object, len(items))


def _is_missing(label: Any) -> bool:
    if isinstance(label, (str, int)):
        return False
    if isinstance(label, tuple):
        return any(map(_is_missing, label))
    if isinstance(label, (float, np.floating, np.datetime64)):
        return bool(np.isnan(label))
    return label is None or type(label).__name__ in ("NAType", "NaTType", "MaskedConstant")


def _require_present(missing: NDArray[np.bool_]) -> None:
    if missing.any():
        row = int(missing.argmax())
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
    return np.fromiter(map(ranks.__getitem__, items), np.int64, len(items)), _objects(ordered)
