"""Values and heights from the files and frames that surveys come in."""

from pathlib import Path

import geopandas
import numpy as np
import pandas
import pytest
import shapely
from program import json_of, needs_modules, run

import taut

pytestmark = [needs_modules, pytest.mark.usefixtures("here")]


def save(name, shapes, crs=25832, **columns):
    geopandas.GeoDataFrame(columns, geometry=list(shapes), crs=crs).to_file(name)
    return name


@pytest.mark.parametrize("field", ["z", "Z"])
@pytest.mark.parametrize("name", ["a.gpkg", "a.shp", "a.geojson"])
def test_a_field_called_z_wins_over_the_geometrys(name, field):
    save(name, shapely.points([(0, 0, 1), (4, 0, 1), (0, 4, 1)]), **{field: [100, 200, 300]})
    Path("q.csv").write_text("x,y\n1,1\n")
    for asked in "zZ":
        assert run("interpolate", name, "q.csv", "--values", asked) == "175\n"
    assert run("interpolate", name, "q.csv") == "1\n"
    save(name, shapely.points([(0, 0, 1), (4, 0, 1), (0, 4, 1)]), other=[1, 2, 3])
    assert run("interpolate", name, "q.csv", "--values", field) == "1\n"


def test_flat_geometries_are_told_to_name_a_field():
    save("a.gpkg", shapely.points([(0, 0), (4, 0), (0, 4)]))
    assert "--values" in run("grid", "a.gpkg", "--resolution", 1, "-o", "a.npy", status=2)


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize("name", ["q.gpkg", "q.geojson"])
def test_a_query_with_no_position_is_refused(name, place):
    Path("p.csv").write_text("x,y,z\n0,0,1\n4,0,1\n0,4,1\n")
    save(name, [None if k == place else shapely.Point(1, 1) for k in range(3)])
    for command in ("interpolate", "locate"):
        flags = ["--dim", 2] if command == "locate" else []
        assert f"feature {place} has no position" in run(command, "p.csv", name, *flags, status=2)


@pytest.mark.parametrize("name", ["r.gpkg", "r.geojson"])
def test_a_condition_on_the_survey_leaves_the_breaklines_alone(name):
    ground = "x,y,z,kind\n0,0,0,2\n8,0,0,2\n8,8,0,2\n0,8,0,2\n"
    Path("ground.csv").write_text(ground)
    Path("all.csv").write_text(ground + "2,2,30,5\n")
    lines = shapely.linestrings([[(1, 4, 6), (7, 4, 6)], [(1, 6, 9), (7, 6, 9)]])

    def cells(*arguments):
        run("grid", *arguments, "--crs", 25832, "--resolution", 1, "-o", "a.npy")
        return np.load("a.npy").tolist()

    both = cells("ground.csv", save(name, lines, side=[1, 2]))
    assert cells("all.csv", name, "--where", "kind == 2") == both != cells("ground.csv")
    one = cells("ground.csv", save(name, lines[:1]))
    assert cells("all.csv", save(name, lines, kind=[2, 5]), "--where", "kind == 2") == one
    misspelt = run("delaunay", name, name, "--where", "knd == 2", status=2)
    assert "did you mean" in misspelt
    save(name, [lines[0], shapely.Point(3, 3, 3)])
    arguments = ["all.csv", name, "--where", "kind == 2", "--resolution", 1, "-o", "a.npy"]
    assert "kind" in run("grid", *arguments, status=2)


def test_a_misspelt_property_is_named_though_no_point_passes():
    save("a.geojson", shapely.points([(0, 0), (4, 0)]), depth=[1, 2])
    assert "did you mean" in run("hull", "a.geojson", "--where", "dept > 0", status=2)


