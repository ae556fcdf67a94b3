"""A stand-in for scipy.spatial.Voronoi."""

import itertools
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from taut._exact import offsets_of
from taut._executors import Lease
from taut._libraries import HOST
from taut._scipy_delaunay import Meshed

_EVEN_ORDERS = {
    2: [(0, 1, 2), (1, 2, 0), (2, 0, 1)],
    3: [(0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2), (1, 2, 0, 3), (1, 3, 2, 0), (2, 3, 0, 1)],
}
"""A simplex's corners, from each of its vertices in 2D and from each of its edges in 3D."""


class Voronoi(Meshed):
    """The Voronoi diagram of 2D or 3D points, with the attributes of `scipy.spatial.Voronoi`.

    Its vertices are the nearest doubles, and those that are equal are one. Flat, collinear and empty
    input is no error. `taut.voronoi` gives bounded cells, with their sizes.
    """

    @property
    def vertices(self) -> NDArray[np.float64]:
        """The centres of the empty spheres."""
        return self._centres[0]

    @property
    def ridge_points(self) -> NDArray[np.intc]:
        """The two points of each ridge, which is an edge in 2D and a face in 3D."""
        return self._ridges[0]

    @property
    def ridge_vertices(self) -> list[list[int]]:
        """Each ridge's vertices in their order round it, with -1 for infinity.

        As in SciPy, a face in 3D that has only one finite vertex is left out.
        """
        return self._ridges[1]

    @cached_property
    def ridge_dict(self) -> dict[tuple[int, ...], list[int]]:
        """From each ridge's points to its vertices."""
        return dict(zip(map(tuple, self.ridge_points.tolist()), self.ridge_vertices))

    @cached_property
    def point_region(self) -> NDArray[np.intp]:
        """Each point's place in `regions`. Equal points share one."""
        return np.unique(self._mesh.vertex_of, return_inverse=True)[1]

    @cached_property
    def regions(self) -> list[list[int]]:
        """Each distinct point's vertices, with -1 for infinity. In 2D they go counter-clockwise."""
        if self.dimension < self.ndim:
            return [[-1] for _ in np.unique(self._mesh.vertex_of)]
        if self.ndim == 2:
            return self._rings()[1]
        sites = np.concatenate([self._mesh.simplices.ravel(), self._mesh.hull.ravel()]).astype(
            np.int64
        )
        own = np.concatenate([self._centres[1].repeat(4), np.full(self._mesh.hull.size, -1)])
        pairs = np.unique((sites << 32) + own + 1)
        return _lists((pairs & 0xFFFFFFFF) - 1, np.unique(pairs >> 32, return_counts=True)[1])

    @cached_property
    def _centres(self) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
        """The distinct ones, and each simplex's place among them."""
        with Lease(HOST) as executor:
            found = executor.circumcentres(
                self._mesh._vertices().measured(executor), *self._mesh._rows
            )
        order = np.lexsort(found.T)
        is_new = np.ones(len(found), bool)
        is_new[1:] = (found[order[1:]] != found[order[:-1]]).any(axis=1)
        places = np.empty(len(found), np.intp)
        places[order] = np.cumsum(is_new) - 1
        return found[order[is_new]], places

    @cached_property
    def _ridges(self) -> tuple[NDArray[np.intc], list[list[int]]]:
        if self.dimension < self.ndim:
            return np.array(self._mesh.edges), [[-1, -1] for _ in self._mesh.edges]
        if self.ndim == 3:
            ends, rings = self._rings()
            has_area = np.array([len(ring) > 2 for ring in rings])
            return ends[has_area], list(itertools.compress(rings, has_area))
        corners, beyond = self._mesh.simplices, self._mesh.neighbours
        own, k = np.nonzero(beyond < np.arange(len(beyond))[:, None])
        places = np.append(self._centres[1], -1)
        ends = np.column_stack([corners[own, k - 1], corners[own, k - 2]])
        pairs = np.column_stack([places[beyond[own, k]], places[own]])
        has_length = pairs[:, 0] != pairs[:, 1]
        return ends[has_length], pairs[has_length].tolist()

    def _rings(self) -> tuple[NDArray[np.intc], list[list[int]]]:
        """Each vertex in 2D or edge in 3D, ascending, and the distinct centres round it."""
        corners, beyond = self._mesh.simplices, self._mesh.neighbours
        orders = np.array(_EVEN_ORDERS[self.ndim])
        simplex = np.arange(len(corners)).repeat(len(orders))
        places = np.tile(orders, (len(corners), 1))
        if self.ndim == 3:
            descends = corners[simplex, places[:, 0]] > corners[simplex, places[:, 1]]
            places[descends] = places[descends][:, [1, 0, 3, 2]]
        named = corners[simplex[:, None], places]
        hinges = named[:, 0].astype(np.int64) << 32 | named[:, self.ndim - 2]
        is_open = beyond[simplex, places[:, -1]] < 0
        order = np.lexsort((~is_open, hinges))
        firsts, sizes = np.unique(hinges[order], return_index=True, return_counts=True)[1:]
        starts, offsets = order[firsts], offsets_of(sizes + is_open[order[firsts]])

        centres = np.full(offsets[-1], -1)
        slot, at, before, after = (
            offsets[:-1],
            simplex[starts],
            named[starts, -2],
            named[starts, -1],
        )
        left = sizes
        while len(at):
            centres[slot] = self._centres[1][at]
            slot, at, before, after, left = (
                own[left > 1] for own in (slot, at, before, after, left)
            )
            following = beyond[at, (corners[at] == before[:, None]).argmax(axis=1)]
            apex = corners[following, (beyond[following] == at[:, None]).argmax(axis=1)]
            slot, at, before, after, left = slot + 1, following, after, apex, left - 1

        previous = np.arange(len(centres)) - 1
        previous[offsets[:-1]] = offsets[1:] - 1
        kept = centres != centres[previous]
        return named[starts, :-2], _lists(centres[kept], np.add.reduceat(kept, offsets[:-1]))


def _lists(values: NDArray[Any], sizes: NDArray[Any]) -> list[list[int]]:
    flat = values.tolist()
    return [flat[first:end] for first, end in itertools.pairwise(offsets_of(sizes).tolist())]
