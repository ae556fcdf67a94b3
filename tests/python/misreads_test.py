"""Input that has more than its numbers say: masks, names, indexes and scales."""

import os
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import taut

DATA = Path(__file__).parents[2] / "data"
MASKED = np.ma.masked_equal([(0, 0), (4, 0), (0, 3), (7, -9999)], -9999)


class Variable:
    def __init__(self, array):
        self.array = array

    def __array__(self, dtype=None, copy=None):
        return self.array


@pytest.mark.parametrize(
    "points",
    [
        list(MASKED),
        list(MASKED.astype(float)),
        [tuple(row) for row in MASKED],
        Variable(MASKED),
        [Variable(row) for row in MASKED],
        np.ma.masked_array(np.zeros(4, "f8,f8"), [(0, 0), (0, 0), (0, 0), (0, 1)]),
    ],
)
def test_a_mask_is_never_lost(points):
    for call in (taut.convex_hull, taut.sort, lambda p: taut.convex_hull(MASKED[:3]).locate(p)):
        with pytest.raises(taut.InvalidInput, match="point 3 has a masked") as caught:
            call(points)
        assert caught.value.index == 3


def test_masks_that_hide_nothing_do_no_harm():
    assert taut.convex_hull(list(MASKED[:3])).area == 6
    assert taut.convex_hull(Variable(MASKED[:3])).area == 6


@pytest.mark.parametrize("labels", [Variable(MASKED[:, 1]), list(MASKED[:, 1])])
def test_a_masked_label_is_missing(labels):
    with pytest.raises(taut.InvalidInput, match="label of point 3"):
        taut.convex_hulls(MASKED.data, labels=labels)


def test_laspy_points_are_taken_exactly():
    laspy = pytest.importorskip("laspy")
    las, want = laspy.read(DATA / "cone_1_4.las"), taut.read_hull(DATA / "cone_1_4.las")
    for points in (las, las.points):
        hull = taut.convex_hull(points)
        assert (hull.indices.tolist(), hull.volume) == (want.indices.tolist(), want.volume)
    assert want.locate(las).min() == 0
    las.withheld[:2] = 1
    with pytest.raises(taut.InvalidInput, match="2 of these LAS points are withheld"):
        taut.convex_hull(las)
    assert taut.convex_hull(las[las.withheld == 0]).count == 198


def test_labels_go_with_a_frame_by_its_index():
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame({"x": [0, 1, 0, 8, 10, 8], "y": [0, 0, 1, 8, 8, 10], "g": [*"aaabbb"]})
    mixed = frame[["x", "y"]].iloc[[0, 3, 1, 4, 2, 5]]
    hulls = taut.convex_hulls(mixed, labels=frame.g)
    assert hulls.area.tolist() == [0.5, 2]
    assert hulls.locate(mixed[:3], labels=frame.g).tolist() == [0, 0, 0]
    assert taut.bounds(mixed, labels=frame[["g"]]).max.tolist() == [[1, 1], [10, 10]]
    with pytest.raises(taut.InvalidInput, match="to_numpy"):
        taut.convex_hulls(mixed, labels=frame.g.set_axis(range(10, 16)))


@pytest.mark.parametrize("names", [["time", "x", "y"], ["speed", "lon", "lat"], ["a", "b", "id"]])
def test_a_column_that_is_no_coordinate_is_not_taken_for_one(names):
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame(np.eye(3), columns=names)
    for points in (frame, frame.to_records(index=False)):
        with pytest.raises(taut.InvalidInput, match="may be no coordinate"):
            taut.convex_hull(points)
    assert taut.convex_hull(frame.to_numpy()).dimension == 2
    assert taut.convex_hull(frame.set_axis(["x", "y", "depth"], axis=1)).dimension == 2


