"""The commands voronoi and outline, and delaunay with edges to follow, read back by GDAL and GEOS."""

import json
import math
from pathlib import Path

import geopandas
import numpy as np
import pandas
import pyproj
import pytest
import shapely
import trimesh
from program import REAL, json_of, needs_modules, needs_real, run
from scipy.spatial import SphericalVoronoi

import taut

EARTH = pyproj.Geod(ellps="WGS84")

SHAPES = [
    shapely.box(0, 0, 4, 4).difference(shapely.Polygon([(2, 0), (3, 2), (1, 2)])),
    None,
    shapely.MultiPolygon([shapely.box(1, 1, 2, 2), shapely.box(2, 2, 5, 3)]),
]


def saved(frame, name):
    if name.endswith("parquet"):
        frame.to_parquet(name, geometry_encoding="geoarrow" if "arrow" in name else "WKB")
    elif name.endswith("csv"):
        (frame.to_wkb(hex=True) if "wkb" in name else frame.to_wkt()).to_csv(name, index=False)
    elif name.endswith("wkt"):
        Path(name).write_text("\n".join(frame.geometry.to_wkt().fillna("POLYGON EMPTY")))
    else:
        frame.to_file(name, **({"SPATIAL_INDEX": "NO"} if name.endswith("fgb") else {}))
    return name


def read_back(name):
    if name.endswith("csv"):
        table = pandas.read_csv(name)
        return geopandas.GeoDataFrame(table, geometry=shapely.from_wkt(table.pop("wkt")))
    return geopandas.read_parquet(name) if name.endswith("parquet") else geopandas.read_file(name)


FORMATS = [
    "a.geojson",
    "a.gpkg",
    "a.shp",
    "a.fgb",
    "a.parquet",
    "arrow.parquet",
    "a.csv",
    "wkb.csv",
    "a.wkt",
]


@needs_modules
@pytest.mark.parametrize("name", FORMATS)
def test_polygons_and_lines_come_from_every_format(here, name):
    frame = geopandas.GeoDataFrame({"kind": list("abc")}, geometry=SHAPES, crs=25832)
    run("delaunay", saved(frame, name), "--polygons", "-o", "filled.geojson")
    filled = read_back("filled.geojson").dissolve("feature").geometry
    assert filled.index.tolist() == [0, 2]
    assert filled[0].equals(SHAPES[0])
    assert filled[2].equals(SHAPES[2])

    lines = [
        shapely.LineString([(0, 0), (4, 0)]),
        shapely.MultiLineString([[(2, 1), (2, 5)], [(2, -1), (2, -5)]]),
    ]
    saved(geopandas.GeoDataFrame({"kind": list("ab")}, geometry=lines, crs=25832), name)
    edge = {0, 1}
    assert any(edge < set(own) for own in json_of("delaunay", name)["simplices"])
    assert not any(
        edge < set(own) for own in json_of("delaunay", name, "--breaklines", "none")["simplices"]
    )


@needs_modules
def test_a_compound_curve_is_one_ring(here):
    Path("a.wkt").write_text("CURVEPOLYGON (COMPOUNDCURVE ((0 0, 2 0, 2 2), (2 2, 0 2, 0 0)))")
    assert len(json_of("delaunay", "a.wkt", "--polygons")[0]["simplices"]) == 2


@needs_modules
def test_features_are_named_by_their_fields_and_may_be_chosen(here):
    name = saved(
        geopandas.GeoDataFrame({"kind": list("abc")}, geometry=SHAPES, crs=25832), "a.gpkg"
    )
    chosen = json_of("delaunay", name, "--polygons", "--keep", "kind", "--where", "kind == 'c'")
    assert [(own["group"], len(own["simplices"])) for own in chosen] == [([2, "c"], 4)]
    assert "feature 2 has lost some of its vertices" in run(
        "delaunay", name, "--polygons", "--where", "x < 4.5", status=2
    )


