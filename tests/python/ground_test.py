"""Longitudes and latitudes, against pyproj's geodesics and SciPy's hulls of unit vectors."""

import pickle

import numpy as np
import pytest
from program import json_of, needs_modules, run

import taut

pyproj = pytest.importorskip("pyproj")
shapely = pytest.importorskip("shapely")
spatial = pytest.importorskip("scipy.spatial")
geopandas = pytest.importorskip("geopandas")

pytestmark = [needs_modules, pytest.mark.usefixtures("here")]
EARTH = pyproj.Geod(ellps="WGS84")
CENTRES = [(9, 48), (180, -17), (-179.99, 65), (0, 0), (-70, -55), (33, 90), (120, -89.99)]


def scatter(rng, centre, metres, count=60):
    east, north = np.full(count, float(centre[0])), np.full(count, float(centre[1]))
    reach = metres * np.sqrt(rng.random(count))
    return np.column_stack(EARTH.fwd(east, north, rng.uniform(0, 360, count), reach)[:2])


def saved(points, name="p.csv"):
    np.savetxt(name, points, "%.17g", ",", header="lon,lat", comments="")
    return name


def unit_vectors(points):
    east, north = np.radians(points).T
    return np.column_stack([np.cos(east), np.sin(east), np.tan(north)]) * np.cos(north)[:, None]


@pytest.mark.parametrize("metres", [30, 5e3, 8e5])
@pytest.mark.parametrize("centre", CENTRES)
def test_the_area_is_that_of_the_drawn_shape(rng, centre, metres):
    points = scatter(rng, centre, metres)
    run("hull", saved(points), "-o", "h.geojson")
    (row,) = geopandas.read_file("h.geojson").itertuples()
    assert row.geometry.is_valid
    step = min(0.01, metres / 1e7) if abs(centre[1]) < 89 else 0.01
    area, _ = EARTH.geometry_area_perimeter(shapely.segmentize(row.geometry, step))
    found = json_of("hull", "p.csv")
    assert found["area"] == pytest.approx(area, rel=1e-3)
    assert 0.5 < found["area"] / (np.pi * metres**2) < 1.1
    assert 0.8 < found["perimeter"] / (2 * np.pi * metres) < 1.1
    assert found["units"] == "metre"
    hull = taut.convex_hull(points, crs=4326)
    assert (hull.indices.tolist(), hull.area) == (found["vertices"], found["area"])
    assert hull.to_shapely().equals(row.geometry)
    assert (hull.locate(points) >= 0).all()
    assert (hull.locate(scatter(rng, (centre[0] + 180, -centre[1]), metres)) == -1).all()
    assert run("locate", "p.csv", "p.csv").split() == list(map(str, hull.locate(points)))
    run("hull", "p.csv", "-o", "h.json")
    assert run("verify", "p.csv", "h.json").startswith("right")


@pytest.mark.parametrize("centre", CENTRES)
def test_lengths_are_geodesic(rng, centre):
    points = scatter(rng, centre, 400)
    found = json_of("measure", saved(points))
    one, other = np.triu_indices(len(points), 1)
    farthest = EARTH.inv(*points[one].T, *points[other].T)[2].max()
    assert found["diameter"] == pytest.approx(farthest, rel=1e-9)
    assert taut.convex_hull(points, crs=4326).measure().diameter == found["diameter"]


@pytest.mark.parametrize("centre", [(18, 65), (180, -17), (-43, -23)])
def test_the_smallest_rectangle_is_one_on_the_ground(centre):
    flat = pyproj.Proj(proj="aeqd", lon_0=centre[0], lat_0=centre[1], ellps="WGS84")
    house = np.array([20 + 10j, -20 + 10j, -20 - 10j, 20 - 10j]) * np.exp(0.6j)
    found = json_of("measure", saved(np.column_stack(flat(house.real, house.imag, inverse=True))))
    sizes = found["area"], found["min_rectangle"]["area"], found["width"], found["perimeter"]
    assert sizes == pytest.approx((800, 800, 20, 120), rel=1e-4)
    x, y = flat(*np.transpose(found["min_rectangle"]["corners"]))
    assert np.abs((x + 1j * y)[:, None] - house).min(axis=0).max() < 1e-2


