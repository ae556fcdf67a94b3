"""Hulls by group."""

import json
import pickle
from xml.etree import ElementTree

import numpy as np
import oracle
import pytest

import taut

SIZES = [0, 1, 2, 3, 20, 0, 33, 400, 5]
OFFSETS = np.cumsum([0, *SIZES])


@pytest.mark.parametrize("space", [2, 3])
def test_each_group_is_its_own_hull(library, rng, space):
    points = rng.integers(0, 9, (OFFSETS[-1], space)).astype(np.float32)
    hulls = taut.convex_hulls(library.array(points), offsets=library.array(OFFSETS))
    oracle.same_hulls(hulls, taut.convex_hulls(library.array(points), offsets=OFFSETS.tolist()))
    assert (len(hulls), hulls.labels) == (len(SIZES), None)
    starts, indices = library.numpy(hulls.offsets), library.numpy(hulls.indices)
    assert np.array_equal(library.numpy(hulls.coordinates), points[indices])
    for g, first in enumerate(OFFSETS[:-1]):
        alone = taut.convex_hull(points[first : OFFSETS[g + 1]])
        assert np.array_equal(indices[starts[g] : starts[g + 1]], alone.indices + first)
        assert np.array_equal(hulls[g].indices, alone.indices + first)
        assert library.numpy(hulls.dimension)[g] == alone.dimension
        for name in ("area", "perimeter" if space == 2 else "volume"):
            assert library.numpy(getattr(hulls, name))[g] == pytest.approx(getattr(alone, name))
        if space == 3:
            own = slice(*library.numpy(hulls.triangle_offsets)[g : g + 2])
            assert np.array_equal(library.numpy(hulls.triangles)[own], alone.triangles + first)
    with pytest.raises(IndexError, match="9 hulls"):
        hulls[9]
    oracle.same_hulls(hulls[-2], hulls[7])
    oracle.same_hulls(pickle.loads(pickle.dumps(hulls)), hulls)


@pytest.mark.parametrize("space", [2, 3])
def test_groups_of_one_size_need_no_offsets(library, rng, space):
    points = rng.normal(size=(50, 20, space))
    wanted = taut.convex_hulls(points.reshape(-1, space), offsets=range(0, 1001, 20))
    oracle.same_hulls(taut.convex_hulls(library.array(points)), wanted)
    assert len(taut.convex_hulls(library.array(points[:0]))) == 0


def test_a_list_of_groups_may_be_ragged():
    hulls = taut.convex_hulls([[(0, 0), (2, 0), (0, 2)], [], np.array([(0.5, 0), (1, 0)])])
    assert (hulls.perimeter[1:].tolist(), hulls.indices.tolist()) == ([0, 1], [0, 1, 2, 3, 4])
    with pytest.raises(taut.InvalidInput, match="group 1 must have the shape"):
        taut.convex_hulls([np.eye(3), np.eye(2)])


def test_labels_come_in_any_order(library, rng):
    points = rng.integers(0, 99, (600, 2))
    table = rng.choice([-(2**40), -1, 7], (600, 2))
    hulls = taut.convex_hulls(library.array(points), labels=library.array(table)[:, 1])
    assert library.numpy(hulls.labels).tolist() == [-(2**40), -1, 7]
    for label, hull in zip([-(2**40), -1, 7], hulls):
        rows = np.flatnonzero(table[:, 1] == label)
        assert hull.indices.tolist() == rows[oracle.ring(points[rows])].tolist()
    named = taut.convex_hulls(library.array(points), labels=[f"g{k > 0}" for k in table[:, 1]])
    assert named.labels.tolist() == ["gFalse", "gTrue"]
    assert named[1].area == hulls[2].area
    found = library.numpy(hulls.locate(library.array(points), labels=library.array(table[:, 1])))
    assert np.array_equal(np.flatnonzero(found == 0), np.flatnonzero(found <= 0))
    assert (found[library.numpy(hulls.indices)] == 0).all()
    assert named.locate([50, 50], labels="gTrue") == 1
    with pytest.raises(taut.InvalidInput, match="no group has the label of query 1, 0"):
        hulls.locate(points[:2], labels=[7, 0])


