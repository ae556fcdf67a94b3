"""What goes in as points: nothing is rounded, and nothing copied that need not be."""

import tracemalloc
from decimal import Decimal
from fractions import Fraction

import numpy as np
import oracle
import pytest

import taut


def unaligned(points):
    moved = np.frombuffer(bytearray(points.nbytes + 1), points.dtype, offset=1)
    moved[:] = points.ravel()
    return moved.reshape(points.shape)


def read_only(points):
    return np.frombuffer(points.tobytes(), points.dtype).reshape(points.shape)


IN_PLACE = {
    "c": lambda p: p,
    "fortran": np.asfortranarray,
    "read-only": read_only,
    "every other row": lambda p: p.repeat(2, axis=0)[::2],
    "columns of a table": lambda p: np.column_stack([p[:, 0], p])[:, 1:],
    "reversed columns": lambda p: p[:, ::-1].copy()[:, ::-1],
    "unmasked": np.ma.asarray,
}
COPIED = {
    "reversed rows": lambda p: p[::-1].copy()[::-1],
    "unaligned": unaligned,
    "other byte order": lambda p: p.astype(p.dtype.newbyteorder()),
    "long double": lambda p: p.astype(np.longdouble),
    "objects": lambda p: p.astype(object),
    "records": lambda p: np.rec.fromarrays(p.T),
    "list": lambda p: p.tolist(),
    "list of arrays": list,
    "iterator": lambda p: zip(*p.T),
}


@pytest.mark.parametrize("space", [2, 3])
@pytest.mark.parametrize("layout", IN_PLACE | COPIED)
def test_every_layout_gives_the_same(rng, layout, space):
    points = rng.normal(size=(300, space))
    arranged = (IN_PLACE | COPIED)[layout]
    oracle.same_hulls(taut.convex_hull(arranged(points)), taut.convex_hull(points))
    assert taut.argsort(arranged(points)).tolist() == np.lexsort(points.T[::-1]).tolist()


@pytest.mark.parametrize("dtype", ["float64", "float32", "int64", "int32"])
@pytest.mark.parametrize("layout", IN_PLACE)
def test_regular_layouts_are_not_copied(rng, layout, dtype):
    points = IN_PLACE[layout](rng.normal(0, 1e6, (200_000, 2)).astype(dtype))
    tracemalloc.start()
    taut.convex_hull(points)
    taut.ConvexHull(points)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < points.nbytes / 20


def test_views_of_other_libraries(library, rng):
    table = rng.normal(size=(5, 3000))
    points = library.array(table).T[1::2, 1:4]
    with taut.config(backend="cpu"):
        wanted = taut.convex_hull(table.T[1::2, 1:4])
    oracle.same_hulls(taut.convex_hull(points), wanted)
    assert np.array_equal(library.numpy(taut.sort(points[:, 1])), np.sort(table[2, 1::2]))
    assert np.array_equal(library.numpy(taut.argsort(points[:, 1])), np.argsort(table[2, 1::2]))


def test_jax_wraps_nothing_without_64_bit_types():
    jax = pytest.importorskip("jax")
    with jax.enable_x64(False), jax.default_device(jax.devices("cpu")[0]):
        points = jax.numpy.asarray(np.array([(0, 0), (3 * 10**9, 0), (0, 2)], np.uint32))
        assert taut.convex_hull(points).area == 3e9
        assert taut.convex_hull(points).coordinates.tolist() == points.tolist()
        assert taut.sort(points[:, 0]).tolist() == [0, 0, 3 * 10**9]
        assert taut.convex_hulls(points, labels=[1, 1, 2**32 + 1]).labels.tolist() == [1, 2**32 + 1]


def bump(far):
    """The second point is a vertex by one unit, which no double near `far` has."""
    return [[far, 0], [far + 1, 1], [far, 2]]


