"""Queries in a mesh: where they meet its points, and where they lie."""

import contextlib
from typing import TYPE_CHECKING, Any

from taut import _native
from taut._errors import InvalidInput
from taut._executors import Lease
from taut._libraries import HOST, Array, Place
from taut._operands import Operand, delivered, meeting_place, on_host_together, operand, points_from
from taut._result import Parts

if TYPE_CHECKING:
    from typing_extensions import Self


class Meeting:
    """Points, any mesh of them, and queries, as one executor takes them. A lone query is one row.

    The work is done on a GPU that any of them, or the `values`, lie on. Only a mesh that lies on the
    host, and coordinates that no native type holds, keep it on the host.
    """

    def __init__(
        self,
        points: Operand,
        queries: Operand,
        mesh: Parts | None,
        values: Place = HOST,
        has_lengths: bool = False,
    ) -> None:
        space = points.array.shape[1]
        if tuple(queries.array.shape) == (space,):
            queries = Operand(queries.array.reshape(1, space), queries.place)
        self._pair = [points, points_from(queries, space, "queries")]
        self._mesh = mesh
        self._has_lengths = has_lengths
        self.place = meeting_place(queries.place, points.place, values)
        is_native = all(own.exact is None and not own.is_wide for own in self._pair)
        stays = is_native and (mesh is None or mesh._place.device == self.place.device)
        self.working_place = self.place if stays or self.place.device is None else HOST

    def __enter__(self) -> "Self":
        place, mesh = self.working_place, self._mesh
        with contextlib.ExitStack() as stack:
            self.executor = stack.enter_context(Lease(place))
            pair = [own.beside(place) for own in self._pair]
            if any(own.is_wide for own in pair) and not self._has_lengths:
                self.points, self.queries = on_host_together(pair)
            else:
                self.points, self.queries = (
                    own.measured(self.executor) if own.is_wide else own.handed(self.executor, place)
                    for own in pair
                )
            parts = (
                None if mesh is None else (mesh.to_host() if place.device is None else mesh)._parts
            )
            self.mesh = parts and (parts["simplices"], parts["neighbours"], parts.get("walls"))
            self._lease = stack.pop_all()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._lease.__exit__(kind, None, None)

    def result(self, found: Any) -> Array:
        """As an array of the arguments' library."""
        return (
            self.place.adopt(found)
            if self.place == self.working_place
            else delivered(found, self.place)
        )


def values_from(values: Any, count: int) -> Operand:
    """As doubles: one for each of so many points, or an array of any shape for each."""
    given = operand(values, are_points=False)
    shape = tuple(given.array.shape)
    if shape[:1] != (count,) or 0 in shape[1:]:
        raise InvalidInput(f"there are {count} points, but the values have the shape {shape}")
    return given.as_type("float64")


def handed_values(values: Operand, executor: _native.Executor, place: Place) -> Any:
    return (
        Operand(values.array.reshape(-1), values.place).beside(place).handed(executor, place, True)
    )


class Locations(Parts):
    """Where some queries lie in a mesh; see `Triangulation.locate`."""

    @property
    def simplices(self) -> Array:
        """One that holds each query, or -1 strictly outside the hull."""
        return self._array("simplices")

    @property
    def corners(self) -> Array:
        """The rows in the mesh's points of each query's simplex, or -1."""
        return self._array("corners")

    @property
    def weights(self) -> Array:
        """For each corner, the double nearest to its barycentric weight; NaN outside."""
        return self._array("weights")

    def interpolate(self, values: Any) -> Array:
        """The linear values at the queries, of a value or an array for each of the mesh's points."""
        given, place = values_from(values, self._count), self._place
        with Lease(place) as executor:
            found = executor.kept_values(
                self._parts["corners"],
                self._parts["weights"],
                self._count,
                handed_values(given, executor, place),
            )
        return place.adopt(found).reshape(len(self), *given.array.shape[1:])

    def __len__(self) -> int:
        return int(self.simplices.shape[0])

    def __repr__(self) -> str:
        return f"<taut.Locations of {len(self)} queries among {self._count} points>"