def test_a_file_of_segments_is_two_rows_a_line(here):
    Path("p.csv").write_text("x,y\n0,0\n4,0\n2,1\n2,-1\n")

    def with_segments(text, *more, status=0):
        Path("s.txt").write_bytes(text)
        return run(
            "delaunay", "p.csv", "--segments", "s.txt", "--format", "json", *more, status=status
        )

    want = with_segments(b"0 1\n")
    assert {0, 1} < set(json.loads(want)["simplices"][0])
    for text in (b"\xef\xbb\xbffrom,to\r\n1,0\r\n", b"[[0, 1], [1, 1]]", "0\t1".encode("utf-16")):
        assert with_segments(text) == want
    np.save("s.npy", [(0, 1), (1, 1)])
    assert run("delaunay", "p.csv", "--segments", "s.npy", "--format", "json") == want
    assert "line 2: a segment is two row numbers" in with_segments(
        b",a,b\n0,0,1\n1,0,2\n", status=2
    )
    assert "line 1: a segment is two row numbers" in with_segments(b"0\n1\n", status=2)
    assert "segment 0 ends at row 4, but there are 4 rows" in with_segments(b"1 4\n", status=2)
    assert "row 3, which was left out" in with_segments(b"0 3\n", "--where", "y >= 0", status=2)
    refusal = with_segments(b"0 2\n0 1\n2 3\n", status=2)
    assert "segments 1 and 2 cross" in refusal
    assert "--split-crossings" in refusal
    assert json.loads(with_segments(b"0 1\n2 3\n", "--split-crossings"))["crossings"] == [[4, 2, 0]]


@needs_modules
@pytest.mark.parametrize("name", ["a.geojson", "a.gpkg", "a.parquet"])
def test_breaklines_shape_a_terrain_and_cross_at_their_mean_height(here, name):
    Path("ground.xyz").write_text("0 0 0\n10 0 0\n10 10 0\n0 10 0\n")
    lines = shapely.linestrings([[(1, 5, 0), (9, 5, 8)], [(3, 1, 10), (3, 9, 10)]])
    saved(geopandas.GeoDataFrame(geometry=lines, crs=25832), name)
    run(
        "delaunay",
        "ground.xyz",
        name,
        "--crs",
        25832,
        "--dim",
        2,
        "--split-crossings",
        "-o",
        "terrain.obj",
    )
    mesh = trimesh.load("terrain.obj", process=False)
    assert mesh.vertices[-1].tolist() == [3, 5, 6]
    assert {(k, 8) for k in range(4, 8)} <= set(map(tuple, np.sort(mesh.edges).tolist()))


@needs_modules
@pytest.mark.parametrize("name", ["a.geojson", "a.gpkg", "a.shp", "a.parquet", "a.csv"])
def test_cells_carry_their_fields_in_every_format(here, name):
    rows = ["0,0,007,1.50,1,A", "2,0,b,,2,B", "0,0,again,3,3,C", "9,9,=far,4.25,4,D"]
    Path("sites.csv").write_text("\n".join(["x,y,name,depth,area,Site", *rows]))
    run("voronoi", "sites.csv", "--clip=0,-1,4,1", "--crs", 25832, "-o", name)
    cells = read_back(name)
    assert cells["site"].tolist() == [0, 1, 3]
    assert cells["area"].tolist() == cells.area.fillna(0).tolist() == [2, 6, 0]
    assert cells["name"].tolist()[:2] == ["007", "b"]
    assert cells["depth"].tolist() == pytest.approx([1.5, math.nan, 4.25], nan_ok=True)
    assert cells["input_area"].tolist() == [1, 2, 4]
    assert "is empty" in run("voronoi", "sites.csv", "--clip=0,-1,4,1", "-o", "a.fgb", status=2)


