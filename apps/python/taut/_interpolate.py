"""Values between scattered points."""

import math
from typing import Any, Literal, TypeAlias, get_args

import numpy as np

from taut import _ground, _native
from taut._delaunay import Triangulation, delaunay
from taut._errors import InvalidInput
from taut._executors import Lease
from taut._libraries import HOST, Array
from taut._located import field_of, in_order_of, located, queries_for, without_field
from taut._locations import Meeting, handed_values, values_from
from taut._operands import Operand, delivered, meeting_place, operand, points_from
from taut._systems import System

Method: TypeAlias = Literal["linear", "nearest", "natural"]
Repeats: TypeAlias = Literal["first", "min", "max", "mean"]


def choice_number(name: str, word: str, choices: Any) -> int:
    """The word's place in a Literal."""
    if word not in (words := get_args(choices)):
        raise InvalidInput(f"{name} is one of {', '.join(map(repr, words))}, not {word!r}")
    return words.index(word)


def surface_options(
    method: Method, max_edge: float | None, repeats: Repeats
) -> _native.SurfaceOptions:
    longest = math.inf if max_edge is None else float(max_edge)
    if not longest >= 0:
        raise InvalidInput(f"max_edge is a length of 0 or more, not {max_edge}")
    return _native.SurfaceOptions(
        choice_number("method", method, Method), longest, choice_number("repeats", repeats, Repeats)
    )


def interpolate(
    points: Any,
    values: Any,
    queries: Any,
    method: Method = "linear",
    *,
    repeats: Repeats = "first",
    max_edge: float | None = None,
    crs: Any = None,
    planar: bool = False,
) -> Array:
    """The values at some queries, from those at 2D or 3D points, or at a Triangulation's.

    `values` has a number or an array for each point, or is the name of a field. "linear" gives the
    double nearest to the exact value, and "natural" Sibson's, in 2D. Both are NaN strictly outside
    the hull. "nearest" answers everywhere, and the first row wins a tie.

    `repeats` settles equal points. With `max_edge`, a query between points further apart, or outside
    the hull, gets NaN. Geographic points are taken on the sphere, with `max_edge` in metres.
    """
    options = surface_options(method, max_edge, repeats)
    mesh = points if isinstance(points, Triangulation) else None
    if mesh is None:
        found = located(without_field(points, values), crs, planar)
        given, system, columns = points_from(found.points), found.system, found.columns
    elif method == "natural" and "has_weights" in mesh._parts:
        raise InvalidInput("natural neighbours need a triangulation without weights")
    else:
        given, system, columns = mesh._vertices(), mesh._system, mesh._columns
    own = values_from(field_of(points, values), given.array.shape[0])
    asked = operand(queries_for(system, in_order_of(columns, queries)))
    shape = (*asked.array.shape[:-1], *own.array.shape[1:])
    if len(asked.array.shape) > 2:
        asked = Operand(asked.array.reshape(-1, asked.array.shape[-1]), asked.place)
    if tuple(asked.array.shape) == (0,):
        shape = (0, *shape)
    if system is not None and system.geographic:
        return _on_sphere(system, given, own, asked, options).reshape(shape)
    if mesh is None and (method != "nearest" or max_edge is not None):
        place = meeting_place(given.place, asked.place, own.place)
        if place.device != given.place.device and given.exact is None and not given.is_wide:
            given = operand(delivered(given.array, place))
        mesh = delaunay(given)
    with Meeting(given, asked, mesh, own.place, max_edge is not None) as met:
        handed = handed_values(own, met.executor, met.working_place)
        mixed = met.executor.interpolate(met.points, met.mesh, met.queries, handed, options)
        return met.result(mixed).reshape(shape)


def _on_sphere(
    system: System,
    points: Operand,
    values: Operand,
    queries: Operand,
    options: _native.SurfaceOptions,
) -> Array:
    place = meeting_place(queries.place, values.place)
    listed = np.atleast_2d(queries.on_host()) if queries.array.size else np.empty((0, 2))
    sought = _ground.finite_queries(points_from(listed, what="queries"))
    with Lease(HOST) as executor:
        handed = handed_values(values, executor, HOST)
        found = executor.sphere_values(system, _ground.doubles(points), sought, handed, options)
    return delivered(found, place)
