"""Constraints, cells and outlines from Python, held against SciPy and Shapely."""

import itertools
import math
import pickle
from fractions import Fraction
from xml.etree import ElementTree

import geopandas
import numpy as np
import pandas
import pyarrow
import pytest
import shapely
from scipy import spatial

import taut

KITE = np.array([(0, 0), (4, 0), (2, 1), (2, -1)], float)


def turned_grid(degrees, origin=(0, 0), side=9):
    angle = math.radians(degrees)
    x, y = np.mgrid[:side, :side].reshape(2, -1) * 0.1
    cos, sin = math.cos(angle), math.sin(angle)
    return np.column_stack([x * cos - y * sin, x * sin + y * cos]) + origin


def sets_of(rows):
    return {frozenset(row) for row in np.asarray(rows).tolist()}


def test_segments_and_weights_stay_in_the_points_library(library):
    points = library.array(KITE)
    mesh = taut.delaunay(points, library.array(np.array([(0, 1)])))
    assert sets_of(library.numpy(mesh.simplices)) == sets_of([(0, 1, 2), (0, 1, 3)])
    assert [bits.bit_count() for bits in library.numpy(mesh.walls).tolist()] == [1, 1]
    assert library.numpy(mesh.find_simplex(points + 9)).tolist() == [-1] * 4
    light = taut.delaunay(library.array(np.vstack([KITE, (2, 0)])), weights=[0, 0, 0, 0, -2])
    assert library.numpy(light.vertex_of).tolist() == [0, 1, 2, 3, -1]
    assert light.walls is None


def test_the_power_test_takes_tuples(library):
    square = library.array(np.array([(0, 0), (2, 0), (0, 2), (2, 2), (2, 2), (2, 2)], float))
    tuples = [(0, 1, 2, last) for last in (3, 4, 5)]
    signs = taut.power_test(square, [0, 0, 0, -5e-324, 0, 5e-324], tuples)
    assert library.numpy(signs).tolist() == [-1, 0, 1]
    assert taut.power_test([(0, 0), (2, 0), (0, 2), (1, 1)], [0] * 4, [(0, 1, 2, 3)]).tolist() == [
        1
    ]


def test_cells_and_outlines_stay_in_the_points_library(library, rng):
    for space in (2, 3):
        points = rng.random((300, space))
        cells = taut.voronoi(library.array(points), [0] * space + [1] * space)
        sizes = library.numpy(cells.area if space == 2 else cells.volume)
        assert sizes.sum() == pytest.approx(1, rel=1e-12)
        assert np.array_equal(
            library.numpy(cells.vertices), taut.voronoi(points, cells.box).vertices
        )
        shape = taut.outline(library.array(points), math.inf)
        assert set(library.numpy(shape.indices)) == set(spatial.ConvexHull(points).vertices)
        assert (shape.area if space == 2 else shape.volume) == pytest.approx(
            spatial.ConvexHull(points).volume
        )


def test_crossings_are_refused_or_added():
    with pytest.raises(taut.InvalidInput, match="segments 0 and 2 cross"):
        taut.delaunay(KITE, [(0, 1), (0, 0), (2, 3)])
    mesh = taut.delaunay(KITE.astype(np.int32), [(0, 1), (0, 0), (2, 3)], split_crossings=True)
    assert mesh.points.tolist() == [*KITE.tolist(), [2, 0]]
    assert len(mesh.simplices) == 4
    assert len(taut.delaunay(KITE, [], split_crossings=True).simplices) == 2
    with pytest.raises(taut.InvalidInput, match=r"\(m, 2\)"):
        taut.delaunay(KITE, [0, 1, 2])
    with pytest.raises(taut.InvalidInput, match="do not work together"):
        taut.delaunay(KITE, [(0, 1)], labels=[0, 0, 0, 0])


def test_every_point_is_found_among_walls(rng):
    points = rng.random((2000, 2))
    points[:100] = np.column_stack([np.tile([0, 1], 50), np.linspace(0, 1, 100)])
    mesh = taut.delaunay(points, np.arange(100).reshape(-1, 2))
    triangles = shapely.polygons(points[mesh.simplices])
    middles = points[mesh.simplices].mean(axis=1)
    assert shapely.intersects(triangles[mesh.find_simplex(middles)], shapely.points(middles)).all()


def test_shapelys_polygons_are_filled():
    ring = shapely.Point(0, 0).buffer(2).difference(shapely.Point(1, 0).buffer(1))
    both = shapely.MultiPolygon([shapely.box(0, 0, 1, 1), shapely.box(1, 1, 3, 3)])
    shapes = geopandas.GeoSeries([ring, None, both, shapely.Polygon(), ring], crs=25832)
    frame = taut.fill_polygons(shapes).to_geopandas()
    assert frame.crs == shapes.crs
    assert frame.area.groupby(frame["group"]).sum().to_dict() == pytest.approx(
        {0: ring.area, 2: 5, 4: ring.area}
    )
    bow = shapely.Polygon([(0, 0), (2, 2), (2, 0), (0, 2)])
    with pytest.raises(taut.InvalidInput, match="cross"):
        taut.fill_polygons(bow)
    assert taut.fill_polygons(bow, split_crossings=True).to_geopandas().area.sum() == 2
    assert len(taut.fill_polygons(KITE[[0, 3, 1, 2]]).simplices) == 2
    with pytest.raises(taut.InvalidInput, match="geometry 1 has points or lines"):
        taut.fill_polygons([both, shapely.LineString(KITE)])