@pytest.mark.parametrize(
    "labels",
    [
        ["b", "a", "b", "a"],
        [2.5, -1.0, 2.5, -1.0],
        [True, False, True, False],
        [2**63 + 1, -1, 2**63 + 1, -1],
        [2**60 + 1, 2.0**60, 2**60 + 1, 2.0**60],
        [("a", 2), ("a", 1), ("a", 2), ("a", 1)],
        np.array([2**63, 5, 2**63, 5], np.uint64),
        np.array(["2026-02", "2026-01"] * 2, "datetime64[M]"),
    ],
    ids=range(8),
)
def test_anything_that_sorts_is_a_label(labels):
    hulls = taut.convex_hulls([(0, 0), (0, 0), (1, 0), (2, 0)], labels=labels)
    assert list(hulls.labels) == [labels[1], labels[0]]
    assert hulls.perimeter.tolist() == [4, 2]
    assert hulls.locate([(2, 0)] * 4, labels=labels).tolist() == [-1, 0, -1, 0]
    assert json.dumps(hulls.__geo_interface__)


def test_a_frame_gives_points_and_labels():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"x": [0, 0, 1, 2], "y": 0.5, "k": list("baba"), "n": [1, 1, 1, 2]})
    points = frame[["x", "y"]]
    assert taut.convex_hulls(points, labels=frame.k.astype("category")).labels.tolist() == [*"ab"]
    pairs = taut.convex_hulls(points, labels=frame[["k", "n"]])
    assert pairs.labels.tolist() == [("a", 1), ("a", 2), ("b", 1)]
    gappy = frame.assign(k=frame.k.where(frame.n == 1))[["n", "k"]]
    for labels in (gappy, gappy.k, gappy.k.array, pandas.MultiIndex.from_frame(gappy)):
        with pytest.raises(taut.InvalidInput, match="label of point 3 is missing"):
            taut.convex_hulls(points, labels=labels)
    assert list(pandas.DataFrame({"i": pairs.indices}).select_dtypes("int")) == ["i"]


def test_a_table_of_labels_is_not_rounded():
    arrow = pytest.importorskip("pyarrow")
    table = arrow.table({"a": [2**60, 2**60 + 1], "b": [0.5, 0.5]})
    assert len(taut.convex_hulls(np.eye(2), labels=table)) == 2


@pytest.mark.parametrize("space", [2, 3])
def test_each_query_meets_its_own_hull(library, rng, space):
    points = rng.integers(0, 7, (OFFSETS[-1], space))
    queries = rng.integers(0, 14, (500, space)) / 2
    groups = rng.integers(0, len(SIZES), 500)
    hulls = taut.convex_hulls(library.array(points), offsets=OFFSETS)
    found = library.numpy(hulls.locate(library.array(queries), groups=library.array(groups)))
    assert set(found) == {-1, 0, 1}
    for g, hull in enumerate(hulls):
        assert np.array_equal(found[groups == g], hull.locate(queries[groups == g]))
    with pytest.raises(taut.InvalidInput, match="query 1"):
        hulls.locate(queries[:2], groups=[0, 9])

    far = taut.convex_hulls(library.array(points * 2**59 + 1), offsets=OFFSETS)
    beside = np.array([[2.0**61] * space, [0.5] * space])
    assert library.numpy(far.locate(beside, groups=[7, 7])).tolist() == [1, -1]


def test_measures_are_those_of_each_hull(library, rng):
    points = rng.normal(size=(30, 12, 2))
    hulls = taut.convex_hulls(library.array(points))
    found = {name: library.numpy(many) for name, many in vars(hulls.measure()).items()}
    found["diameter_pair"] = found["diameter_pair"] - 12 * np.arange(30)[:, None]
    for g, own in enumerate(points):
        for name, one in vars(taut.convex_hull(own).measure()).items():
            assert found[name][g] == pytest.approx(one)


