"""Conditions, shares, statistics and folders, against pandas."""

from pathlib import Path

import numpy as np
import pytest
from las import write_survey
from program import json_of, needs_modules, run

import taut

pandas = pytest.importorskip("pandas")

pytestmark = [needs_modules, pytest.mark.usefixtures("here")]
NO_TREE = 2**31 - 1


@pytest.fixture
def survey(rng, here):
    """The same rows as LAS with extra bytes, CSV, Parquet and NPY."""
    count = 3000
    fields = {
        "classification": rng.integers(1, 6, count),
        "intensity": rng.integers(0, 999, count),
        "tree": rng.choice([1, 2, 3, NO_TREE], count),
        "echo": rng.integers(-40, 40, count) / 4,
    }
    extra = [
        {"name": "tree", "type": "i4", "no_data": [NO_TREE]},
        {"name": "echo", "type": "i2", "scales": np.array([0.25]), "offsets": np.array([1.0])},
    ]
    points = write_survey("s.las", rng.normal(5, 3, (count, 3)), extra=extra, **fields)
    frame = pandas.DataFrame(dict(zip("xyz", points.T)) | fields).replace(NO_TREE, np.nan)
    frame.astype({"tree": "Int64"}).to_csv("s.csv", index=False)
    frame.astype({"tree": "Int64"}).to_parquet("s.parquet", row_group_size=700)
    np.save("s.npy", frame.to_records(index=False))
    return frame


@pytest.mark.parametrize("source", ["s.las", "s.csv", "s.parquet", "s.npy"])
@pytest.mark.parametrize(
    ("condition", "meaning"),
    [
        ("classification == 2 and z > 2", None),
        ("classification in (1, 5) or not intensity >= 30", None),
        ("classification not in (1, 5) and -2.25 <= echo < 3", None),
        ("x < y or z == 5", None),
        ("intensity > 10.5 and intensity != 1e30", None),
        ("tree != 2", "tree == 1 or tree == 3"),
        ("not tree > 1", "tree == 1"),
        ("tree is null", "tree != tree"),
        ("intensity < -1", None),
    ],
)
def test_a_condition_keeps_the_rows_and_their_indices(survey, source, condition, meaning):
    chosen = survey.query(meaning or condition)
    assert taut.read_points(source, where=condition).points.tolist() == (
        chosen[["x", "y", "z"]].to_numpy().tolist()
    )
    for axes in (["x", "y"], ["x", "y", "z"]):
        expected = chosen.index[taut.convex_hull(chosen[axes].to_numpy()).indices].tolist()
        found = json_of("hull", source, "--dim", len(axes), "--where", condition)
        assert (found["vertices"], found["points"]) == (expected, len(chosen))


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("clasification == 2", 'did you mean "classification"'),
        ("z >", "--where"),
        ("(z > 1", "--where"),
        ("(" * 9999, "--where"),
        ("", "--where"),
    ],
    ids=range(5),
)
def test_a_bad_condition_is_refused(survey, condition, cause):
    for source in ("s.las", "s.csv"):
        assert cause in run("hull", source, "--where", condition, status=2)


def test_text_is_compared_as_text():
    Path("t.csv").write_text("x,y,tree kind\n0,0,oak\n1,0,ash\n2,5,it's\n3,1,\n")
    for condition, rows in [
        ("`tree kind` == 'oak' or x == 3", [0, 3]),
        ("""`tree kind` in ("it's", 'ash')""", [1, 2]),
    ]:
        assert taut.read_points("t.csv", where=condition).rows.tolist() == rows


@pytest.mark.parametrize("source", ["s.las", "s.csv", "s.parquet"])
def test_one_table_has_outline_volume_and_height(survey, source):
    choice = "--group-by", "tree", "--where", "tree is not null"
    run("hull", source, *choice, "--stats", "z,echo", "-o", "crowns.csv")
    written = pandas.read_csv("crowns.csv", index_col="tree").sort_index()
    direct = taut.read_hull(source, group_by="tree", where=choice[3], stats=["z", "echo"])
    for found in (written, direct.to_pandas()):
        for tree, own in survey.groupby("tree"):
            row = found.loc[int(tree)]
            assert (row.z_min, row.z_max, row.points) == (own.z.min(), own.z.max(), len(own))
            assert row.echo_mean == pytest.approx(own.echo.mean())
            assert row.volume == pytest.approx(taut.convex_hull(own[["x", "y", "z"]]).volume)
    assert written.wkt.str.startswith("POLYGON").all()


def test_fields_have_types(survey):
    for source in ("s.las", "s.csv", "s.parquet"):
        fields = taut.read_points(source, fields=["intensity", "echo", "tree"]).fields
        assert fields["intensity"].dtype == np.int64
        for name, values in fields.items():
            np.testing.assert_array_equal(values, survey[name])


def test_a_share_is_nearest_each_mean(survey):
    found = json_of("hull", "s.csv", "--dim", 2, "--group-by", "classification", "--percent", 95)
    for row in found:
        own = survey.loc[survey.classification == row["group"][0], ["x", "y"]]
        distances = np.linalg.norm(own - own.mean(), axis=1)
        kept = own[distances <= np.quantile(distances, 0.95)]
        assert row["vertices"] == kept.index[taut.convex_hull(kept).indices].tolist()
    hulls = taut.read_hull("s.csv", dim=2, group_by="classification", percent=95)
    assert sorted(hulls.area) == pytest.approx(sorted(row["area"] for row in found))
    assert len(found) == 5


def test_a_folder_gives_a_tile_index(rng):
    Path("tiles/north").mkdir(parents=True)
    Path("tiles/readme.txt").write_text("Flown in May")
    names = ["tiles/a.las", "tiles/b.las", "tiles/north/c.las"]
    tiles = [
        write_survey(name, rng.uniform(0, 99, (100 + k, 3)) + [5e5 + 100 * k, 54e5, 0], 25832)
        for k, name in enumerate(names)
    ]
    run("hull", "tiles", "--by-file", "-o", "index.gpkg")
    index = pytest.importorskip("geopandas").read_file("index.gpkg")
    areas = [taut.convex_hull(tile[:, :2]).area for tile in tiles]
    assert (index.file.tolist(), index.points.tolist()) == (names, [100, 101, 102])
    assert index.geometry.area.tolist() == pytest.approx(areas)
    assert index.crs.to_epsg() == 25832
    options = {"dim": 2, "by_file": True, "stats": "z", "where": "z > 9"}
    alone = taut.read_hull("tiles", **options).to_geopandas()
    spread = pytest.importorskip("taut.dask").read_hull("tiles", **options).compute()
    pandas.testing.assert_frame_equal(spread.to_geopandas(), alone)
    assert alone.z_min.tolist() == [tile[tile[:, 2] > 9, 2].min() for tile in tiles]
