"""Fine and regular longitudes and latitudes, many of which lie on one great circle but for rounding."""

from pathlib import Path

import geopandas
import numpy as np
import pytest
import shapely
from program import needs_modules, run

import taut

pytestmark = [needs_modules, pytest.mark.usefixtures("here")]
CORNERS = [(10, 0), (90, 0), (10, 45), (103.8, 1.35), (10, 52.5), (-0.00002, -33.9)]


def saved(points):
    np.savetxt("p.csv", points, "%.17g", ",", header="lon,lat", comments="")
    return "p.csv"


def grid(corner, step, columns, rows):
    return (np.mgrid[:columns, :rows].reshape(2, -1).T * step + corner).round(10)


@pytest.mark.parametrize("step", [1e-6, 1e-5, 1 / 3600, 1e-3, 0.25])
@pytest.mark.parametrize("corner", CORNERS)
def test_a_grid_has_a_right_mesh_and_its_own_values(corner, step):
    for columns, rows in [(4, 2), (30, 30)]:
        points = grid(corner, step, columns, rows)
        run("delaunay", saved(points), "-o", "m.json")
        assert run("verify", "p.csv", "m.json").startswith("right")
        values = (points - corner) @ [10, 1] / step
        middles = grid(np.add(corner, step / 2), step, columns - 1, rows - 1)
        for method in ("linear", "natural"):
            found = taut.interpolate(points, values, np.vstack([points, middles]), method, crs=4326)
            assert found[: len(points)].tolist() == values.tolist()
            expected = (middles - corner) @ [10, 1] / step
            assert found[len(points) :] == pytest.approx(expected, abs=0.02)
        beyond = np.add(corner, step * np.array([(0, -1), (0, rows), (-1, 0), (columns, 0)]))
        assert np.isnan(taut.interpolate(points, values, beyond, crs=4326)).all()


@pytest.mark.parametrize("step", [1e-6, 1e-5, 1e-4, 1e-2])
def test_a_straight_track_covers_next_to_nothing(rng, step):
    for _ in range(300):
        count = rng.integers(3, 9)
        heading = [(1, 0), (0, 1), (1, 1), (2, -1)][rng.integers(4)]
        start = rng.uniform([-179, -60], [179, 60]).round(4)
        points = (start + np.outer(range(count), heading) * step).round(10)
        for ratio in (None, 0.5):
            assert taut.outline(points, ratio=ratio, crs=4326).area < (1e5 * step) ** 2, points
        values = np.arange(count) ** 2.0
        assert taut.interpolate(points, values, points, crs=4326).tolist() == values.tolist()


@pytest.mark.parametrize("step", [1e-4, 1e-2])
def test_a_concave_hull_is_drawn_round_all_its_points(rng, step):
    for _ in range(200):
        points = rng.permutation(grid((10, 45), step, 5, 5))[: rng.integers(4, 12)]
        if np.linalg.matrix_rank(((points - points[0]) / step).round()) == 2:
            shape = taut.outline(points, ratio=rng.choice([0, 0.5]), crs=4326).to_shapely()
            assert shapely.distance(shape, shapely.points(points)).max() < step / 1000, points


@pytest.mark.parametrize("step", [1e-6, 1e-5, 1e-4])
def test_a_tracks_cells_are_the_same_across_the_date_line(rng, step):
    for _ in range(150):
        count = rng.integers(2, 12)
        heading = [(0, 1), (1, 1), (1, 2), (2, -1), (1, 0)][rng.integers(5)]
        track = np.outer(np.arange(count) - rng.integers(count), heading) * step
        latitude = rng.uniform(-60, 60)
        usual, across = (taut.voronoi(track + (x, latitude), crs=4326).area for x in (20, 180))
        assert across == pytest.approx(usual, rel=1e-3), (track, latitude)


@pytest.mark.parametrize("command", ["hull", "bounds"])
def test_a_graticule_from_0_to_360_is_one_polygon(command):
    run(command, saved(grid((0, -90), 30, 13, 7)), "-o", "w.gpkg")
    shape = geopandas.read_file("w.gpkg").geometry[0]
    assert shape.is_valid
    assert shape.equals(shapely.box(-180, -90, 180, 90))


def test_a_layer_of_mixed_shapes_keeps_its_heights():
    Path("z.csv").write_text("x,y,z,g\n0,0,0,a\n1,0,0,a\n0,1,0,a\n5,5,7,b\n")
    run("delaunay", "z.csv", "--dim", 2, "--group-by", "g", "-o", "z.gpkg")
    assert geopandas.read_file("z.gpkg").geometry[1].z == 7
