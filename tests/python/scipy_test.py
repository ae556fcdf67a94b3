"""taut.ConvexHull beside SciPy's, on input that SciPy gets right."""

import pickle

import numpy as np
import pytest

import taut

spatial = pytest.importorskip("scipy.spatial")


def by_simplex(hull):
    """Each simplex's equation, and the simplex opposite each of its vertices."""
    names = [frozenset(simplex) for simplex in hull.simplices.tolist()]
    return {
        name: (tuple(equation), {v: names[n] for v, n in zip(simplex, across)})
        for name, simplex, equation, across in zip(
            names, hull.simplices, hull.equations, hull.neighbors
        )
    }


def assert_like(ours, theirs):
    for name in ("ndim", "npoints", "nsimplex", "good"):
        assert getattr(ours, name) == getattr(theirs, name)
    for name in ("points", "min_bound", "max_bound", "coplanar"):
        assert np.array_equal(getattr(ours, name), getattr(theirs, name)), name
    for name in ("points", "vertices", "simplices", "neighbors", "equations"):
        assert getattr(ours, name).dtype == getattr(theirs, name).dtype
    assert (ours.area, ours.volume) == pytest.approx((theirs.area, theirs.volume), rel=1e-12)
    start = theirs.vertices.tolist().index(ours.vertices[0])
    assert np.array_equal(ours.vertices, np.roll(theirs.vertices, -start))
    found, wanted = by_simplex(ours), by_simplex(theirs)
    assert found.keys() == wanted.keys()
    for name, (equation, across) in wanted.items():
        assert found[name][0] == pytest.approx(equation, rel=1e-9, abs=1e-9)
        assert found[name][1] == across


@pytest.mark.parametrize("space", [2, 3])
@pytest.mark.parametrize("count", [4, 20, 20_000])
@pytest.mark.parametrize("dtype", ["float64", "float32", "int64"])
def test_attributes_have_scipys_meanings(library, rng, space, count, dtype):
    points = (1e6 * rng.normal(size=(count, space))).astype(dtype)
    assert_like(taut.ConvexHull(library.array(points)), spatial.ConvexHull(points))


@pytest.mark.parametrize("space", [2, 3])
def test_points_are_added_from_a_reused_buffer(rng, space):
    buffer = rng.normal(size=(50, space))
    ours = taut.ConvexHull(buffer, incremental=True)
    everything = buffer.copy()
    for spread in (0.1, 2, 3):
        buffer[:] = spread * rng.normal(size=buffer.shape)
        ours.add_points(buffer)
        everything = np.concatenate([everything, buffer])
        assert_like(ours, spatial.ConvexHull(everything))
    with pytest.raises(taut.InvalidInput, match="point 1 "):
        ours.add_points([[9] * space, [np.nan] * space])
    ours.add_points([])
    ours.close()
    assert_like(pickle.loads(pickle.dumps(ours)), spatial.ConvexHull(everything))


def test_added_points_may_have_another_type():
    hull = taut.ConvexHull([(2**60, 0), (2**60 + 1, 1)])
    hull.add_points([(2.0**60, 0.5)])
    assert (hull.vertices.tolist(), hull.volume) == ([0, 1, 2], 0.25)
    assert hull.equations[:, :2] @ [1, 1] == pytest.approx([0, 0.2**0.5, -1])


@pytest.mark.parametrize("size", [1e-320, 1.0, 1.7e308])
def test_normals_have_unit_length_at_any_scale(size):
    hull = taut.ConvexHull(size * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]))
    assert hull.equations.tolist() == [[0, -1, -size], [1, 0, -size], [0, 1, -size], [-1, 0, -size]]


@pytest.mark.parametrize(
    ("points", "dimension", "simplices"),
    [
        ([(0, 0), (1, 1), (2, 2)], 1, [[0, 2], [2, 0]]),
        ([(1, 1)] * 3, 0, []),
        ([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 0)], 2, [[0, 1, 2]]),
        ([(0, 0, 0), (1, 1, 1)], 1, []),
    ],
)
def test_what_qhull_refuses_is_a_result(points, dimension, simplices):
    with pytest.raises(spatial.QhullError):
        spatial.ConvexHull(points)
    hull = taut.ConvexHull(points)
    assert (hull.dimension, hull.volume, hull.simplices.tolist()) == (dimension, 0, simplices)
    assert hull.neighbors.shape == (len(simplices), hull.ndim)
    assert hull.equations.shape == (len(simplices), hull.ndim + 1)


def test_options_are_needless_or_refused():
    assert taut.ConvexHull(np.eye(3), qhull_options="QJ Pp Qt").dimension == 2
    with pytest.raises(taut.InvalidInput, match="option QG4"):
        taut.ConvexHull(np.eye(3), qhull_options="Qt QG4")