def test_dask_leaves_out_times_and_row_numbers(tmp_path):
    pd, dd = pytest.importorskip("pandas"), pytest.importorskip("dask.dataframe")
    import taut.dask

    track = pd.DataFrame({"g": "a", "time": [0, 6, 7], "x": [0, 4, 0], "y": [0, 0, 3]})
    frame = dd.from_pandas(track, 2)
    assert taut.dask.convex_hulls(frame, group_by="g").compute().area.tolist() == [6]
    axes = ["time", "x", "y"]
    assert taut.dask.convex_hull(frame, columns=axes).compute().coordinates.shape == (3, 3)
    with pytest.raises(taut.InvalidInput, match="columns="):
        taut.dask.convex_hull(frame[axes])
    with pytest.raises(taut.InvalidInput, match="columns="):
        taut.dask.convex_hulls(frame.rename(columns={"time": "speed"}), group_by="g")

    files = [tmp_path / "ab.csv", tmp_path / "ba.csv"]
    files[0].write_text("a,b\n0,0\n4,0\n")
    files[1].write_text("b,a\n3,0\n")
    assert taut.read_hull(files).area == 6
    assert taut.dask.read_hull(files, columns=["a", "b"]).compute().area == 6
    with pytest.raises(taut.InvalidInput, match="another order"):
        taut.dask.read_hull(files).compute()


def test_jax_never_narrows_a_result():
    jax = pytest.importorskip("jax")
    before = jax.config.jax_enable_x64
    jax.config.update("jax_enable_x64", False)
    try:
        plain = np.array([(0, 0), (2**30 + 1, 1), (3, 2**30 + 3), (5, 5)], np.int32)
        points, labels = jax.numpy.asarray(plain), np.full(4, 2**40 + 1)
        got, want = (
            taut.convex_hulls(points, labels=labels),
            taut.convex_hulls(plain, labels=labels),
        )
        assert isinstance(got.indices, jax.Array)
        assert got.indices.tolist() == want.indices.tolist()
        assert got.area.tolist() == want.area.tolist()
        assert got.measure().diameter_pair.tolist() == want.measure().diameter_pair.tolist()
        assert got.measure().min_rectangle.tolist() == want.measure().min_rectangle.tolist()
        assert taut.bounds(points, labels=labels).labels.tolist() == [2**40 + 1]
        one = taut.convex_hull(points).measure()
        assert one.centroid.tolist() == taut.convex_hull(plain).measure().centroid.tolist()
    finally:
        jax.config.update("jax_enable_x64", before)