@pytest.mark.parametrize("origin", [(0, 0), (512_000, 6_581_000)])
def test_geos_finds_the_cells_of_every_turned_grid_valid(origin):
    for half_degrees in range(180):
        cells = taut.voronoi(turned_grid(half_degrees / 2, origin))
        shapes = cells.to_shapely()
        assert shapely.is_valid(shapes).all()
        assert (shapely.get_type_id(shapes) == shapely.GeometryType.POLYGON).all()
        assert shapely.coverage_is_valid(shapes)
        assert shapely.coverage_union_all(shapes).equals(shapely.box(*cells.box.ravel()))
        assert shapely.area(shapes) == pytest.approx(cells.area, rel=1e-7)


def test_a_cell_that_rounds_to_nothing_is_empty():
    thin = [(1 + k * 2.0**-52, 0) for k in range(-4, 5)]
    cells = taut.voronoi([(0, 0), *thin, (2, 0)], [0, -1, 2, 1])
    shapes = cells.to_shapely()
    assert (cells.area > 0).all()
    assert 0 < shapely.is_empty(shapes).sum() < len(thin)
    assert shapely.is_valid(shapes).all()
    assert shapely.area(shapes).sum() == pytest.approx(4, rel=1e-15)


def test_cells_in_a_polygon_are_what_geos_cuts_from_them(rng):
    points = rng.random((400, 2))
    clip = (
        shapely.Point(0.5, 0.5)
        .buffer(0.45)
        .difference(shapely.box(0.3, 0, 0.31, 0.7))
        .difference(shapely.Point(0.6, 0.6).buffer(0.1))
    )
    want = shapely.intersection(taut.voronoi(points).to_shapely(), clip)
    cells = taut.voronoi(points, clip)
    shapes = cells.to_shapely()
    assert shapely.is_valid(shapes).all()
    assert shapely.area(shapely.symmetric_difference(shapes, want)).max() < 1e-14
    assert cells.area == pytest.approx(shapely.area(want), abs=1e-14)
    filled = cells.area > 0
    assert cells.centroid[filled] == pytest.approx(
        shapely.get_coordinates(shapely.centroid(want[filled]))
    )
    sites = np.arange(len(points)).repeat(np.diff(cells.offsets))
    faces = {
        (a, b): size for a, b, size in zip(sites, cells.neighbours, cells.face_sizes) if b >= 0
    }
    for (a, b), size in faces.items():
        assert size == pytest.approx(faces[b, a]) == shapes[a].intersection(shapes[b]).length
    with pytest.raises(AttributeError, match="to_shapely"):
        _ = cells.vertices


def test_cells_carry_their_sites_fields():
    sites = geopandas.GeoDataFrame(
        {"name": list("abcde"), "area": [1, 2, 3, 4, 5], "r2": [0, 0, 0, 0, -99]},
        geometry=geopandas.points_from_xy([0, 2, 0, 0, 1], [0, 0, 2, 0, 0.5]),
        index=list("vwxyz"),
        crs=25832,
    )
    frame = taut.voronoi(sites, [0, 0, 2, 2], weights="r2").to_geopandas()
    assert frame.crs == sites.crs
    assert frame[["site", "name", "input_area"]].to_dict("split") == {
        "index": list("vwxz"),
        "columns": ["site", "name", "input_area"],
        "data": [[0, "a", 1], [1, "b", 2], [2, "c", 3], [4, "e", 5]],
    }
    assert frame["area"].tolist() == frame.area.tolist() == [1, 1.5, 1.5, 0]
    with pytest.raises(taut.InvalidInput, match="clip's polygons are in"):
        taut.voronoi(sites, geopandas.GeoSeries([shapely.box(0, 0, 1, 1)], crs=25833))


def test_the_faces_of_solid_cells_enclose_their_volumes(rng):
    cells = taut.voronoi(rng.random((40, 3)))
    for site, volume in enumerate(cells.volume):
        fans = np.array(
            [
                (face[0], *pair)
                for face in cells.faces(site)
                for pair in itertools.pairwise(face[1:])
            ]
        )
        assert np.linalg.det(cells.vertices[fans]).sum() / 6 == pytest.approx(volume)


def test_sizes_are_those_of_the_exact_points():
    far = 2**70
    assert taut.voronoi([(far, 0), (far + 1, 0), (far + 2, 0)], [0, 0, 2 * far, 1]).area[1] == 1
    assert taut.outline([(far, 0), (far + 1, 0), (far, Fraction(1, 4))]).area == 1 / 8
    with pytest.raises(taut.InvalidInput, match="no other fractions"):
        taut.outline([(0, 0), (1, 0), (0, Fraction(1, 3))])