def test_weights_come_from_a_column(here):
    Path("a.csv").write_text("x,y,r2\n0,0,4\n4,0,0\n2,0,-9\n")
    diagram = json_of("voronoi", "a.csv", "--weights", "r2", "--clip=0,0,4,1")
    assert ([cell["area"] for cell in diagram["cells"]], diagram["hidden"]) == ([2.5, 1.5, 0], [2])
    assert json_of("delaunay", "a.csv", "--weights", "r2")["hidden"] == [2]
    Path("bare.txt").write_text("0 0 4\n4 0 0\n2 0 -9\n")
    assert "names one of the coordinates" in run("delaunay", "bare.txt", "--weights", 3, status=2)
    assert json_of("delaunay", "bare.txt", "--weights", 3, "--columns", "1,2")["hidden"] == [2]
    Path("a.csv").write_text("x,y,r2\n0,0,4\n4,0,\n")
    assert "row 1, r2: the weight is missing" in run(
        "voronoi", "a.csv", "--weights", "r2", status=2
    )


def test_a_file_of_polygons_clips_the_cells(here, rng):
    points = rng.random((60, 2)) * 5
    np.save("a.npy", points)
    Path("clip.wkt").write_text(f"{SHAPES[0].wkt}\n{SHAPES[2].wkt}")
    run("voronoi", "a.npy", "--clip", "clip.wkt", "-o", "cells.csv")
    cells = read_back("cells.csv")
    assert cells.is_valid.all()
    assert cells.geometry.geom_equals(
        geopandas.GeoSeries(taut.voronoi(points, SHAPES).to_shapely())
    )[~cells.is_empty].all()
    assert cells["area"].sum() == pytest.approx(SHAPES[0].union(SHAPES[2]).area)
    assert "a.npy: there are only points" in run("voronoi", "a.npy", "--clip", "a.npy", status=2)
    assert "takes 4 numbers" in run("voronoi", "a.npy", "--clip=0,0,1", status=2)
    assert "is also an input" in run(
        "voronoi", "a.npy", "--clip", "clip.wkt", "-o", "clip.wkt", status=2
    )


def test_solids_are_closed_meshes(here, rng):
    points = rng.random((500, 3))
    np.save("a.npy", points)
    run("outline", "a.npy", "--alpha", 0.4, "-o", "solid.ply")
    solid = trimesh.load("solid.ply", process=False)
    assert solid.volume == pytest.approx(json_of("outline", "a.npy", "--alpha", 0.4)["volume"])
    assert (np.unique(np.sort(solid.edges), axis=0, return_counts=True)[1] % 2 == 0).all()
    np.save("a.npy", points[:30])
    run("voronoi", "a.npy", "-o", "cells.off")
    cells = trimesh.load("cells.off", process=False).split()
    assert sorted(cell.volume for cell in cells) == pytest.approx(
        sorted(taut.voronoi(points[:30]).volume)
    )
    assert "is for solids" in run("outline", "a.npy", "--ratio", 0.5, "-o", "flat.obj", status=2)


def test_outlines_go_by_group_and_by_file(here, rng):
    points = rng.random((400, 2))
    pandas.DataFrame({"x": points[:, 0], "y": points[:, 1], "k": np.arange(400) % 2}).to_csv(
        "a.csv", index=False
    )
    Path("b.csv").write_text("x,y,k\n0,0,0\n1,1,0\n")
    found = json_of("outline", "a.csv", "b.csv", "--by-file", "--group-by", "k")
    assert [own["group"] for own in found] == [["a.csv", 0], ["a.csv", 1], ["b.csv", 0]]
    for own, want in zip(found, taut.outline(points, labels=np.arange(400) % 2)):
        assert (own["alpha"], own["area"]) == (want.alpha, pytest.approx(want.area))
        assert own["polygons"] == [[ring.tolist() for ring in polygon] for polygon in want.polygons]
    assert found[2]["polygons"] == []
    assert "chosen from the points' spacing" in run("outline", "a.csv")
    assert shapely.from_wkt(run("outline", "a.csv", "--alpha", 0.03, "--format", "wkt")).is_valid