@pytest.mark.parametrize(
    "points",
    [
        bump(2**60),
        bump(2**63 - 1),
        bump(-(10**300)),
        bump(10**2000),
        np.array(bump(2**63), np.uint64),
        np.array(bump(2**60), np.longdouble),
        [[2**60, 0.5], [2**60 + 1, 1.5], [2**60, 2.5]],
        [[np.int64(2**60), 0.5], [np.int64(2**60 + 1), 1.5], [2.0**60, 2.5]],
        [[2**63, -1], [2**63 + 1, 0], [2**63, 1]],
        bump(Fraction(10**30, 3)),
        bump(Decimal("1000000000000000000000.1")),
        np.rec.fromarrays([np.array(bump(2**60))[:, 0], np.array([0.5, 1.5, 2.5])]),
    ],
    ids=range(12),
)
def test_integers_are_not_rounded(points):
    hull = taut.convex_hull(points)
    assert hull.indices.tolist() == [0, 1, 2]
    assert hull.area == pytest.approx(1, rel=1e-15)
    assert hull.perimeter == pytest.approx(2 + 8**0.5, rel=1e-15)
    assert hull.coordinates[1, 0] - hull.coordinates[0, 0] == 1
    assert taut.orient2d(*hull.coordinates) == 1


@pytest.mark.parametrize("dtype", ["int64", "Int64", "uint64"])
def test_a_frame_of_mixed_types_is_not_rounded(dtype):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"x": [2**60, 2**60 + 1, 2**60], "y": [0.5, 1.5, 2.5]})
    assert taut.convex_hull(frame.astype({"x": dtype})).area == 1


def test_an_arrow_table_has_columns():
    arrow = pytest.importorskip("pyarrow")
    table = arrow.table({"x": [2**60, 2**60 + 1, 2**60], "y": [0.5, 1.5, 2.5]})
    assert taut.convex_hull(table).area == 1


def test_rationals_mean_what_they_say(rng):
    tenths = [(Decimal(k) / 10, Decimal(3 * k) / 10) for k in range(1, 9)]
    assert taut.convex_hull(tenths).dimension == 1
    assert taut.convex_hull(np.array(tenths, float)).dimension == 2

    points = rng.integers(0, 9, (200, 3))
    thirds = taut.convex_hull(points.astype(object) * Fraction(1, 3))
    whole = taut.convex_hull(points)
    assert np.array_equal(thirds.triangles, whole.triangles)
    assert (9 * thirds.area, 27 * thirds.volume) == pytest.approx((whole.area, whole.volume))
    assert thirds.planes * [1, 1, 1, 3] == pytest.approx(whole.planes)
    assert np.array_equal(thirds.locate(points.astype(object) / Fraction(3)), whole.locate(points))


@pytest.mark.parametrize(
    ("points", "error", "message"),
    [
        (np.zeros((4, 4)), taut.InvalidInput, r"\(n, 2\) or \(n, 3\), not \(4, 4\)$"),
        (np.zeros((2, 9)), taut.InvalidInput, "transpose"),
        ([1, 2], taut.InvalidInput, r"not \(2,\)"),
        (7, taut.InvalidInput, r"not \(\)"),
        ([[1, 2], [3]], taut.InvalidInput, "same number of coordinates"),
        ([[1, 2], [3, None]], TypeError, "point 1 has a NoneType"),
        ([["1", "2"]], TypeError, "real numbers"),
        ("points.csv", TypeError, "read_hull"),
        (np.zeros((3, 2), complex), TypeError, "not complex128"),
        (np.ma.masked_equal([[1, 2], [3, 0]], 0), taut.InvalidInput, "point 1 has a masked"),
        ([[10**30, 0], [np.nan, 0]], taut.InvalidInput, "point 1 .* NaN"),
        ([[0, 0], [Decimal("inf"), 0]], taut.InvalidInput, "point 1 .* infinite"),
        ([[10**3000, 1]], taut.InvalidInput, "8192 bits"),
        ([[Decimal("1e999999999"), 1]], taut.InvalidInput, "8192 bits"),
        ([[10**700, 1, 1]], taut.InvalidInput, "2048 bits"),
    ],
    ids=range(15),
)
def test_bad_points_are_named(points, error, message):
    with pytest.raises(error, match=message):
        taut.convex_hull(points)
