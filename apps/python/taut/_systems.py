"""Coordinate systems, and which points are places on the ground. docs/places.md has the rules."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from taut import _native
from taut._errors import FileError, InvalidInput


class System(NamedTuple):
    definition: str
    name: str
    unit: str
    geographic: bool
    """x and y are degrees, and are taken as places."""
    semi_major: float
    flattening: float
    height_unit: float
    is_implied: bool
    """Only the columns' names or the format say so."""


def implied_system() -> System:
    return System(*_native.implied_system())


def system_from(crs: Any) -> System:
    """Of a code, of WKT, or of pyproj's CRS, which needs no PROJ of taut's."""
    if not hasattr(crs, "to_wkt"):
        try:
            return System(*_native.stated_system(str(crs)))
        except FileError as fault:
            raise InvalidInput(str(fault)) from None
    axes, figure = crs.axis_info, crs.ellipsoid
    across = 1.0 if crs.is_geographic else axes[0].unit_conversion_factor
    return System(
        definition=crs.srs if crs.srs.startswith("EPSG:") else crs.to_wkt(),
        name=crs.name,
        unit=axes[0].unit_name,
        geographic=crs.is_geographic and axes[0].unit_name.lower().startswith("degree"),
        semi_major=figure.semi_major_metre if figure else 0.0,
        flattening=1 - figure.semi_minor_metre / figure.semi_major_metre if figure else 0.0,
        height_unit=axes[2].unit_conversion_factor / across if len(axes) > 2 else 1.0,
        is_implied=False,
    )


def common_system(
    one: System | None, other: System | None, origins: tuple[str, str], space: int
) -> System | None:
    """That of two sets of points that are to meet."""
    if one is None or other is None:
        return one or other
    if one.definition != other.definition:
        # planar= changes how degrees are taken, and not what they are.
        first, second = (own._replace(geographic=own.unit == "degree") for own in (one, other))
        _native.require_one_system(first, origins[0], second, origins[1], space)
    return other if one.is_implied else one


def checked(system: System | None, points: NDArray[np.float64]) -> System | None:
    """What is left of a geographic system, given the points that are said to be in it."""
    if system is None or not system.geographic:
        return system
    if _native.are_degrees(points, -180 if system.is_implied else -360):
        return system
    if not np.isfinite(points).all():
        row = int(np.isfinite(points).all(axis=1).argmin())
        raise InvalidInput(f"point {row} has a coordinate that is NaN or infinite", row)
    if not system.is_implied:
        raise InvalidInput(
            f"the system is {system.name}, but some points lie beyond the range of degrees: x is "
            "the longitude, and planar=True takes them as plain numbers"
        )
    return None
