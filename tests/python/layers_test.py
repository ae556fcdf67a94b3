"""Coordinate systems and the formats of GIS programs, against GeoPandas and ogrinfo."""

import json
import shutil
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pytest
from las import write_survey
from program import json_of, needs_modules, run

import taut

geopandas = pytest.importorskip("geopandas")
shapely = pytest.importorskip("shapely")
pyarrow = pytest.importorskip("pyarrow")
parquet = pytest.importorskip("pyarrow.parquet")

pytestmark = [needs_modules, pytest.mark.usefixtures("here")]
FORMATS = ["gpkg", "shp", "fgb", "parquet", "geojson"]


@pytest.fixture
def trees(rng):
    places = rng.uniform(0, 100, (90, 2)).round(2) + [500000, 5400000]
    columns = {"kind": np.resize(["Föhre", "=oak", "ash"], 90), "height": rng.integers(1, 40, 90)}
    return geopandas.GeoDataFrame(columns, geometry=shapely.points(places), crs=25832)


def save(frame, name):
    if name.endswith("parquet"):
        frame.to_parquet(name, row_group_size=7)
    else:
        frame.to_file(name, **({"SPATIAL_INDEX": "NO"} if name.endswith("fgb") else {}))
    return name


def load(name):
    return (geopandas.read_parquet if name.endswith("parquet") else geopandas.read_file)(name)


def hulls_by_kind(frame):
    return frame.dissolve("kind").convex_hull


@pytest.mark.parametrize("written", FORMATS)
@pytest.mark.parametrize("read", FORMATS)
def test_hulls_open_at_the_right_place(trees, read, written):
    source, output = save(trees, f"trees.{read}"), f"hulls.{written}"
    run("hull", source, "--group-by", "kind", "--stats", "height", "-o", output)
    found = load(output).set_index("kind").sort_index()
    assert found.crs.to_epsg() == 25832
    assert found.geom_equals(hulls_by_kind(trees)).all()
    assert found["height_max"].tolist() == trees.groupby("kind").height.max().tolist()


@pytest.mark.parametrize("written", FORMATS)
@pytest.mark.parametrize("command", ["hull", "measure", "bounds", "delaunay"])
def test_every_command_names_the_system(trees, command, written):
    output = f"out.{written}"
    run(command, save(trees, "trees.gpkg"), "-o", output)
    assert load(output).crs.to_epsg() == 25832
    assert load(output).total_bounds.tolist() == trees.total_bounds.tolist()
    if written != "parquet" and shutil.which("ogrinfo"):
        assert "UTM zone 32N" in subprocess.check_output(
            ["ogrinfo", "-so", "-al", output], text=True
        )


@pytest.mark.parametrize("written", ["gpkg", "fgb", "parquet", "geojson"])
def test_a_layer_may_mix_points_lines_and_cut_shapes(written):
    rows = ["a,1,1", "b,2,2", "b,3,3", "c,179,0", "c,-179,0", "c,179,1"]
    Path("p.csv").write_text("\n".join(["k,lon,lat", *rows]))
    run("hull", "p.csv", "--group-by", "k", "-o", f"h.{written}")
    found = load(f"h.{written}").sort_values("k")
    assert found.geom_type.tolist() == ["Point", "LineString", "MultiPolygon"]
    assert found.crs.is_geographic


def test_a_refused_shapefile_leaves_nothing(here):
    Path("p.csv").write_text("k,x,y\n" + "long " * 60 + "name,1,1\n")
    assert "254 bytes" in run("hull", "p.csv", "--group-by", "k", "-o", "h.shp", status=2)
    assert [path.name for path in here.iterdir()] == ["p.csv"]


def test_a_shapefile_loses_the_system_of_the_one_that_it_replaces(trees):
    run("hull", save(trees, "trees.gpkg"), "-o", "h.shp")
    run("hull", "trees.gpkg", "--crs", "none", "-o", "h.shp")
    assert load("h.shp").crs is None


