"""A call's arguments: checked, and handed to an executor where they lie."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from taut import _exact, _native
from taut._errors import InvalidInput
from taut._executors import Lease
from taut._geometries import positions_of, require_every_point
from taut._libraries import HOST, Array, Place, in_native_type, place_of
from taut._point_set import PointSet
from taut._runs import Run, run_of
from taut._tables import require_coordinates

_LEGACY_STREAM = 1
"""DLPack's number for CUDA's default stream, which CUDA calls 0."""


class Operand(NamedTuple):
    """An exact NumPy array, or a library's array of a native type on a device."""

    array: Array
    place: Place
    exact: Run | None = None
    """If `array` has only the nearest doubles, the points themselves."""

    @property
    def is_wide(self) -> bool:
        return self.place.device is None and self.array.dtype.hasobject

    def numbers(self) -> NDArray[Any]:
        """As an exact array on the host."""
        return self.on_host() if self.exact is None else self.exact.numbers()

    def take(self, rows: NDArray[Any]) -> "Operand":
        return Operand(self.on_host()[rows], HOST, None if self.exact is None else self.exact[rows])

    def on_host(self) -> NDArray[Any]:
        library, device = self.place
        if library is None or device is None:
            return np.asarray(self.array)
        return np.asarray(library.on_host(self.array))

    def as_type(self, name: str) -> "Operand":
        library, device = self.place
        if _exact.type_name(self.array) == name:
            return self
        if library is None or device is None:
            return Operand(self.array.astype(name), self.place)
        if not library.has_type(name):
            return Operand(self.on_host().astype(name), HOST)
        return Operand(library.cast(self.array, name), self.place)

    def beside(self, place: Place) -> "Operand":
        """Where a call at `place` can take it from."""
        return self if self.place.device in (None, place.device) else Operand(self.on_host(), HOST)

    def measured(self, executor: _native.Executor) -> Any:
        """Points as `handed` gives them, for a call whose result depends on their scale."""
        if self.exact is not None or not self.is_wide:
            return self.handed(executor, self.place)
        if any(value.denominator & (value.denominator - 1) for value in self.array.flat):
            raise InvalidInput("this call takes integers and floats, and no other fractions")
        return run_of(self.array).fields

    def handed(self, executor: _native.Executor, place: Place, contiguous: bool = False) -> Any:
        """As the executor takes it for a call at `place`, which for a frame must be the host."""
        library, device = self.place
        if self.exact is not None:
            return self.exact.fields
        if library is not None and device is not None:
            return library.capsule(
                library.readable(self.array, contiguous), executor.stream or _LEGACY_STREAM
            )
        if place.device is not None:
            return executor.upload(np.ascontiguousarray(self.array))
        return np.ascontiguousarray(self.array) if contiguous else self.array


def operand(values: Any, are_points: bool = True) -> Operand:
    if isinstance(values, Operand):
        return values
    if isinstance(values, Run):
        return Operand(values.nearest(), HOST, values)
    if isinstance(values, PointSet):
        return Operand(values.points, HOST, values._exact)
    if type(values).__module__.startswith("laspy.") and hasattr(values, "point_format"):
        return operand(_run_of_las(values))
    place = place_of(values)
    if place.framework is None:
        if are_points and (found := positions_of(values)) is not None:
            require_every_point(found)
            return Operand(found.points, HOST)
        if are_points and not isinstance(values, (list, tuple)):
            require_coordinates(values)
        return Operand(_exact.exact_array(values), place)
    if place.device is not None:
        return Operand(in_native_type(values, place.framework), place)
    if _exact.type_name(values) == "bfloat16":  # NumPy has none.
        values = place.framework.cast(values, "float32")
    array = _exact.exact_array(place.framework.on_host(values))
    return Operand(array, place if place.framework.has_type(array.dtype.name) else HOST)


def _run_of_las(cloud: Any) -> Run:
    """The exact points of laspy's LasData, or of one of its point records."""
    record = getattr(cloud, "points", cloud)
    if not hasattr(record, "scales"):
        raise InvalidInput("these LAS records have no scales: pass the LasData that they are from")
    if withheld := np.count_nonzero(record["withheld"]):
        raise InvalidInput(
            f"{withheld} of these LAS points are withheld: las[las.withheld == 0] leaves them out, "
            "and las.xyz takes them"
        )
    stored = np.column_stack([record[axis] for axis in "XYZ"])
    return Run(stored, tuple(map(float, record.scales)), tuple(map(float, record.offsets)))


def points_from(values: Any, dimension: int | None = None, what: str = "points") -> Operand:
    """Of the shape (n, 2) or (n, 3), or with just that dimension."""
    points = operand(values)
    shape = tuple(points.array.shape)
    if shape == (0,):
        return Operand(points.array.reshape(0, dimension or 2), points.place)
    if len(shape) != 2 or shape[1] not in ((dimension,) if dimension else (2, 3)):
        wanted = f"(n, {dimension})" if dimension else "(n, 2) or (n, 3)"
        hint = "; transpose them" if len(shape) == 2 and shape[0] in (2, 3) and shape[1] > 3 else ""
        raise InvalidInput(f"the {what} must have the shape {wanted}, not {shape}{hint}")
    return points


def integers_from(values: Any, what: str) -> Operand:
    integers = operand(values)
    shape = tuple(integers.array.shape)
    if len(shape) != 1:
        raise InvalidInput(f"the {what} must have one dimension, not the shape {shape}")
    if not _exact.type_name(integers.array).startswith("int"):
        if shape[0] != 0:
            raise TypeError(f"the {what} must be integers that int64 holds")
        return integers.as_type("int32")
    return integers


def meeting_place(*places: Place) -> Place:
    """The GPU that any argument lies on; or else the first library other than NumPy."""
    found = HOST
    for place in places:
        if found.device is None:
            found = place if found.framework is None or place.device is not None else found
        elif place.device not in (None, found.device):
            raise InvalidInput(f"the arrays lie on GPUs {found.device} and {place.device}")
    return found


def in_one_type(operands: Sequence[Operand]) -> list[Operand] | None:
    """The operands in one native type, if there is one for all their values."""
    if any(each.is_wide or each.exact is not None for each in operands):
        return None
    largest = max(operands, key=lambda each: each.array.shape[0])
    name = _exact.type_name(largest.array)
    others = [each for each in operands if _exact.type_name(each.array) != name]
    # A few points on the host change their type to spare the many a copy.
    if not all(
        each.place.device is None
        and 16 * len(each.array) <= largest.array.shape[0] + 16
        and _exact.converted(each.array, name) is not None
        for each in others
    ):
        common = _exact.common_type([each.array for each in operands])
        if common is None:
            return None
        name = common
    return [each.as_type(name) for each in operands]


def on_host_together(operands: Sequence[Operand]) -> list[Any]:
    """For a call on the host, of operands that no one native type holds."""
    if any(each.is_wide for each in operands) or all(each.exact is None for each in operands):
        return _exact.as_limbs([_exact.rationals(each.numbers()) for each in operands])[0]
    return [each.on_host() if each.exact is None else each.exact.fields for each in operands]


def delivered(result: NDArray[Any], place: Place) -> Array:
    """A result from the host, at `place`."""
    if place.device is None:
        return place.adopt(result)
    with Lease(place) as executor:
        return place.adopt(executor.upload(np.ascontiguousarray(result)))
