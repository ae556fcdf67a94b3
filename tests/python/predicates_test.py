"""Predicates, sorts and de-duplication."""

from fractions import Fraction

import numpy as np
import oracle
import pytest
from oracle import det, dot, minus, sign

import taut


def distances(a, b, c, d):
    return sign(dot(minus(b, a), minus(b, a)) - dot(minus(d, c), minus(d, c)))


def dot_product(a, b, c, d):
    return sign(dot(minus(b, a), minus(d, c)))


CASES = [
    (taut.orient2d, 3, 2, oracle.orient),
    (taut.orient3d, 4, 3, oracle.orient),
    (taut.incircle, 4, 2, oracle.inside_sphere),
    (taut.insphere, 5, 3, oracle.inside_sphere),
    (taut.compare_distances, 4, 2, distances),
    (taut.compare_distances, 4, 3, distances),
    (taut.dot_sign, 4, 2, dot_product),
    (taut.dot_sign, 4, 3, dot_product),
    (taut.cross_sign, 4, 2, lambda a, b, c, d: sign(det([minus(b, a), minus(d, c)]))),
]


@pytest.mark.parametrize(("predicate", "count", "space", "formula"), CASES)
def test_signs_are_exact(library, rng, predicate, count, space, formula):
    tests = 0.1 * rng.integers(0, 4, (count, 150, space)) + 0.3
    wanted = [formula(*oracle.exact(test)) for test in tests.transpose(1, 0, 2)]
    assert set(wanted) == {-1, 0, 1}
    found = library.numpy(predicate(*map(library.array, tests)))
    assert (found.dtype, found.tolist()) == (np.int8, wanted)
    assert predicate(*map(library.array, tests[:, 0])) == wanted[0]
    assert library.numpy(predicate(*map(library.array, tests[:, :0]))).shape == (0,)


@pytest.mark.parametrize(("predicate", "count", "space", "formula"), CASES)
def test_rationals_are_exact(rng, predicate, count, space, formula):
    tests = rng.integers(0, 3, (count, 40, space)).astype(object) / Fraction(7) + 10**40
    wanted = [formula(*oracle.exact(test)) for test in tests.transpose(1, 0, 2)]
    assert predicate(*tests).tolist() == wanted
    assert predicate(tests[0, 0], *tests[1:, :1].repeat(3, axis=1)).tolist() == [wanted[0]] * 3


def test_the_centre_is_inside():
    assert taut.incircle((1, 0), (0, 1), (-1, 0), (0, 0)) == 1
    corners = [(0, 0, 0), (2, 0, 0), (0, 2, 0), (0, 0, 2)]
    assert (taut.orient3d(*corners), taut.insphere(*corners, (1, 1, 1))) == (1, 1)


@pytest.mark.parametrize("dtype", ["float64", "float32", "int64", "int32"])
@pytest.mark.parametrize("line", [((0, 0), (3, 3)), ((0.1, 0.1), (2**60 + 1, 2**60 + 1))])
def test_one_point_joins_every_test(library, rng, dtype, line):
    points = rng.integers(0, 9, (5000, 2)).astype(dtype)
    found = library.numpy(taut.orient2d(*line, library.array(points)))
    assert np.array_equal(found, np.sign(points[:, 1] - points[:, 0]))


def test_types_mix_without_rounding(library):
    a = library.array(np.full((99, 2), 0.1, np.float32))
    b = library.array(np.full((99, 2), 2**30 + 1, np.int32))
    c = library.array(np.array([[2**30, 2**30 + 1]] * 99, np.int64))
    assert library.numpy(taut.orient2d(a, b, c)).tolist() == [1] * 99


def test_segments_meet_in_four_ways(library):
    starts = library.array([[0, 1], [1, -1], [1, 0], [1, 0]])
    ends = library.array([[2, 1], [1, 1], [1, 1], [3, 0]])
    found = taut.intersect_segments((0, 0), (2, 0), starts, ends)
    assert library.numpy(found).tolist() == [0, 1, 2, 3]


def test_bad_tests_are_named():
    with pytest.raises(taut.InvalidInput, match="lengths differ: 2, 3, 1"):
        taut.orient2d(np.ones((2, 2)), np.ones((3, 2)), (0, 0))
    with pytest.raises(taut.InvalidInput, match=r"2 coordinates.* a has the shape \(3,\)"):
        taut.orient2d(*np.eye(3))
    with pytest.raises(taut.InvalidInput, match=r"d has the shape \(3,\)"):
        taut.dot_sign((0, 0), (0, 0), (0, 0), (0, 0, 0))
    with pytest.raises(taut.InvalidInput, match="test 1.*NaN") as caught:
        taut.orient2d((0, 0), (1, 1), [(0, 0), (np.nan, 0)])
    assert caught.value.index == 1


@pytest.mark.parametrize("dtype", ["float64", "float32", "int64", "int32"])
@pytest.mark.parametrize("shape", [(0,), (30_000,), (0, 2), (30_000, 2), (30_000, 3)])
def test_sorts_are_numpys_stable_ones(library, rng, dtype, shape):
    keys = rng.integers(-20, 20, shape).astype(dtype)
    order = np.lexsort(np.atleast_2d(keys.T)[::-1])
    given = library.array(keys.copy())
    assert np.array_equal(library.numpy(taut.argsort(given)), order)
    assert np.array_equal(library.numpy(taut.sort(given)), keys[order])
    assert np.array_equal(library.numpy(given), keys)
    if len(shape) == 2:
        wanted = np.unique(keys, True, True, True, axis=0)
        for found, expected in zip(taut.unique(given), wanted, strict=True):
            assert np.array_equal(library.numpy(found).ravel(), expected.ravel())


def test_nan_sorts_last_and_zeros_tie():
    assert taut.argsort([np.nan, 0.0, np.inf, -0.0, -1]).tolist() == [4, 1, 3, 2, 0]


def test_long_integers_sort_exactly():
    far = 10**30
    points = [(far + 1, 0), (far, 1), (far + 1, 0), (far, Fraction(1, 3))]
    assert taut.argsort(points).tolist() == [3, 1, 0, 2]
    assert taut.sort([far + 1, far]).tolist() == [far, far + 1]
    assert taut.unique(points).points.tolist() == [[far, Fraction(1, 3)], [far, 1], [far + 1, 0]]
