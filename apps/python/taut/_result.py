"""What hulls and triangulations have in common: arrays that are handed to their library on demand."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from taut._errors import InvalidInput
from taut._executors import Lease, config
from taut._libraries import HOST, Array, Place
from taut._located import in_order_of, queries_for
from taut._operands import Operand
from taut._runs import Exact, Run, run_of
from taut._systems import System

if TYPE_CHECKING:
    from typing_extensions import Self


class Parts:
    """`parts` are the compiled call's results by name. Where no native type holds the vertices,
    "exact" has them as Python's numbers, and "coordinates" may have the nearest doubles."""

    def __init__(self, parts: dict[str, Any], space: int, count: int, place: Place = HOST) -> None:
        self._parts = parts
        self._space = space
        self._count = count
        self._place = place
        self._adopted: dict[str, Array] = {}

    @property
    def crs(self) -> str | None:
        """The points' coordinate system, as pyproj and GeoPandas take it; None if they have none."""
        return None if self._system is None else self._system.definition

    @property
    def units(self) -> str | None:
        """Of lengths, such as "metre". Those of geographic points are on the ellipsoid."""
        if self._system is None:
            return None
        return "metre" if self._system.geographic else self._system.unit or None

    @property
    def _system(self) -> System | None:
        return System(*self._parts["system"]) if "system" in self._parts else None

    @property
    def _columns(self) -> Sequence[Hashable]:
        return tuple(self._parts.get("columns", ()))

    def _of_columns(self, names: Sequence[Hashable]) -> "Self":
        """Notes the names of the points' columns, by which a frame of queries goes."""
        if 2 <= len(names) <= 3:
            self._parts["columns"] = tuple(names)
        return self

    def _queries(self, queries: Any) -> Any:
        return queries_for(self._system, in_order_of(self._columns, queries))

    def to_host(self) -> "Self":
        """The same with NumPy arrays."""
        if self._place == HOST:
            return self
        parts = {name: self._on_host(name) for name in self._parts}
        return type(self)(parts, self._space, self._count)

    def __getstate__(self) -> dict[str, Any]:
        parts = self.to_host()._parts
        return {"version": 2, "parts": parts, "space": self._space, "count": self._count}

    def __setstate__(self, state: dict[str, Any]) -> None:
        parts = state["parts"]
        if state["version"] == 1 and "exact" in parts:  # It had them as Fractions.
            parts = parts | {"exact": run_of(parts["exact"]).fields}
        Parts.__init__(self, parts, state["space"], state["count"])

    def _labels(self) -> Array | None:
        if "labels" not in self._parts:
            return None
        library = self._place.framework
        narrows = library is not None and not library.has_type("int64")
        return self.to_host()._array("labels") if narrows else self._array("labels")

    def _require_space(self, name: str, space: int) -> None:
        if self._space != space:
            raise AttributeError(f"{name} is for {space}D points, and these are {self._space}D")

    def _array(self, name: str, space: int | None = None) -> Array:
        if space is not None:
            self._require_space(name, space)
        if name not in self._adopted:
            self._adopted[name] = self._shown(self._parts[name])
        return self._adopted[name]

    def _shown(self, part: Any) -> Array:
        """Later queries read the parts, so a caller on the host cannot write to them."""
        library, device = self._place
        if not isinstance(part, np.ndarray):
            return self._place.adopt(part)
        if library is not None and device is None and part.dtype.kind in "if":
            return library.adopt(part.copy())
        shown = part.view()
        shown.flags.writeable = False
        return shown

    def _on_host(self, name: str) -> Any:
        part = self._parts[name]
        if isinstance(part, (np.ndarray, int, float, tuple, dict)):
            return part
        with config(backend="auto"), Lease(self._place) as executor:
            return executor.download(part)

    def _vertices(self) -> Operand:
        if self._place.device is not None:
            return Operand(self._array("coordinates"), self._place)
        exact = Run(*self._parts["exact"]) if "exact" in self._parts else None
        return Operand(self._parts["coordinates"], self._place, exact)


class Result(Parts):
    """One hull, or many."""

    @property
    def count(self) -> int:
        """How many points the input had; also for one group's hull, those of all groups."""
        return self._count

    @property
    def indices(self) -> Array:
        """The vertices' rows in the input. Of equal points, the first stands for all.

        In 2D they go counter-clockwise from the lexicographically smallest. In 3D they ascend.
        """
        return self._array("indices")

    @property
    def coordinates(self) -> Array:
        """The points at `indices`. The input itself is not kept."""
        return self._array("coordinates")

    @property
    def fields(self) -> dict[str, Array]:
        """Those that `read_hull` was asked for, at `indices`."""
        return dict(self._parts.get("fields", {}))

    def _require_lengths(self, call: str) -> None:
        system = self._system
        if system is not None and (
            system.geographic or (self._space == 3 and system.height_unit != 1)
        ):
            raise InvalidInput(
                f"{call} needs one unit of length on all axes, which {system.name} has not: "
                "transform the points, or give planar=True"
            )

    def _exact_vertices(self) -> Exact:
        """Requires arrays on the host."""
        parts = self._parts
        return Run(*parts["exact"]) if "exact" in parts else np.asarray(parts["coordinates"])


def with_system(parts: dict[str, Any], system: System | None) -> dict[str, Any]:
    return parts if system is None else parts | {"system": tuple(system)}
