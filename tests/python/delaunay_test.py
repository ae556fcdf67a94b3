"""Triangulations, and taut.Delaunay beside SciPy's on input that SciPy gets right."""

import pickle
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import pytest

import taut


def as_sets(simplices):
    return {frozenset(simplex) for simplex in simplices.tolist()}


@pytest.mark.parametrize("space", [2, 3])
def test_results_lie_in_the_input_s_library(library, rng, space):
    spatial = pytest.importorskip("scipy.spatial")
    points = rng.random((300, space)).astype(np.float32)
    queries = (1.2 * rng.random((100, space)) - 0.1).astype(np.float32)
    mesh, theirs = taut.delaunay(library.array(points)), spatial.Delaunay(points)
    simplices = library.numpy(mesh.simplices)
    assert mesh.dimension == space
    assert as_sets(simplices) == as_sets(theirs.simplices)
    assert as_sets(library.numpy(mesh.hull)) == as_sets(theirs.convex_hull)
    assert np.array_equal(library.numpy(mesh.points), points)
    offsets, indices = map(library.numpy, mesh.vertex_neighbours)
    assert np.array_equal(offsets, theirs.vertex_neighbor_vertices[0])
    assert 2 * len(library.numpy(mesh.edges)) == len(indices)
    found, wanted = (
        library.numpy(mesh.find_simplex(library.array(queries))),
        theirs.find_simplex(queries),
    )
    assert np.array_equal(found < 0, wanted < 0)
    assert np.array_equal(
        np.sort(simplices[found[found >= 0]]), np.sort(theirs.simplices[wanted[found >= 0]])
    )
    assert mesh.find_simplex(queries[0].tolist()) == found[0]
    again = pickle.loads(pickle.dumps(mesh))
    assert np.array_equal(again.neighbours, library.numpy(mesh.neighbours))
    assert np.array_equal(again.find_simplex(library.array(queries[:1])).tolist(), found[:1])


def test_groups_have_their_own_dimensions(library):
    points = library.array(np.array([(0, 0), (5, 5), (1, 0), (6, 5), (0, 1)], np.float32))
    meshes = taut.delaunay(points, labels=library.array(np.array([7, 3, 7, 3, 7], np.int32)))
    assert library.numpy(meshes.labels).tolist() == [3, 7]
    assert library.numpy(meshes.dimension).tolist() == [1, 2]
    assert [as_sets(library.numpy(own)) for own in meshes] == [
        {frozenset({1, 3})},
        {frozenset({0, 2, 4})},
    ]
    assert library.numpy(meshes.edges).tolist() == [[0, 2], [0, 4], [1, 3], [2, 4]]
    assert ElementTree.fromstring(meshes._repr_svg_()).tag.endswith("svg")


def test_no_number_is_rounded():
    line = [(Fraction(k, 10), Fraction(3 * k, 10)) for k in range(1, 9)]
    assert taut.delaunay(line).dimension == 1
    assert taut.delaunay(np.array(line, float)).dimension == 2
    far = 10**30
    mesh = taut.delaunay([(far, 0), (far + 2, 0), (far, 2)])
    assert mesh.find_simplex([(far + 1, 1), (far + 1, Fraction(1001, 1000))]).tolist() == [0, -1]
    assert taut.delaunay(np.empty((0, 3))).simplices.shape == (0, 4)
    with pytest.raises(taut.InvalidInput):
        taut.delaunay([(0, 0), (1, np.nan)])


def test_pictures_are_bounded_and_matplotlib_takes_the_mesh(rng):
    figures = pytest.importorskip("matplotlib.figure")
    mesh = taut.delaunay(rng.random((100_000, 2)))
    assert len(mesh._repr_svg_()) < 5_000_000
    assert taut.delaunay(rng.random((9, 3)))._repr_svg_() is None
    small = taut.delaunay(rng.random((20, 2)))
    axes = figures.Figure().subplots()
    for arguments in ((small.to_matplotlib(),), (*small.points.T, small.simplices)):
        assert len(axes.triplot(*arguments)[0].get_xdata()) == 3 * len(small.edges)


@pytest.mark.parametrize("space", [2, 3])
def test_attributes_have_scipys_meanings(rng, space):
    spatial = pytest.importorskip("scipy.spatial")
    points = rng.normal(size=(200, space))
    points = np.concatenate([points, points[:3]])
    ours = taut.Delaunay(points[:50], incremental=True)
    assert ours.nsimplex == len(ours.transform)
    ours.add_points(points[50:])
    theirs = spatial.Delaunay(points[:200])
    assert as_sets(ours.simplices) == as_sets(theirs.simplices)
    for name in (
        "points",
        "simplices",
        "neighbors",
        "transform",
        "equations",
        "convex_hull",
        "coplanar",
        "vertex_to_simplex",
        "good",
    ):
        assert getattr(ours, name).dtype == getattr(theirs, name).dtype, name
        assert getattr(ours, name).shape[1:] == getattr(theirs, name).shape[1:], name
    assert ours.coplanar[:, ::2].tolist() == [[200, 0], [201, 1], [202, 2]]
    assert (ours.simplices[ours.vertex_to_simplex[:200]] == np.arange(200)[:, None]).any(1).all()

    queries = rng.normal(size=(4, 5, space)) / 3
    found = ours.find_simplex(queries)
    matrices = ours.transform[found]
    weights = np.einsum("abij,abj->abi", matrices[..., :-1, :], queries - matrices[..., -1, :])
    weights = np.concatenate([weights, 1 - weights.sum(-1, keepdims=True)], -1)
    assert (weights >= 0).all()
    assert np.allclose(np.einsum("abi,abij->abj", weights, points[ours.simplices[found]]), queries)
    assert (np.take_along_axis(ours.plane_distance(queries), found[..., None], -1) > 0).all()
    assert ours.plane_distance(points).max() < 1e-9


def test_find_simplex_is_exact_unless_given_a_tolerance():
    mesh = taut.Delaunay([(0, 0), (1, 0), (0, 1)])
    queries = [(0.5, 0), (0.5, -1e-20), (np.nan, 0)]
    assert mesh.find_simplex(queries).tolist() == [0, -1, -1]
    assert mesh.find_simplex(queries, tol=1e-9).tolist() == [0, 0, -1]
    assert mesh.find_simplex((0.2, 0.2)).shape == ()
    with pytest.raises(ValueError, match="furthest"):
        taut.Delaunay(mesh.points, furthest_site=True)