def test_layers_archives_and_geometry_columns_are_read(trees):
    expected = json_of("hull", save(trees, "trees.shp"))
    with zipfile.ZipFile("trees.zip", "w") as archive:
        for part in Path().glob("trees.[sdpc]*"):
            archive.write(part)
    trees.to_file("two.gpkg", layer="trees")
    trees[:5].to_file("two.gpkg", layer="few")
    assert "--layer" in run("hull", "two.gpkg", status=2)
    tagged = shapely.set_srid(trees.geometry.to_numpy(), 25832)
    cells = shapely.to_wkb(tagged, hex=True, include_srid=True)
    Path("ewkb.csv").write_text("\n".join(["id,geom", *(f"7,{cell}" for cell in cells)]))
    Path("ewkt.wkt").write_text("\n".join(f"SRID=25832;{shape.wkt}" for shape in tagged))
    plain = pyarrow.table({"x": trees.geometry.x, "y": trees.geometry.y, "n": trees.height})
    parquet.write_table(plain, "plain.parquet")
    trees.to_parquet("native.parquet", geometry_encoding="geoarrow")
    late = json.loads(trees.to_json())
    late["crs"] = late.pop("crs")
    Path("late.geojson").write_text(json.dumps(late))
    for source in [
        "trees.zip",
        "two.gpkg --layer trees",
        "ewkb.csv",
        "ewkt.wkt",
        "plain.parquet --crs 25832",
        "native.parquet",
        "late.geojson",
    ]:
        assert json_of("hull", *source.split()) == expected, source


@pytest.mark.parametrize("read", FORMATS)
def test_a_file_that_is_cut_short_is_refused(trees, read):
    path = Path(save(trees, f"trees.{read}"))
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    assert path.name in run("hull", path, status=2)


@pytest.mark.parametrize("version", ["1.2", "1.4"])
def test_a_survey_names_its_system_and_units(rng, version):
    write_survey("ny.las", rng.uniform(0, 99, (50, 3)) + [990000, 200000, 0], 2263, version)
    summary = run("hull", "ny.las", "--dim", "2")
    assert "Long Island" in summary
    assert "US survey foot" in summary
    assert taut.read_hull("ny.las", dim=2).to_geopandas().crs.to_epsg() == 2263


def test_different_systems_are_refused_or_joined(trees):
    save(trees, "west.gpkg")
    save(trees.to_crs(25833), "east.gpkg")
    assert "--to-crs" in run("hull", "west.gpkg", "east.gpkg", status=2)
    assert "--to-crs" in run("locate", "west.gpkg", "east.gpkg", status=2)
    with pytest.raises(taut.FileError, match="to_crs"):
        taut.read_points(["west.gpkg", "east.gpkg"])
    joined = json_of("hull", "west.gpkg", "east.gpkg", "--to-crs", "EPSG:25832")
    assert joined["area"] == pytest.approx(trees.union_all().convex_hull.area, rel=1e-7)
    degrees = taut.read_points("west.gpkg", to_crs=4326).points
    assert degrees == pytest.approx(trees.to_crs(4326).get_coordinates().to_numpy(), abs=1e-9)
    assert "knows no" in run("hull", "west.gpkg", "--to-crs", "EPSG:1", status=2)


def test_geometries_go_in_and_frames_come_out(trees):
    hulls = taut.convex_hulls(trees, labels="kind")
    found = hulls.to_geopandas()
    assert found.crs.to_epsg() == 25832
    assert found.geom_equals(hulls_by_kind(trees)).all()
    assert hulls.to_pandas()["area"].tolist() == pytest.approx(found.geometry.area.tolist())
    assert hulls[hulls.labels != "ash"].labels.tolist() == ["=oak", "Föhre"]
    assert hulls[1:].area.tolist() == hulls.area[1:].tolist()
    whole = taut.convex_hull(trees)
    arrow = trees.geometry.to_arrow(), trees.geometry.to_arrow("geoarrow")
    for points in (trees.geometry, trees.geometry.to_numpy(), *arrow):
        assert taut.convex_hull(points).indices.tolist() == whole.indices.tolist()
    assert (whole.locate(trees) >= 0).all()
    with pytest.raises(taut.InvalidInput, match="queries are in"):
        whole.locate(trees.to_crs(4326))
    assert taut.convex_hull(trees.to_crs(4326)).area == pytest.approx(whole.area, rel=1e-3)
    assert taut.convex_hull(trees.to_crs(4326), planar=True).area < 1e-5
    each = taut.convex_hulls(found.geometry)
    assert each.area.tolist() == hulls.area.tolist()
    assert taut.delaunay(trees).to_geopandas().area.sum() == pytest.approx(whole.area)


def test_heights_in_another_unit_are_converted():
    corner = np.array([(0, 0, 0), (6, 0, 0), (0, 6, 0), (0, 0, 100)]) + [1e6, 2e5, 0]
    np.savetxt("s.csv", corner, delimiter=",", header="x,y,z", comments="")
    foot = 1200 / 3937
    for crs, volume in (("EPSG:26910+6360", 600 * foot), ("EPSG:2263+5703", 600 / foot)):
        found = json_of("hull", "s.csv", "--crs", crs)
        assert found["volume"] == pytest.approx(volume)
        assert taut.convex_hull(corner, crs=crs).area == pytest.approx(found["area"])
        assert taut.convex_hulls([corner], crs=crs).volume == pytest.approx([volume])
    for source in ("EPSG:2263", "EPSG:2263+6360"):
        for target in ("EPSG:26918", "EPSG:26918+5703"):
            moved = json_of("hull", "s.csv", "--crs", source, "--to-crs", target)
            assert moved["volume"] == pytest.approx(600 * foot**3, rel=1e-3)
    assert "3D" in run("hull", "s.csv", "--dim", 2, "--crs", 2263, "--to-crs", 4978, status=2)