def test_shapely_agrees(rng):
    shapely = pytest.importorskip("shapely")
    points = rng.integers(0, 4, (3000, 2))
    labels = np.sort(rng.integers(0, 700, 3000))
    labels = np.unique(labels, return_inverse=True)[1]
    hulls = taut.convex_hulls(points, labels=labels)
    wanted = shapely.convex_hull(shapely.multipoints(points, indices=labels))
    shapes = hulls.to_shapely()
    assert {shape.geom_type for shape in shapes} == {"Point", "LineString", "Polygon"}
    assert shapely.equals(shapes, wanted).all()
    assert shapely.is_valid(shapes).all()
    assert hulls.area == pytest.approx(shapely.area(wanted))
    found = hulls.measure()
    assert found.centroid == pytest.approx(shapely.get_coordinates(shapely.centroid(wanted)))
    assert found.width == pytest.approx(shapely.length(shapely.minimum_width(wanted)))
    assert found.min_rectangle_area == pytest.approx(
        shapely.area(shapely.oriented_envelope(wanted))
    )

    features = json.loads(json.dumps(hulls.__geo_interface__))["features"]
    assert [feature["properties"]["group"] for feature in features] == hulls.labels.tolist()
    assert shapely.equals([shapely.geometry.shape(f["geometry"]) for f in features], wanted).all()
    assert taut.convex_hulls(points, offsets=[0, 0, 3000]).to_shapely()[0].is_empty
    assert taut.convex_hulls([], labels=[]).to_shapely().shape == (0,)


@pytest.mark.parametrize("space", [2, 3])
def test_groups_draw_themselves(rng, space):
    hulls = taut.convex_hulls(rng.normal(size=(40, space)), labels=["<a>", "b & c"] * 20)
    titles = ElementTree.fromstring(hulls._repr_svg_()).findall(".//{*}title")
    assert {title.text.partition(": ")[0] for title in titles} >= {"<a>", "b & c"}


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({}, taut.InvalidInput, "in just one way"),
        ({"labels": [0] * 3, "offsets": [0, 3]}, taut.InvalidInput, "in just one way"),
        ({"labels": [0, 1]}, taut.InvalidInput, "3 points, but 2 labels"),
        ({"labels": [1.0, np.nan, 1.0]}, taut.InvalidInput, "point 1 is missing"),
        ({"labels": ["a", "a", None]}, taut.InvalidInput, "point 2 is missing"),
        ({"labels": np.array([[1, 1], [1, np.nan], [1, 1]])}, taut.InvalidInput, "1 is missing"),
        ({"labels": np.ma.masked_equal([1, 1, 0], 0)}, taut.InvalidInput, "2 is missing"),
        ({"labels": [1, "1", 1]}, TypeError, "cannot be put in order"),
        ({"labels": "abc"}, TypeError, "a label for each point"),
        ({"offsets": [0, 2, 1, 3]}, taut.InvalidInput, "offset"),
        ({"offsets": [0, -1, 3]}, taut.InvalidInput, "offset"),
        ({"offsets": []}, taut.InvalidInput, "offset"),
        ({"offsets": [0.0, 3.0]}, TypeError, "offsets must be integers"),
    ],
    ids=range(13),
)
def test_bad_groups_are_named(arguments, error, message):
    with pytest.raises(error, match=message):
        taut.convex_hulls(np.eye(3), **arguments)


def test_bounds_are_the_first_extremes(library, rng):
    points = rng.integers(0, 30, (500, 3)).astype(np.float32)
    labels = rng.integers(3, 6, 500).astype(np.int32)
    whole = taut.bounds(library.array(points))
    boxes = taut.bounds(library.array(points), labels=library.array(labels))
    assert whole.labels is None
    assert library.numpy(boxes.labels).tolist() == [3, 4, 5]
    for name in ("min", "max", "argmin", "argmax"):
        assert np.array_equal(library.numpy(getattr(whole, name)), getattr(points, name)(0))
    for name in ("min", "max"):
        want = [getattr(points[labels == label], name)(0) for label in (3, 4, 5)]
        assert np.array_equal(library.numpy(getattr(boxes, name)), want)


def test_bounds_keep_every_digit_and_refuse_an_empty_group():
    box = taut.bounds([(10**40 + 1, 2), (10**40, 3)])
    assert (box.min.tolist(), box.max.tolist()) == ([10**40, 2], [10**40 + 1, 3])
    with pytest.raises(taut.InvalidInput, match="no points"):
        taut.bounds([(0, 0)], offsets=[0, 0, 1])