def test_longitudes_may_run_to_360(rng):
    for centre in [(0, 10), (180, 10), (-100, 10)]:
        points = scatter(rng, centre, 1e5)
        signed = json_of("hull", saved(points))
        points[:, 0] %= 360
        turned = json_of("hull", saved(points))
        assert turned["vertices"] == signed["vertices"]
        assert turned["area"] == pytest.approx(signed["area"], rel=1e-9)


def test_a_box_across_the_date_line_runs_from_west_to_east():
    saved([(178, -17), (-179, -16), (179, -19)])
    box = json_of("bounds", "p.csv")
    assert (box["min"], box["max"]) == ([178, -19], [-179, -16])
    assert json_of("bounds", "p.csv", "--planar")["min"] == [-179, -19]
    assert json_of("hull", "p.csv", "--planar")["area"] == 356.5


def test_each_group_has_its_own_cut(rng):
    groups = [scatter(rng, centre, 2e4) for centre in CENTRES]
    labels = np.repeat(np.arange(len(groups)), 60)
    order = rng.permutation(len(labels))
    table = np.column_stack([labels, np.concatenate(groups)])[order]
    np.savetxt("g.csv", table, "%.17g", ",", header="herd,lon,lat", comments="")
    alone = [taut.convex_hull(points, crs=4326).area for points in groups]
    rows = sorted(json_of("hull", "g.csv", "--group-by", "herd"), key=lambda row: row["group"])
    assert [row["area"] for row in rows] == pytest.approx(alone, rel=1e-12)
    for hulls in (
        taut.convex_hulls(table[:, 1:], labels=labels[order], crs=4326),
        pickle.loads(pickle.dumps(taut.read_hull("g.csv", group_by="herd"))),
    ):
        assert hulls.area == pytest.approx(alone, rel=1e-12)
        assert [hull.area for hull in hulls[::-1]] == pytest.approx(alone[::-1], rel=1e-12)


@pytest.mark.parametrize("centre", [*CENTRES, None])
def test_triangles_are_delaunay_on_the_sphere(rng, centre):
    points = scatter(rng, centre or (0, 0), 2e6 if centre else 2e7, 300)
    hull = spatial.ConvexHull(unit_vectors(points))
    expected = {frozenset(corners) for corners in hull.simplices[hull.equations[:, 3] < 0].tolist()}
    found = json_of("delaunay", saved(points))["simplices"]
    assert set(map(frozenset, found)) == expected
    assert (np.linalg.det(unit_vectors(points)[found]) > 0).all()
    run("delaunay", "p.csv", "-o", "m.json")
    assert run("verify", "p.csv", "m.json").startswith("right")
    mesh = taut.delaunay(points, crs=4326)
    assert mesh.simplices.tolist() == found
    x, y, z = unit_vectors(points)[found].sum(axis=1).T
    middles = np.degrees(np.column_stack([np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))]))
    assert mesh.find_simplex(middles).tolist() == list(range(len(found)))
    run("delaunay", "p.csv", "-o", "m.geojson")
    assert geopandas.read_file("m.geojson").is_valid.all()


def test_a_planar_triangulation_is_wrong_on_the_sphere(rng):
    run("delaunay", saved(scatter(rng, (20, 70), 1e5)), "--planar", "-o", "m.json")
    assert run("verify", "p.csv", "m.json", status=1).startswith("wrong")
    assert run("verify", "p.csv", "m.json", "--planar").startswith("right")


def test_a_picture_has_a_legend_the_extent_and_units(rng):
    picture = run("hull", saved(scatter(rng, (9, 48), 5e3)), "--format", "svg")
    assert ">p.csv<" in run("hull", "p.csv", "--by-file", "--format", "svg")
    assert all(text in picture for text in (" km<", " m²", "Longitude from 8.9", "WGS 84"))