def test_a_cell_that_is_no_date_never_passes_for_one():
    rows = "x,y,day\n0,0,2021-06-02\n1,0,NA\n0,1,unknown\n1,1,\n2,2,2020/01/31\n"
    Path("d.csv").write_text(rows)
    for condition, count in [
        ("day >= '2021-06-01'", 1),
        ("not day >= '2021-06-01'", 1),
        ("day != '2021-06-02'", 2),
        ("day == 'unknown'", 1),
        ("day >= '2021-06'", 1),
        ("day >= '2020'", 2),
        ("day < '2020/02'", 1),
    ]:
        assert json_of("hull", "d.csv", "--where", condition)["points"] == count, condition
    Path("d.csv").write_text(rows + "3,3,31.12.1999\n")
    error = run("hull", "d.csv", "--where", "day >= '2021-06-01'", status=2)
    assert "31.12.1999" in error
    assert '"day"' in error
    assert f"d.csv: row {rows.count(chr(10)) - 1}:" in error


def test_a_name_with_digits_is_found_in_a_column_that_holds_a_date():
    Path("n.csv").write_text("x,y,name\n0,0,plot7\n1,0,2021-06-02\n0,1,plot8\n")
    assert json_of("hull", "n.csv", "--where", "name == 'plot7'")["points"] == 1
    assert json_of("hull", "n.csv", "--where", "name != 'plot7'")["points"] == 2


@pytest.mark.parametrize("read", FORMATS)
def test_a_condition_means_the_same_in_each_format(trees, read):
    days = np.resize(np.array(["2020-01-01", "2021-06-01T10:30", "2021-06-02"], "M8[s]"), 90)
    name = save(trees.assign(x=7, day=days, old=np.arange(90) < 10), f"t.{read}")
    for condition, count in [
        ("x > 100", 90),
        ("day > '2020-06-01'", 60),
        ("day == '2020-01-01'", 30),
        ("day <= '2021-06-01T12:30:00+02:00'", 60),
        ("old == true", 10),
    ]:
        assert json_of("hull", name, "--where", condition)["points"] == count, condition
    frame = taut.read_points(name, fields=["x"]).to_pandas()
    assert (frame.x.min() > 100, frame.input_x.max()) == (True, 7)


def test_no_system_is_invented_or_lost(trees):
    run("hull", save(trees, "t.shp"), "--crs", "none", "-o", "h.gpkg")
    assert not load("h.gpkg").crs.is_geographic
    assert "crs" not in json_of("hull", "h.gpkg")
    trees.assign(other=trees.geometry.to_crs(4326)).to_parquet("two.parquet")
    assert json_of("hull", "two.parquet", "--columns", "other")["units"] == "metre"
    assert "also an input" in run("hull", "t.shp", "--format", "csv", "-o", "t.dbf", status=2)


def test_frames_keep_their_index_and_their_system(trees):
    shapes = hulls_by_kind(trees)[::-1]
    assert taut.convex_hulls(shapes)[1:].to_pandas().index.tolist() == shapes.index[1:].tolist()
    hulls = taut.convex_hulls(trees, labels="kind")
    assert (hulls.locate(trees, labels="kind") >= 0).all()
    degrees = trees.to_crs(4326).get_coordinates().set_axis(["lon", "lat"], axis=1)
    area = taut.convex_hull(trees).area
    for frame in (trees, degrees):
        assert taut.convex_hulls([frame, frame]).area == pytest.approx([area] * 2, rel=1e-3)


def test_a_shapefile_is_verified_and_not_replaced_through_its_index():
    Path("p.csv").write_text("x,y\n0,0\n400,0\n0,400\n1,1\n")
    run("hull", "p.csv", "-o", "h.shp")
    run("verify", "p.csv", "h.shp")
    assert "also an input" in run("hull", "h.shx", "-o", "h.shp", status=2)
    run("delaunay", "p.csv", "-o", "t.geojson")
    assert "as indices" in run("verify", "p.csv", "t.geojson", "--delaunay", status=2)