def scattered(rng, middle, reach, count):
    lon, lat, _ = EARTH.fwd(
        *np.full((count, 2), middle).T, rng.uniform(0, 360, count), reach * rng.random(count) ** 0.5
    )
    return np.column_stack([lon, lat])


def directions(places):
    lon, lat = np.radians(places).T
    return np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])


PLACES = {
    "a town": ((10, 60), 30),
    "the antimeridian": ((180, -20), 4e5),
    "a pole": ((0, 90), 9e5),
    "the globe": ((30, 10), 2e7),
}


@needs_modules
@pytest.mark.parametrize("count", [1, 2, 3, 150])
@pytest.mark.parametrize("place", PLACES)
def test_geographic_cells_hold_the_places_nearest_their_sites(here, rng, place, count):
    sites = scattered(rng, *PLACES[place], count)
    np.savetxt("a.csv", sites, delimiter=",", header="lon,lat", comments="")
    run("voronoi", "a.csv", "--clip=-180,-90,180,90", "-o", "cells.geojson")
    cells = read_back("cells.geojson")
    assert cells.is_valid.all()
    assert cells["area"].sum() == pytest.approx(5.10065621724088e14, rel=1e-9)
    assert (
        cells["area"].tolist() == taut.voronoi(sites, [-180, -90, 180, 90], crs=4326).area.tolist()
    )
    queries = np.vstack([scattered(rng, *PLACES[place], 500), scattered(rng, (0, 0), 2e7, 100)])
    held, cell = cells.sindex.query(shapely.points(queries), "intersects")
    distances = np.linalg.norm(directions(queries)[:, None] - directions(sites), axis=2)
    assert set(held) == set(range(len(queries)))
    assert (distances[held, cell] <= distances.min(axis=1)[held] * 1.001).all()

    near = taut.voronoi(sites, crs=4326)
    shapes = near.to_shapely()
    assert shapely.is_valid(shapes).all()
    assert shapely.intersects(shapes, shapely.points(sites)).all()
    dense = shapely.segmentize(shapes[0], 0.001 if place != "the globe" else 0.01)
    if near.area[0] < 1e14:
        assert near.area[0] == pytest.approx(abs(EARTH.geometry_area_perimeter(dense)[0]), rel=1e-4)


@needs_modules
@pytest.mark.parametrize(
    "sites",
    [
        [(-70, -80), (70, -80), (150, 30), (160, 70), (170, -10)],
        np.mgrid[-175:180:10, -85:90:10].reshape(2, -1).T,
        np.mgrid[-177:180:6, -87:90:6].reshape(2, -1).T,
        np.mgrid[-180:180:90, -80:90:80].reshape(2, -1).T,
        np.mgrid[-179.5:180:1, 60:90:10].reshape(2, -1).T,
    ],
)
def test_cells_whose_edges_follow_the_antimeridian_or_meet_at_a_pole_stay_apart(sites):
    sites = np.asarray(sites, float)
    cells = taut.voronoi(sites, [-180, -90, 180, 90], crs=4326)
    shapes = cells.to_shapely()
    assert shapely.is_valid(shapes).all()
    assert shapely.intersects(shapes, shapely.points(sites)).all()
    shares = SphericalVoronoi(directions(sites)).calculate_areas() / (4 * np.pi)
    assert cells.area / cells.area.sum() == pytest.approx(shares, rel=0.015)


@needs_modules
@pytest.mark.parametrize("pole", [-90, 90])
def test_a_lone_site_at_a_pole_has_a_cap_for_its_cell(pole):
    cap = taut.voronoi([(10, pole)], crs=4326).area[0]
    assert cap == pytest.approx(math.pi * 111_694**2, rel=1e-3)


@needs_modules
def test_the_cells_of_a_graticule_meet_only_along_it():
    sites = np.mgrid[10:15, 50:55].reshape(2, -1).T * 1.0
    cells = taut.voronoi(sites, crs=4326)
    assert sorted(cells.neighbours[slice(*cells.offsets[12:14])]) == [7, 11, 13, 17]
    with pytest.raises(taut.InvalidInput, match="squared lengths"):
        taut.voronoi(sites, weights=np.zeros(25), crs=4326)


