"""Values at queries, from Python and from the program."""

import pickle
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas
import pyproj
import pytest
from program import run
from scipy import interpolate as scipy_interpolate

import taut

SQUARE = np.array([(0.0, 0), (4, 0), (4, 4), (0, 4), (0, 0)])
HEIGHTS = np.array([0.0, 4, 16, 8, 6])
METHODS = ["linear", "nearest", "natural"]


def test_values_stay_in_the_arrays_library(library):
    points, values = library.array(SQUARE), library.array(np.column_stack([HEIGHTS, -HEIGHTS]))
    queries = library.array(np.array([(2.0, 0), (2, 2), (5, 4)]))
    wanted = {"linear": [2, 6, np.nan], "nearest": [0, 0, 16], "natural": [2, 7, np.nan]}
    for method, own in wanted.items():
        found = library.numpy(taut.interpolate(points, values, queries, method))
        np.testing.assert_array_equal(found, np.outer(own, [1, -1]))
    mesh = taut.delaunay(points)
    where = mesh.locate(queries)
    assert library.numpy(where.weights)[0].max() == 0.5
    assert library.numpy(where.corners)[2].tolist() == [-1] * 3
    np.testing.assert_array_equal(library.numpy(where.interpolate(values))[:, 0], wanted["linear"])
    assert library.numpy(taut.interpolate(mesh, HEIGHTS, queries[:1], repeats="mean")) == 3.5
    assert library.numpy(taut.interpolate(SQUARE, HEIGHTS, queries[:1], repeats="max")) == 5


def test_shapes_follow_the_queries_and_the_values():
    assert taut.interpolate(SQUARE, HEIGHTS, (2, 0)).shape == ()
    assert taut.interpolate(SQUARE, np.ones((5, 2, 3)), np.ones((7, 1, 2))).shape == (7, 1, 2, 3)
    assert taut.interpolate(SQUARE, HEIGHTS, []).shape == (0,)
    assert np.isnan(taut.interpolate(np.empty((0, 2)), [], [(1, 1)], "nearest")).all()
    where = pickle.loads(pickle.dumps(taut.delaunay(SQUARE).locate([(2, 0)])))
    assert where.interpolate(HEIGHTS).tolist() == [2]
    for wrong, words in [
        ({"values": HEIGHTS[1:]}, "5 points"),
        ({"method": "cubic"}, "natural"),
        ({"max_edge": -1}, "max_edge"),
        ({"points": taut.delaunay(SQUARE, weights=HEIGHTS), "method": "natural"}, "weights"),
        ({"queries": [(1, 1, 1)]}, "shape"),
        ({"queries": [(1, np.nan)]}, "query 0"),
    ]:
        with pytest.raises(taut.InvalidInput, match=words):
            taut.interpolate(**{"points": SQUARE, "values": HEIGHTS, "queries": [(1, 1)], **wrong})


def test_no_coordinate_is_rounded():
    far = [(int(x) + 2**70, int(y)) for x, y in SQUARE]
    assert taut.interpolate(far, HEIGHTS, [(2**70 + 1, 0)], max_edge=4).tolist() == [1]
    assert taut.interpolate(SQUARE, 3 * HEIGHTS, [(Fraction(1, 3), 0)]).tolist() == [1]


@pytest.mark.parametrize("space", [1, 2, 3])
@pytest.mark.parametrize("method", ["linear", "nearest"])
@pytest.mark.parametrize("rescale", [False, True])
def test_griddata_is_scipys(rng, space, method, rescale):
    points = rng.random((200, space)) * [1, 10, 100][:space]
    values = rng.random((200, 2)) + 1j * rng.random((200, 2))
    axes = tuple(np.meshgrid(*(np.linspace(-0.1, 1, 9) * 10**k for k in range(space))))
    arguments = points, values, axes, method, -7, rescale
    np.testing.assert_allclose(taut.griddata(*arguments), scipy_interpolate.griddata(*arguments))