def coarse_sets(rng, count):
    """On a grid of 30 degrees, so many lie on one meridian, on the equator or at a pole."""
    for _ in range(count):
        size = rng.integers(3, 8)
        side = rng.choice([-30, 30])
        yield np.column_stack([30.0 * rng.integers(-6, 6, size), side * rng.integers(-1, 4, size)])


def test_coarse_hulls_hold_their_points_and_are_valid(rng):
    for number, points in enumerate(coarse_sets(rng, 600)):
        hull = taut.convex_hull(points, crs=4326)
        assert (hull.locate(points) >= 0).all(), points
        assert hull.to_shapely().is_valid, points
        if number % 20 == 0:
            run("hull", saved(points), "-o", "h.json")
            assert run("verify", "p.csv", "h.json").startswith("right")


@pytest.mark.parametrize(
    ("points", "dimension"),
    [
        ([(120, 60), (120, 80), (-60, 80), (120, 90)], 1),
        ([(-90, -30), (-90, 30), (-90, 60), (-180, -30), (30, -90)], 2),
    ],
)
def test_points_on_a_meridian_are_on_the_boundary(points, dimension):
    run("hull", saved(points), "-o", "h.json")
    assert json_of("hull", "p.csv")["dimension"] == dimension
    assert run("verify", "p.csv", "h.json").startswith("right")
    assert set(run("locate", "p.csv", "p.csv").split()) == {"0"}


def test_drawn_triangles_do_not_overlap(rng):
    wide = [rng.uniform([0, -80], [360, 80], (rng.integers(4, 9), 2)) for _ in range(60)]
    for points in [[(0, 50), (10, 50.05), (5, 50.1), (5, 49)], *wide, *coarse_sets(rng, 100)]:
        mesh = taut.delaunay(points, crs=4326)
        if mesh.dimension == 2:
            shapes = mesh.to_geopandas().geometry.to_numpy()
            assert shapely.is_valid(shapes).all(), points
            assert shapely.area(shapes).sum() == pytest.approx(shapely.union_all(shapes).area)


def test_the_corners_of_the_world_hold_all_of_it():
    found = json_of("measure", saved([(-180, -90), (180, -90), (180, 90), (-180, 90)]))
    assert found["area"] == pytest.approx(5.10065622e14)
    assert found["width"] is None
    assert "nan" not in run("measure", "p.csv")
    assert json_of("measure", saved([(0, 80), (180, 80)]))["width"] == 0


def test_doubtful_longitudes_are_refused():
    saved([(179, 1), (-179, 2), (178, 5)])
    assert "--planar" in run("hull", "p.csv", "--stats", "lon", status=2)
    assert "calls it x" in run("hull", "p.csv", "--stats", "lon", "--to-crs", 3832, status=2)
    saved([(9, 1), (8, 2), (7, 5)])
    assert "--by-file" in run("hull", "p.csv", "--stats", "lat", "-o", "h.csv", status=2)
    assert "--columns" in run("hull", "p.csv", "--columns", "lat,lon", "--crs", 4326, status=2)


def test_a_solid_round_a_pole_is_refused_but_not_one_all_over_the_globe():
    cap = [(east, -89, height) for east in (0, 90, 180, -90) for height in (0, 10)]
    np.savetxt("cap.csv", cap, "%d", ",", header="lon,lat,alt", comments="")
    for command in (["hull", "cap.csv"], ["locate", "cap.csv", "cap.csv"]):
        assert "surround a pole" in run(*command, "--dim", 3, status=2)
    with pytest.raises(taut.InvalidInput, match="of group 1 surround a pole"):
        taut.convex_hulls([np.eye(3), np.array(cap)], crs=4326)
    mapped = json_of("hull", "cap.csv", "--dim", 3, "--to-crs", "EPSG:6932")
    square = EARTH.polygon_area_perimeter([0, 90, 180, -90], [-89] * 4)[0]
    assert mapped["volume"] == pytest.approx(10 * abs(square), rel=1e-3)
    run("hull", "cap.csv", "--dim", 3, "--planar", "-o", "plain.json")
    run("verify", "cap.csv", "plain.json", "--dim", 3)
    assert taut.convex_hull([*cap, (0, 89, 0), (180, 89, 0)], crs=4326).dimension == 3