@pytest.mark.parametrize("ratio", [0, 0.02, 0.1, 0.5, 1])
def test_a_ratio_gives_shapelys_concave_hull(rng, ratio):
    points = rng.normal(size=(800, 2)) + 6 * (rng.random((800, 1)) < 0.5)
    shape = taut.outline(points, ratio=ratio)
    assert shape.to_shapely().equals(shapely.concave_hull(shapely.multipoints(points), ratio))
    assert shape.alpha is None


def test_outlines_are_valid_and_hold_every_point_by_default(rng):
    points = rng.random((3000, 2))
    points = points[np.hypot(*(points - 0.5).T) > 0.2]
    shape = taut.outline(points)
    assert shapely.covers(shape.to_shapely(), shapely.points(points)).all()
    assert [len(polygon) for polygon in shape.polygons] == [2]
    assert taut.outline(points, shape.alpha).area == shape.area
    for alpha in (0.008, 0.012, 0.016):
        lace = taut.outline(points, alpha)
        assert lace.to_shapely().is_valid
        assert shapely.geometry.shape(lace).area == pytest.approx(lace.area)


def test_each_group_has_its_outline(rng):
    points, labels = rng.random((300, 2)), rng.choice(["b", "a"], 300).astype(object)
    labels[:2] = "line"
    outlines = taut.outline(points, ratio=0.2, labels=labels)
    frame = outlines.to_geopandas()
    assert frame.index.tolist() == ["a", "b", "line"]
    for (label, row), own in zip(frame.iterrows(), outlines):
        assert row.geometry.equals(taut.outline(points[labels == label], ratio=0.2).to_shapely())
        assert (labels[own.indices] == label).all()
    points[7] = math.nan
    with pytest.raises(taut.InvalidInput, match="point 7"):
        taut.outline(points, labels=labels)


def test_results_have_pictures_and_can_be_pickled(rng):
    points = rng.random((50, 2))
    for result in (
        taut.voronoi(points),
        taut.outline(points),
        taut.voronoi(points, shapely.box(0, 0, 1, 1)),
    ):
        copy = pickle.loads(pickle.dumps(result))
        assert np.array_equal(copy.offsets, result.offsets)
        paths = ElementTree.fromstring(copy._repr_svg_()).findall(".//{*}path[@fill-opacity]")
        assert len(paths) == (1 if isinstance(result, taut.Outline) else 50)


def named_ridges(diagram):
    names = [*(tuple(vertex) for vertex in diagram.vertices.round(7).tolist()), None]
    return {frozenset(ends): [names[v] for v in ring] for ends, ring in diagram.ridge_dict.items()}


@pytest.mark.parametrize("space", [2, 3])
@pytest.mark.parametrize("on_grid", [False, True])
def test_the_stand_in_has_scipys_diagram(rng, space, on_grid):
    points = (
        np.indices([4] * space).reshape(space, -1).T * 1.0 if on_grid else rng.random((60, space))
    )
    ours, theirs = taut.Voronoi(points), spatial.Voronoi(points)
    assert len(ours.vertices) == len(theirs.vertices)
    got, want = named_ridges(ours), named_ridges(theirs)
    assert {ends: set(ring) for ends, ring in got.items()} == {
        ends: set(ring) for ends, ring in want.items()
    }
    for ends, ring in got.items():
        if None not in ring:
            assert sets_of_steps(ring) == sets_of_steps(want[ends])
    for own, other in zip(ours.point_region, theirs.point_region):
        mine, his = ours.regions[own], theirs.regions[other]
        assert (-1 in mine, len(mine)) == (-1 in his, len(his))
        if space == 2 and -1 not in mine:
            assert shapely.LinearRing(ours.vertices[mine]).is_ccw


def sets_of_steps(ring):
    return {frozenset(step) for step in zip(ring, ring[1:] + ring[:1])}


def test_the_stand_in_takes_what_scipy_refuses():
    line = taut.Voronoi([(0, 0), (1, 1), (2, 2), (1, 1)], incremental=True)
    assert (line.regions, line.point_region.tolist()) == ([[-1]] * 3, [0, 1, 2, 1])
    assert line.ridge_dict == {(0, 1): [-1, -1], (1, 2): [-1, -1]}
    line.add_points([(2, 0)])
    assert line.vertices.tolist() == [[1, 0], [2, 1]]
    assert taut.Voronoi(np.empty((0, 3))).regions == []


@pytest.mark.parametrize("kind", ["pandas", "arrow", "records"])
def test_a_named_column_is_no_coordinate(kind):
    field = np.array([0, 0, 1.5, 0.25])
    frame = pandas.DataFrame({"x": KITE[:, 0], "y": KITE[:, 1], "w": field})
    table = {
        "pandas": frame,
        "arrow": pyarrow.Table.from_pandas(frame),
        "records": frame.to_records(index=False),
    }[kind]
    mesh = taut.delaunay(table, weights="w")
    assert np.array_equal(mesh.simplices, taut.delaunay(KITE, weights=field).simplices)
    cells = taut.voronoi(table, weights="w")
    assert np.array_equal(cells.area, taut.voronoi(KITE, weights=field).area)
    assert taut.interpolate(table, "w", [(2, 0)]).tolist() == [0.875]