def test_truth_values_make_the_same_groups_in_every_format():
    frame = geopandas.GeoDataFrame({"ok": [True, False]}, geometry=shapely.points([0, 1], [0, 1]))
    frame.set_crs(25832).to_file("t.gpkg")
    frame.set_crs(25832).to_parquet("t.parquet")
    hulls = taut.read_hull(["t.gpkg", "t.parquet"], group_by="ok")
    assert hulls.labels.tolist() == ["false", "true"]
    assert json_of("hull", "t.gpkg", "--where", "ok == 1")["points"] == 1


def test_geojson_in_degrees_is_not_taken_for_the_system_of_other_files():
    Path("p.csv").write_text("x,y\n570000,5540000\n715000,5540000\n570000,5650000\n")
    Path("q.geojson").write_text('{"type": "Point", "coordinates": [11, 50.5]}')
    error = run("locate", "p.csv", "q.geojson", "--crs", 25832, status=2)
    assert "longitudes and latitudes" in error


def test_each_file_s_fields_have_its_own_decimal_mark():
    Path("de.csv").write_text("x;y;n;r\n0,5;0;1.234;1,5\n1;0;2.000;2,5e-10\n0;1;15;NA\n")
    Path("en.csv").write_text("x,y,n,r\n5.5,5,1.234,0.00001\n")
    fields = taut.read_points(["de.csv", "en.csv"], fields="all").fields
    assert fields["n"].tolist() == [1234, 2000, 15, 1.234]
    run("voronoi", "de.csv", "en.csv", "-o", "cells.geojson")
    cells = [own["properties"] for own in json.loads(Path("cells.geojson").read_text())["features"]]
    assert [own["n"] for own in cells] == [1234, 2000, 15, 1.234]
    assert [own["r"] for own in cells] == [1.5, 2.5e-10, None, 1e-5]


@pytest.mark.parametrize("name", ["t.gpkg", "t.parquet", "t.geojson"])
def test_fields_keep_their_types(name):
    columns = {"code": ["1.10", "1.1"], "tiny": [2.5e-10, 1.0], "ok": [True, False]}
    frame = geopandas.GeoDataFrame(columns, geometry=shapely.points([0, 1], [0, 1]), crs=25832)
    (frame.to_parquet if name == "t.parquet" else frame.to_file)(name)
    fields = taut.read_points(name, fields="all").fields
    assert {key: fields[key].tolist() for key in columns} == columns
    assert fields["ok"].dtype == bool
    run("voronoi", name, "-o", "cells.gpkg")
    cells = geopandas.read_file("cells.gpkg")
    assert (cells.code.tolist(), cells.tiny.tolist()) == (columns["code"], columns["tiny"])


def test_no_digit_of_a_field_is_lost_beside_a_missing_value_or_a_fraction():
    Path("t.csv").write_text(f"x,y,id,n,tel\n0,0,{2**53 + 1},{2**53 + 1},+49\n1,0,,0.5,7\n")
    fields = taut.read_points("t.csv", fields="all").fields
    assert [own[0] for own in fields.values()] == [str(2**53 + 1)] * 2 + ["+49"]


def test_a_cell_in_another_notation_than_its_file_s_stays_text():
    Path("t.csv").write_text('x,y,ids,host,v\n0.5,0,"1,2",10.100.100.200,2.5\n')
    fields = taut.read_points("t.csv", fields="all").fields
    assert [own[0] for own in fields.values()] == ["1,2", "10.100.100.200", 2.5]


def test_fields_in_latin_1_come_out_as_text():
    Path("t.csv").write_text("x,y,Höhe\n0,0,groß\n", "latin-1")
    assert taut.read_points("t.csv", fields="all").fields["Höhe"].tolist() == ["groß"]
    assert "groß" in run("hull", "t.csv", "--keep", "all", "--format", "csv")


def test_dask_joins_files_as_one_call_does():
    spread = pytest.importorskip("taut.dask").read_hull
    Path("a.csv").write_text("x,y,k,n\n0,0,1,5\n")
    Path("b.csv").write_text("x,y,k,kind\n4,0,01,oak\n")
    plain = taut.read_hull(["a.csv", "b.csv"], fields="all").fields
    np.testing.assert_equal(spread(["a.csv", "b.csv"], fields="all").compute().fields, plain)
    Path("d.csv").write_text("lat,lon\n50,8\n51,8\n50,9\n")
    Path("bare.txt").write_text("50.5 8.2\n")
    for other, cause in (("bare.txt", "y before x"), ("b.csv", "not all files")):
        with pytest.raises(taut.InvalidInput, match=cause):
            spread(["d.csv", other]).compute()
