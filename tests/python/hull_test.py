"""One hull, and the questions that it answers."""

import itertools
import json
import pickle
from fractions import Fraction
from xml.etree import ElementTree

import numpy as np
import oracle
import pytest

import taut

CUBE = np.array(list(itertools.product((0, 2, 1), repeat=3)))
KITE = [(0, 0), (4, -3), (4, 0), (8, 0), (4, 3), (8, 0)]


@pytest.mark.parametrize("dtype", ["float64", "float32", "float16", "int64", "int32", "uint8"])
def test_a_lattice_has_only_its_corners(library, rng, dtype):
    points = rng.integers(0, 40, (500, 2)).astype(dtype)
    hull = taut.convex_hull(library.array(points))
    assert library.numpy(hull.indices).tolist() == oracle.ring(points)
    assert np.array_equal(library.numpy(hull.coordinates), points[oracle.ring(points)])
    assert hull.area == oracle.area(points[oracle.ring(points)])
    assert (hull.dimension, hull.count) == (2, 500)


@pytest.mark.parametrize("space", [2, 3])
def test_a_large_hull_is_the_same_everywhere(library, rng, space):
    points = rng.normal(size=(200_000, space))
    points[::10] *= 9 / np.linalg.norm(points[::10], axis=1, keepdims=True)
    hull = taut.convex_hull(library.array(points))
    assert len(library.numpy(hull.indices)) > 19_000
    with taut.config(backend="cpu", threads=1):
        oracle.same_hulls(hull, taut.convex_hull(points))


def test_a_cube_has_six_facets(library):
    hull = taut.convex_hull(library.array(CUBE))
    assert (hull.dimension, hull.area, hull.volume) == (3, 24, 8)
    assert library.numpy(hull.indices).tolist() == np.flatnonzero((CUBE != 1).all(axis=1)).tolist()
    assert library.numpy(hull.facet_offsets).tolist() == [0, 4, 8, 12, 16, 20, 24]
    planes = library.numpy(hull.planes)
    for plane, facet in zip(planes, library.numpy(hull.facet_indices).reshape(6, 4)):
        assert (CUBE[facet] @ plane[:3] + plane[3] == 0).all()
    triangles = library.numpy(hull.triangles)
    assert all(oracle.orient(*CUBE[t].tolist(), [1, 1, 1]) < 0 for t in triangles)
    for own, across in zip(triangles, library.numpy(hull.neighbours)):
        assert [set(own) - set(triangles[t]) for t in across] == [{k} for k in own]
    corners, faces = hull.mesh()
    assert np.array_equal(corners[faces], CUBE[triangles])


@pytest.mark.parametrize("space", [2, 3])
@pytest.mark.parametrize(("count", "indices"), [(0, []), (1, [0]), (5, [0, 4])])
def test_flat_input_is_a_result(library, space, count, indices):
    hull = taut.convex_hull(library.array(np.arange(count)[:, None] * np.ones(space)))
    assert library.numpy(hull.indices).tolist() == indices
    assert library.numpy(hull.coordinates).shape == (len(indices), space)
    assert (hull.dimension, hull.area) == (len(indices) - 1, 0)
    assert hull.locate([0] * space) == (0 if count else -1)
    if space == 3:
        assert library.numpy(hull.triangles).shape == (0, 3)
    else:
        assert hull.measure().diameter == pytest.approx(max(count - 1, 0) * 2**0.5)


def test_nan_is_named_and_the_next_call_works(library):
    points = np.ones((9, 2))
    points[[4, 7], 1] = np.nan, np.inf
    with pytest.raises(taut.InvalidInput, match="point 4 .* NaN") as caught:
        taut.convex_hull(library.array(points))
    assert pickle.loads(pickle.dumps(caught.value)).index == 4
    assert taut.convex_hull(library.array(points[:4])).dimension == 0


@pytest.mark.parametrize("dtype", ["float64", "float32", "int64"])
@pytest.mark.parametrize("space", [2, 3])
def test_locate_sees_one_ulp(library, dtype, space):
    hull = taut.convex_hull(library.array(CUBE[:, :space].astype(dtype)))
    queries = np.ones((3, space))
    queries[:, 0] = np.nextafter(2, 0), 2, np.nextafter(2, 3)
    assert library.numpy(hull.locate(library.array(queries))).tolist() == [1, 0, -1]
    assert library.numpy(hull.locate(queries.tolist())).tolist() == [1, 0, -1]
    assert library.numpy(hull.to_host().locate(library.array(queries))).tolist() == [1, 0, -1]
    assert library.numpy(hull.locate(library.array(queries[:0]))).shape == (0,)
    assert hull.locate(library.array(queries[2])) == -1


def test_locate_mixes_long_integers_and_floats(library):
    big = 2**60
    hull = taut.convex_hull(library.array([[0, 0], [big + 1, 0], [0, big + 1]]))
    queries = np.array([[0.5, big], [1, big], [1.5, big]], float)
    assert library.numpy(hull.locate(library.array(queries))).tolist() == [1, 0, -1]


def test_measures_of_a_kite(library):
    hull = taut.convex_hull(library.array(np.array(KITE, float)))
    found = hull.measure()
    assert (found.area, found.perimeter, found.diameter) == (24, 20, 8)
    assert (found.width, found.min_rectangle_area) == pytest.approx((4.8, 4.8 * 6.4))
    assert library.numpy(found.centroid).tolist() == [4, 0]
    assert library.numpy(found.diameter_pair).tolist() == [0, 3]
    assert (taut.convex_hull(library.numpy(found.min_rectangle)).locate(KITE) >= 0).all()