def test_a_refusal_names_the_arguments_that_settle_it(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("101,0,0\n102,4,0\n103,0,3\n")
    with pytest.raises(taut.FileError, match=r'columns=\["1", "2", "3"\] or columns=\["2", "3"\]'):
        taut.read_hull(path)
    assert taut.read_hull(path, columns=["2", "3"]).area == 6
    path.write_text("0,1\n0,0\n4,0\n0,3\n9,9\n")
    with pytest.raises(taut.FileError, match="header=1 as a header"):
        taut.read_points(path)
    assert taut.read_hull(path, header=1, footer=1).area == 6
    path.write_text("n,x,y\na,0,0\n# b,4,0\n")
    with pytest.raises(taut.FileError, match='hash_rows="data"'):
        taut.read_points(path)
    assert len(taut.read_points(path, hash_rows="data")) == 2
    with pytest.raises(TypeError, match="heder"):
        taut.read_points(path, heder=1)


def test_long_integers_in_text_keep_their_digits(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text(f"t,v\n{2**60 + 1},0\n{2**60 + 100},0\n{2**60 + 50},1\n")
    assert taut.read_points(path).points[:, 0].tolist() == [2**60 + 1, 2**60 + 100, 2**60 + 50]
    path.write_text(f"t,v\n{2**60 + 1},0.5\n{2**60 + 100},0.5\n{2**60 + 50},1.5\n")
    assert taut.convex_hull(taut.read_points(path)).area == taut.read_hull(path).area == 49.5


def run_alone(code, *arguments):
    """What a fresh interpreter prints."""
    command = [sys.executable, "-c", f"import os, sys, numpy as np, taut\n{code}", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def test_one_thread_reads_with_no_other(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("lon,lat\n" + "".join(f"{k / 1e4},{k * k / 1e9}\n" for k in range(300_000)))
    code = """
print(len(os.listdir("/proc/self/task")))
with taut.config(threads=1):
    taut.read_hull(sys.argv[1]), taut.read_points(sys.argv[1])
print(len(os.listdir("/proc/self/task")))
"""
    before, after = run_alone(code, os.fspath(path))
    assert after == before


@pytest.mark.parametrize("threads", [1, 2])
def test_a_signal_ends_a_call_before_its_work_does(threads, rng):
    """Signals that wait for a call's end run the handler once, so a third run lies within it."""
    points = rng.normal(size=(2_000_000, 3))
    points /= np.linalg.norm(points, axis=1)[:, None]
    callers = []

    def interrupt(_number, frame):
        callers.append(frame.f_code.co_name)
        if callers[-1] == "hull_of" and callers.count("hull_of") == 3:
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.02, 0.02)
    try:
        with taut.config(threads=threads), pytest.raises(KeyboardInterrupt):
            taut.convex_hull(points)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    with taut.config(threads=threads):
        assert len(taut.convex_hull(points[:20_000]).indices) == 20_000


def test_a_frame_of_queries_goes_by_the_names_of_the_points_columns(tmp_path):
    pandas = pytest.importorskip("pandas")
    points = pandas.DataFrame({"a": [0, 8, 0], "b": [0, 0, 2]})
    queries = pandas.DataFrame({"b": [0.5], "a": [4.0]})
    points.to_csv(tmp_path / "p.csv", index=False)
    queries.to_csv(tmp_path / "q.csv", index=False)
    hulls, mesh = taut.convex_hulls(points, labels=[7] * 3), taut.delaunay(points)
    for hull in (
        taut.convex_hull(points),
        pickle.loads(pickle.dumps(taut.convex_hull(points))),
        taut.convex_hull(taut.read_points(tmp_path / "p.csv")),
        taut.read_hull(tmp_path / "p.csv"),
        hulls[0],
    ):
        assert hull.locate(queries).tolist() == [1]
        assert hull.locate(queries.to_numpy()).tolist() == [-1]
    assert hulls[:1].locate(queries, labels=7).tolist() == [1]
    assert mesh.find_simplex(queries).tolist() == [0]
    assert taut.interpolate(mesh, points.a, queries).tolist() == [4]
    with pytest.raises(taut.InvalidInput, match="one order"):
        mesh.find_simplex(taut.read_points(tmp_path / "q.csv"))


def test_the_names_of_axes_count_with_a_system_and_between_frames():
    pandas, geopandas = pytest.importorskip("pandas"), pytest.importorskip("geopandas")
    crs = pytest.importorskip("pyproj").CRS(25832)
    survey = pandas.DataFrame({"northing": [0, 0, 2], "easting": [0, 8, 0]})
    hull = taut.convex_hull(survey, crs=crs)
    assert hull.coordinates.tolist() == [[0, 0], [8, 0], [0, 2]]
    shapes = geopandas.GeoSeries.from_xy(survey.easting, survey.northing)
    for own in (hull, taut.convex_hull(survey), taut.convex_hull(shapes)):
        for queries in ({"northing": [0.5], "easting": [4]}, {"X": [4], "Y": [0.5]}):
            assert own.locate(pandas.DataFrame(queries)).tolist() == [1]
    with pytest.raises(taut.InvalidInput, match="one order"):
        taut.convex_hull(survey).locate(shapes)


def test_laspy_brings_its_coordinate_system():
    las = pytest.importorskip("laspy").read(DATA / "cone_1_4.las")
    las.header.add_crs(crs := pytest.importorskip("pyproj").CRS(25832))
    assert crs == taut.convex_hull(las).crs


def test_every_kind_of_hull_knows_its_columns():
    pandas, frames = pytest.importorskip("pandas"), pytest.importorskip("dask.dataframe")
    shapely, crs = pytest.importorskip("shapely"), pytest.importorskip("pyproj").CRS(25832)
    spread = pytest.importorskip("taut.dask")
    points = pandas.DataFrame({"x": [0, 8, 0], "y": [0, 0, 2]})
    for hull in (
        spread.convex_hull(frames.from_pandas(points, 2)).compute(),
        taut.convex_hulls([points, points[["y", "x"]]])[1],
        taut.convex_hull(points.to_numpy(), crs=crs),
    ):
        assert hull.locate(pandas.DataFrame({"y": [0.5], "x": [4]})).tolist() == [1]
    with pytest.raises(taut.InvalidInput, match="one order"):
        taut.convex_hull(points[["y", "x"]]).locate(shapely.points([(4, 0.5)]))
    with pytest.raises(taut.InvalidInput, match="one order"):
        taut.voronoi(points[["y", "x"]], shapely.box(0, 0, 8, 2))
