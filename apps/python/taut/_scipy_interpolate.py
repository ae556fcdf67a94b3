"""Stand-ins for SciPy's griddata, LinearNDInterpolator and NearestNDInterpolator."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from taut._errors import InvalidInput
from taut._exact import exact_array
from taut._interpolate import interpolate
from taut._scipy_delaunay import Delaunay


def _coordinates(points: Any, ndim: int | None = None) -> NDArray[Any]:
    """With the axes last. A tuple has an array for each axis."""
    if isinstance(points, tuple) and len(points) == 1:
        points = points[0]
    if isinstance(points, tuple):
        return np.stack(np.broadcast_arrays(*map(exact_array, points)), axis=-1)
    array = exact_array(points)
    return array.reshape(-1, ndim or 1) if array.ndim == 1 else array


def _in_plane(points: NDArray[Any]) -> NDArray[Any]:
    """Points of one coordinate lie on a line."""
    return np.pad(points, ((0, 0), (0, 1))) if points.shape[1] == 1 else points


class _Interpolator:
    def __init__(self, points: Any, values: Any, rescale: bool) -> None:
        points = _coordinates(points)
        self.values = np.asarray(values)
        if points.ndim != 2 or len(points) == 0:
            raise InvalidInput("invalid shape for input data points")
        if self.values.shape[:1] != points.shape[:1]:
            raise InvalidInput("different number of values and points")
        points = points.astype(float) if rescale else points
        self.offset = points.mean(axis=0) if rescale else None
        self.scale = (
            np.where(np.ptp(points, axis=0) > 0, np.ptp(points, axis=0), 1.0) if rescale else None
        )
        self.points = self._scaled(points)

    def _scaled(self, points: NDArray[Any]) -> NDArray[Any]:
        return points if self.offset is None else (points - self.offset) / self.scale

    def _queries(self, args: tuple[Any, ...]) -> tuple[NDArray[Any], tuple[int, ...]]:
        """As rows, and the shape that their values have."""
        queries = _coordinates(args, self.points.shape[1])
        if queries.shape[-1] != self.points.shape[1]:
            raise InvalidInput("number of dimensions in xi does not match x")
        rows = self._scaled(queries.reshape(-1, queries.shape[-1]))
        return rows, queries.shape[:-1] + self.values.shape[1:]


class LinearNDInterpolator(_Interpolator):
    """As SciPy's, in up to 3 dimensions. Each value is the double nearest to the exact one.

    `points` may be a `taut.Delaunay`. Of SciPy's own, only the points count.
    """

    def __init__(
        self, points: Any, values: Any, fill_value: Any = np.nan, rescale: bool = False
    ) -> None:
        is_mesh = hasattr(points, "simplices")
        if is_mesh and rescale:
            raise InvalidInput(
                "Rescaling is not supported when passing a Delaunay triangulation as ``points``."
            )
        super().__init__(points.points if is_mesh else points, values, rescale)
        self.is_complex = np.iscomplexobj(self.values)
        self.values = np.ascontiguousarray(self.values, complex if self.is_complex else float)
        self.fill_value = complex(fill_value) if self.is_complex else float(fill_value)
        self.tri = points if isinstance(points, Delaunay) else Delaunay(_in_plane(self.points))

    def __call__(self, *args: Any) -> NDArray[Any]:
        queries, shape = self._queries(args)
        parts = self.values.reshape(len(self.values), -1).view(float)
        is_finite = np.isfinite(queries.astype(float)).all(axis=1)
        sought = _in_plane(queries[is_finite])
        mixed = interpolate(self.tri._mesh, parts, sought).view(self.values.dtype)
        if (doubtful := np.flatnonzero(np.isnan(mixed[:, 0]))).size:
            mixed[doubtful[self.tri._mesh.find_simplex(sought[doubtful]) < 0]] = self.fill_value
        found = np.full((len(queries), mixed.shape[1]), self.fill_value)
        found[is_finite] = mixed
        return found.reshape(shape)


class NearestNDInterpolator(_Interpolator):
    """As SciPy's, in up to 3 dimensions. The nearest point is exact, and the first wins a tie.

    `tree_options` that only tune SciPy's search are ignored.
    """

    def __init__(
        self, x: Any, y: Any, rescale: bool = False, tree_options: dict[str, Any] | None = None
    ) -> None:
        if (tree_options or {}).get("boxsize") is not None:
            raise InvalidInput("taut has no periodic boxes")
        super().__init__(x, y, rescale)

    def __call__(
        self,
        *args: Any,
        distance_upper_bound: float = np.inf,
        p: float = 2,
        eps: float = 0,
        workers: int = 1,
    ) -> NDArray[Any]:
        if p != 2:
            raise InvalidInput("taut's distances are Euclidean, so p must be 2")
        queries, shape = self._queries(args)
        numbers = np.arange(len(self.points), dtype=float)
        rows = interpolate(_in_plane(self.points), numbers, _in_plane(queries), "nearest").astype(
            np.intp
        )
        found = self.values[rows]
        found = found.astype(float) if np.issubdtype(found.dtype, np.integer) else found
        if distance_upper_bound < np.inf:
            distances = np.linalg.norm(queries.astype(float) - self.points[rows], axis=1)
            found[distances >= distance_upper_bound] = np.nan
        return np.asarray(found).reshape(shape)


def griddata(
    points: Any,
    values: Any,
    xi: Any,
    method: str = "linear",
    fill_value: Any = np.nan,
    rescale: bool = False,
) -> NDArray[Any]:
    """As SciPy's, with the methods "linear" and "nearest". `interpolate` has a smooth one."""
    if method not in ("linear", "nearest"):
        raise InvalidInput(f"griddata's method is 'linear' or 'nearest', not {method!r}")
    listed = points if hasattr(points, "simplices") else _coordinates(points)
    if getattr(listed, "shape", ())[1:] == (1,):
        if isinstance(xi, tuple) and len(xi) != 1:
            raise InvalidInput("invalid number of dimensions in xi")
        xi = np.asarray(xi[0] if isinstance(xi, tuple) else xi)[..., None]
    if method == "nearest":
        return NearestNDInterpolator(getattr(listed, "points", listed), values, rescale)(xi)
    return LinearNDInterpolator(listed, values, fill_value, rescale)(xi)