def test_the_interpolators_are_called_as_scipys():
    linear = taut.LinearNDInterpolator(taut.Delaunay(SQUARE), [0, 4, np.nan, 8, 6], fill_value=-1)
    np.testing.assert_array_equal(
        linear([2, 9, np.nan, 4], [[0], [3]]), [[2, -1, -1, 4], [np.nan, -1, -1, np.nan]]
    )
    nearest = pickle.loads(pickle.dumps(taut.NearestNDInterpolator(SQUARE, list("abcde"))))
    assert nearest([(1, 1), (9, 9)]).tolist() == ["a", "c"]
    bounded = taut.NearestNDInterpolator(SQUARE, np.arange(5))((4, [5, 7]), distance_upper_bound=2)
    np.testing.assert_array_equal(bounded, [2, np.nan])


@pytest.mark.parametrize("middle", [(180, 0), (20, 89), (-70, 60)])
def test_places_are_near_on_the_sphere(rng, middle):
    earth = pyproj.Geod(a=6371008.7714, f=0)

    def scatter(count, reach):
        ways = rng.uniform(0, 360, count), reach * np.sqrt(rng.random(count))
        lon, lat, _ = earth.fwd(*np.tile(middle, (count, 1)).T, *ways)
        return pandas.DataFrame({"lon": lon, "lat": lat}), ways[1] * np.sin(np.radians(ways[0]))

    (sites, east), (queries, wanted) = scatter(400, 3e5), scatter(50, 2e5)
    distances = [
        earth.inv(*np.tile(own, (400, 1)).T, *sites.to_numpy().T)[2] for own in queries.to_numpy()
    ]
    assert np.array_equal(
        taut.interpolate(sites, east, queries, "nearest"), east[np.argmin(distances, 1)]
    )
    for method in METHODS:
        assert np.array_equal(taut.interpolate(sites, east, sites, method), east)
        assert np.isnan(taut.interpolate(sites, east, queries, method, max_edge=1000)).all()
        found = taut.interpolate(sites, east, queries, method, max_edge=2e5)
        np.testing.assert_allclose(found, wanted, atol=5e4 if method == "nearest" else 10)


@pytest.mark.usefixtures("here")
def test_the_program_finds_the_values_and_the_dimension():
    rows = [f"{x},{y},{z},{2 * z}" for (x, y), z in zip(SQUARE, HEIGHTS)]
    Path("p.csv").write_text("\n".join(["x,y,z,rain", *rows]))
    Path("bare.txt").write_text("\n".join(rows))
    Path("q.csv").write_text("y,x\n0,2\n9,9\n")
    Path("q.txt").write_text("2 0\n9 9\n")
    assert run("interpolate", "p.csv", "q.csv").split() == ["2", "nan"]
    assert run("interpolate", "bare.txt", "q.txt", "--values", "3").split() == ["2", "nan"]
    assert run("interpolate", "p.csv", "q.csv", "--values", "rain,z") == "4 2\nnan nan\n"
    flat = "interpolate", "p.csv", "q.csv", "--values", "rain", "--dim", "2"
    assert run(*flat, "--method", "nearest", "--repeats", "max").split() == ["12", "32"]
    assert run(*flat, "--max-edge", "3").split() == ["nan", "nan"]
    assert "--dim 2" in run(*flat[:-2], status=2)
    assert "coordinates" in run(*flat[:3], "--values", "x", status=2)
    Path("p.csv").write_text("x,y,rain\n0,0,1\n1,0,\n0,1,2\n9,0,10\n")
    assert "row 1, rain" in run(*flat, status=2)
    assert run(*flat, "--where", "`rain` is not null").split() == ["3", "nan"]


def test_repeats_are_merged_whichever_is_the_heaviest():
    mesh = taut.delaunay([(0, 0), (1, 0), (0, 1), (0, 0)], weights=[0, 0, 0, 1])
    for rule, value in (("min", 1), ("mean", 5), ("max", 9)):
        assert taut.interpolate(mesh, [1, 0, 0, 9], [(0, 0)], repeats=rule).tolist() == [value]