def test_the_lowest_rows_win_a_tie_for_the_diameter(library):
    square = library.array(np.array([(1, 1), (0, 4), (4, 0), (0, 0), (4, 4)], float))
    assert library.numpy(taut.convex_hull(square).measure().diameter_pair).tolist() == [1, 2]
    many = taut.convex_hulls(square, offsets=[0, 0, 5]).measure()
    assert library.numpy(many.diameter_pair).tolist() == [[0, 0], [1, 2]]


def test_a_plane_keeps_its_offset_beside_a_vertex_beyond_the_floats():
    hull = taut.convex_hull([(10**400, 0, 0), (0, 1, 0), (0, 0, 1), (0, 0, 0)])
    assert hull.planes[0] == pytest.approx([0, 0.5**0.5, 0.5**0.5, -(0.5**0.5)])
    with pytest.raises(taut.InvalidInput, match="reaches the largest"):
        hull.enclose(8)


def test_a_hull_outlives_its_input_and_a_pickle(library):
    points = np.array(KITE, float)
    hull = taut.convex_hull(library.array(points))
    points[:] = np.nan
    taut.release_memory()
    assert hull.locate([4, 2]) == 1
    oracle.same_hulls(pickle.loads(pickle.dumps(hull)), taut.convex_hull(KITE))


def test_a_hull_cannot_be_spoiled():
    hull = taut.convex_hull(CUBE)
    for array in (hull.coordinates, hull.indices, taut.convex_hulls([KITE]).area):
        with pytest.raises(ValueError, match="read-only"):
            array *= 2
    corners, _ = hull.mesh()
    corners *= 9
    assert hull.locate((5, 5, 5)) == -1


def test_the_first_form_of_a_pickle_opens():
    parts = {"indices": np.array([2, 0]), "coordinates": np.array([(0, 0), (3, 4)])}
    parts |= {"dimension": 1, "area": 0.0, "perimeter": 10.0}
    hull = object.__new__(pickle.loads(b"ctaut\nHull\n."))
    hull.__setstate__({"version": 1, "parts": parts, "space": 2, "count": 3})
    oracle.same_hulls(hull, taut.convex_hull([(3, 4), (3, 4), (0, 0)]))
    assert b"taut._" not in pickle.dumps(hull)


@pytest.mark.parametrize("shift", [0, Fraction(1, 3)])
def test_an_enclosure_keeps_its_budget(rng, shift):
    points = rng.integers(-999, 999, (300, 3)).astype(object) + shift
    hull = taut.convex_hull(points)
    outer = hull.enclose(12)
    assert len(outer.indices) <= 12 < len(hull.indices)
    assert outer.locate(points).min() >= 0
    assert hull.volume < outer.volume < 2 * hull.volume


def test_members_of_the_other_dimension_say_so():
    plane, solid = taut.convex_hull(KITE), taut.convex_hull(CUBE)
    for hull, name in [(plane, "volume"), (plane, "triangles"), (solid, "perimeter")]:
        with pytest.raises(AttributeError, match=f"{name} is for .D points"):
            getattr(hull, name)
    for call in [plane.mesh, lambda: plane.enclose(8), lambda: plane.simplify(1)]:
        with pytest.raises(taut.InvalidInput, match="is for .D hulls"):
            call()
    with pytest.raises(taut.InvalidInput, match=r"queries must have the shape \(n, 2\)"):
        plane.locate(CUBE)


@pytest.mark.parametrize("count", [0, 1, 2, 500])
def test_shapely_reads_the_geo_interface(rng, count):
    shapely = pytest.importorskip("shapely")
    points = rng.normal(size=(count, 2))
    described = taut.convex_hull(points).__geo_interface__
    shape = shapely.geometry.shape(json.loads(json.dumps(described)))
    assert shape.is_valid
    assert shape.equals(shapely.multipoints(points).convex_hull) if count else shape.is_empty


def test_a_solid_is_a_multipolygon():
    described = taut.convex_hull(CUBE).__geo_interface__
    assert described["type"] == "MultiPolygon"
    assert described["coordinates"][0] == [[(0, 0, 0), (0, 0, 2), (0, 2, 2), (0, 2, 0), (0, 0, 0)]]
    assert len(described["coordinates"]) == 6


@pytest.mark.parametrize(("points", "polygons"), [(KITE, 1), (CUBE, 3)])
def test_a_hull_draws_itself(library, points, polygons):
    picture = taut.convex_hull(library.array(points))._repr_svg_()
    assert len(ElementTree.fromstring(picture).findall(".//{*}polygon")) == polygons
    assert f"Points: {len(points)}." in picture


def test_a_picture_names_the_rows_and_stays_small(rng):
    assert "point 3: 8, 0" in taut.convex_hull(KITE)._repr_svg_()
    angles = rng.uniform(0, 7, 100_000)
    assert len(taut.convex_hull(np.c_[np.cos(angles), np.sin(angles)])._repr_svg_()) < 500_000
    assert "Points: 0." in taut.convex_hull([])._repr_svg_()
    assert taut.convex_hull([(0, 0), (10**400, 1)])._repr_svg_() is None