@needs_modules
@pytest.mark.parametrize("place", PLACES)
def test_geographic_outlines_are_in_metres(here, rng, place):
    middle, reach = PLACES[place]
    points = scattered(rng, middle, reach, 600)
    np.savetxt("a.csv", points, delimiter=",", header="lon,lat", comments="")
    for options in ([], ["--alpha", reach / 15], ["--ratio", 0.2]):
        run("outline", "a.csv", *options, "-o", "shape.geojson")
        found = read_back("shape.geojson").iloc[0]
        assert found.geometry.is_valid
        assert (
            options[:1] == ["--alpha"]
            or shapely.intersects(found.geometry, shapely.points(points)).all()
        )
    if place != "the globe":
        flat = np.column_stack(
            pyproj.Proj(proj="laea", lon_0=middle[0], lat_0=middle[1])(*points.T)
        )
        assert taut.outline(points, reach / 15, crs=4326).area == pytest.approx(
            taut.outline(flat, reach / 15).area, rel=0.03
        )


@needs_real
def test_the_triangles_of_each_country_add_up_to_its_area(here):
    run("delaunay", REAL / "countries.geojson", "--polygons", "-o", "filled.geojson")
    triangles = read_back("filled.geojson")
    sums = pandas.Series(shapely.area(triangles.geometry.array)).groupby(triangles["feature"]).sum()
    assert sums.tolist() == pytest.approx(
        shapely.area(geopandas.read_file(REAL / "countries.geojson").geometry.array), rel=1e-12
    )


@needs_real
def test_a_surveys_outline_holds_it_and_is_smaller_than_its_hull():
    survey = REAL / "autzen_trim.las"
    shape = shapely.from_wkt(run("outline", survey, "--format", "wkt"))
    shapely.prepare(shape)
    assert shapely.intersects_xy(shape, *taut.read_points(survey, dim=2).points.T).all()
    assert shape.is_valid
    assert shape.area < 0.95 * shape.convex_hull.area


@needs_modules
@pytest.mark.usefixtures("here")
@pytest.mark.parametrize("name", ["c.wkt", "c.geojson", "c.gpkg", "c.parquet"])
def test_the_members_of_a_clip_may_overlap(name):
    framed = shapely.box(0, 0, 4, 4).difference(shapely.box(1, 1, 2, 2))
    Path("p.csv").write_text("x,y\n0,0\n")
    for kind in (shapely.GeometryCollection, shapely.MultiPolygon):
        for members, area in (([framed, framed], 15), ([shapely.box(3, 3, 5, 5), framed], 18)):
            assert taut.voronoi([(0, 0)], kind(members)).area.tolist() == [area]
            saved(geopandas.GeoDataFrame(geometry=[kind(members)], crs=25832), name)
            run("voronoi", "p.csv", "--clip", name, "-o", "cells.csv")
            assert pandas.read_csv("cells.csv").area.tolist() == [area]


@pytest.mark.usefixtures("here")
def test_no_integer_in_weights_or_a_box_is_rounded():
    odd = 2**53 + 1
    for given in (
        {"weights": np.array([0, odd])},
        {"weights": [0, odd**2]},
        {"clip": (0, 0, 1.5, odd)},
    ):
        with pytest.raises(taut.InvalidInput, match="no double holds"):
            taut.voronoi([(0, 0), (1, 0)], **given)
    assert taut.voronoi([(0, 0), (1, 0)], (0, 0, 1, 1), weights=[0, odd - 1]).area.tolist() == [
        0,
        1,
    ]
    Path("w.csv").write_text(f"x,y,w\n0,0,0\n1,0,{odd}\n")
    assert "row 1: no double" in run("voronoi", "w.csv", "--weights", "w", status=2)
    assert "no double" in run("voronoi", "w.csv", "--dim", 2, "--clip", f"0,0,1,{odd}", status=2)