@pytest.mark.parametrize("dimension", [2, 3])
def test_heights_in_stats_change_their_unit_with_the_system(dimension):
    rows = ["1000000,200000,1000", "1000100,200000,500", "1000000,200100,500"]
    Path("feet.csv").write_text("\n".join(["x,y,z", *rows, ""]))
    flags = ["--crs", 2263, "--to-crs", 32618, "--dim", dimension, "--where", "z > 400"]
    found = json_of("hull", "feet.csv", "--stats", "z", *flags)
    assert (found["z_min"], found["z_max"]) == pytest.approx((152.4003, 304.8006))


def test_a_field_that_may_have_thousands_is_refused_where_it_counts():
    Path("a.csv").write_text("x;y;people\n0;0;1.250\n4;0;998\n0;4;2.500\n")
    assert json_of("hull", "a.csv")["points"] == 3
    assert "line 2, column 3" in run("hull", "a.csv", "--stats", "people", status=2)
    assert "--decimal" in run("hull", "a.csv", "--where", "people > 1000", status=2)
    assert json_of("hull", "a.csv", "--stats", "people", "--decimal", "comma")["people_max"] == 2500
    Path("a.csv").write_text("x;y;people\n0;0.5;1.250\n4;0;998\n0;4;2.500\n")
    assert json_of("hull", "a.csv", "--stats", "people")["people_min"] == 1.25


def test_a_flatgeobuf_may_have_no_features():
    Path("a.csv").write_text("x,y\n0,0\n4,0\n")
    run("voronoi", "a.csv", "--where", "x > 9", "-o", "none.fgb")
    assert len(geopandas.read_file("none.fgb")) == 0


@pytest.mark.parametrize("method", ["linear", "natural"])
def test_places_on_one_great_circle_give_values_there(method):
    def at(places, queries, **more):
        values = [1, 2, 4][: len(places)]
        return taut.interpolate(places, values, queries, method, crs=4326, **more).tolist()

    meridian = [(5, 40), (5, 41), (5, 43)]
    assert at(meridian, meridian) == [1, 2, 4]
    assert at(meridian, [(5, 40.5), (5, 42)]) == pytest.approx([1.5, 3])
    assert np.isnan(at(meridian, [(5, 44), (5.001, 41), (-175, -41)])).all()
    assert np.isnan(at(meridian, [(5, 40.5), (5, 42)], max_edge=15e4)).tolist() == [False, True]
    assert at([(179, 0), (-179, 0)], [(180, 0)]) == pytest.approx([1.5])
    assert at([(7, 8), (20, -30)], [(20, -30), (7, 8)]) == [2, 1]
    assert np.isnan(at([(7, 8)], [(7, 8), (7, 9), (8, 8)])).tolist() == [False, True, True]


def test_values_go_all_round_a_great_circle_in_any_order(rng):
    longitudes = np.array([0, 60, 120, 170, 220.0])
    for _ in range(10):
        own = rng.permutation(longitudes)
        found = taut.interpolate(np.c_[own, np.zeros(5)], own, [(175, 0), (-70, 0)], crs=4326)
        assert found == pytest.approx([175, 110])


def test_frames_meet_by_their_names():
    frame = pandas.DataFrame({"x": [0, 4, 4, 0], "y": [0, 0, 4, 4], "w": [0, 40, 40, 0]})
    assert taut.interpolate(frame, "w", pandas.DataFrame({"y": [1], "x": [3]})).tolist() == [30]
    with pytest.raises(taut.InvalidInput, match="no field 'v'"):
        taut.interpolate(frame[["x", "y"]], "v", [(1, 1)])
    degrees = pandas.DataFrame({"lon": [3], "lat": [1]})
    with pytest.raises(taut.InvalidInput, match="queries are in WGS 84"):
        taut.interpolate(frame, "w", degrees, crs=25832)
    assert taut.interpolate(frame, "w", degrees, crs=4326, planar=True).tolist() == [30]


def test_fields_of_one_name_are_all_read():
    Path("a.csv").write_text("x,y,v,v\n0,0,1,2\n")
    fields = taut.read_points("a.csv", fields="all").fields
    assert {name: own.tolist() for name, own in fields.items()} == {"v": [1], "v.1": [2]}
