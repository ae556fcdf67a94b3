"""Rasters: their cells, their files, and that tiles change nothing."""

import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import geopandas
import numpy as np
import pytest
import shapely
from las import write_survey
from matplotlib import image
from program import PROGRAM, REAL, needs_modules, needs_real, run
from scipy import interpolate
from surveys import SOUTH, WEST, lake_points, write_tiles

import taut

pytestmark = pytest.mark.usefixtures("here")


def centres_of(raster):
    rows, columns = np.indices(raster.shape) + 0.5
    return np.stack(
        [raster.west + columns * raster.resolution, raster.north - rows * raster.resolution],
        axis=-1,
    )


def read_geotiff(name):
    facts = json.loads(subprocess.check_output(["gdalinfo", "-json", name]))
    subprocess.run(["gdal_translate", "-q", "-of", "ENVI", name, "cells.bin"], check=True)
    return facts, np.fromfile("cells.bin").reshape(facts["size"][::-1])


def write_lines(lines):
    shapes = [shapely.LineString(np.add(own, (WEST, SOUTH, 0))) for own in lines]
    Path("lines.wkt").write_text("\n".join(own.wkt for own in shapes))
    return "lines.wkt"


def test_cells_align_to_the_resolution():
    Path("p.csv").write_text("x,y,z,rain\n-1.2,0.3,0,1\n2.5,0.3,0,1\n2.5,2,17,1\n-1.2,2,17,1\n")
    raster = taut.grid("p.csv", 0.5)
    assert (raster.west, raster.north, raster.shape, raster.crs) == (-1.5, 2, (4, 8), None)
    np.testing.assert_allclose(raster.values[:, 1], [14.5, 9.5, 4.5, np.nan])
    assert np.isnan(raster.values[:, 0]).all()
    assert np.nanmin(taut.grid("p.csv", 0.5, values="rain").values) == 1
    assert "8 by 4 cells" in run("grid", "p.csv", "--resolution", 0.5, "-o", "a.npy")
    np.testing.assert_array_equal(np.load("a.npy"), raster.values)


@pytest.mark.parametrize("own_offsets", [False, True])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"method": "natural", "repeats": "mean"},
        {"method": "nearest"},
        {"method": "nearest", "max_edge": 9, "repeats": "min"},
    ],
)
def test_tiles_give_the_raster_of_one_triangulation(rng, own_offsets, options):
    tiles = write_tiles(Path("tiles"), lake_points(rng, 30_000), own_offsets)
    whole = taut.grid(tiles, 2, **options)
    cloud = taut.read_points(tiles)
    if not own_offsets:
        exact = taut.read_points(tiles, dim=2)
        wanted = taut.interpolate(exact, cloud.points[:, 2], centres_of(whole), **options)
        np.testing.assert_array_equal(whole.values, wanted)
    for memory in (0, 2_000_000):
        np.testing.assert_array_equal(
            taut.grid(tiles, 2, memory=memory, **options).values, whole.values
        )
    assert np.isnan(whole.values[45, 35]) == ("max_edge" in options)


def test_a_tile_holds_few_points_beside_its_own(rng):
    write_tiles(Path("tiles"), lake_points(rng, 400_000))
    command = [PROGRAM, "grid", "tiles", "--resolution", "0.5", "-o", "a.npy", "--timing"]
    said = subprocess.run(
        [*command, "--memory", "30M"], capture_output=True, text=True, check=True
    ).stderr
    tiles, fringe = map(int, re.search(r"(\d+) tiles, (\d+) points", said).groups())
    assert tiles > 5
    assert 100 < fringe < 4000
    np.testing.assert_array_equal(np.load("a.npy"), taut.grid("tiles", 0.5).values)
    assert sorted(os.listdir()) == ["a.npy", "tiles"]


@pytest.mark.parametrize("method", ["linear", "natural"])
def test_breaklines_are_honoured_in_every_tile(rng, method):
    tiles = write_tiles(Path("tiles"), lake_points(rng, 60_000))
    lines = write_lines(
        [[(-5, 30.5, 50), (190, 30.5, 50)], [(20, 10, 50), (150, 170, 50), (9, 180, 0)]]
    )
    with pytest.raises(taut.FileError, match="split_crossings=True"):
        taut.grid([tiles, lines], 1)
    arguments = {"method": method, "split_crossings": True}
    whole = taut.grid([tiles, lines], 1, **arguments)
    assert (whole.values[169, :195] == 50).all()
    assert np.nanmedian(taut.grid([tiles, lines], 1, breaklines="none").values[169]) < 9
    np.testing.assert_array_equal(
        taut.grid([tiles, lines], 1, memory=3e6, **arguments).values, whole.values
    )


@needs_modules
def test_a_geotiff_has_its_place_and_a_picture_its_gaps(rng):
    points = lake_points(rng, 9000) / 100 + (WEST, SOUTH, 0)
    write_survey("a.las", points, crs="EPSG:25832")
    Path("dem.tif.aux.xml").write_text("<PAMDataset/>")
    raster = taut.grid("a.las", 0.5, max_edge=12)
    run("grid", "a.las", "--resolution", 0.5, "--max-edge", 12, "--memory", "1M", "-o", "dem.tif")
    assert sorted(os.listdir()) == ["a.las", "dem.tif"]
    facts, cells = read_geotiff("dem.tif")
    np.testing.assert_array_equal(cells, raster.values)
    assert facts["geoTransform"] == [raster.west, 0.5, 0, raster.north, 0, -0.5]
    assert "25832" in facts["coordinateSystem"]["wkt"]
    assert facts["metadata"]["IMAGE_STRUCTURE"]["COMPRESSION"] == "DEFLATE"
    assert (facts["bands"][0]["block"], facts["bands"][0]["noDataValue"]) == ([256, 256], "NaN")
    assert taut.grid("a.las", 0.5, "relief.png", max_edge=12).values is None
    pixels = image.imread("relief.png")
    assert np.array_equal(pixels[..., 3] == 0, np.isnan(cells))
    assert len(np.unique(pixels[..., 0])) > 100


@needs_modules
def test_places_are_gridded_across_the_date_line():
    corners = shapely.points([(179, -1), (-179, -1), (-179, 1), (179, 1)])
    geopandas.GeoDataFrame({"rain": [0, 8, 8, 0]}, geometry=corners, crs=4326).to_file("a.gpkg")
    raster = taut.grid("a.gpkg", 0.5, values="rain")
    assert (raster.shape, raster.west % 360) == ((4, 4), 179)
    np.testing.assert_allclose(raster.values[1], [1, 3, 5, 7], atol=0.01)


@needs_real
@needs_modules
def test_a_real_terrain_model_agrees_with_scipy():
    file, ground = REAL / "autzen_trim.las", "classification == 2"
    raster = taut.grid(file, 2, "dem.tif", where=ground)
    facts, cells = read_geotiff("dem.tif")
    assert np.allclose(facts["wgs84Extent"]["coordinates"][0][0], (-123.07, 44.05), atol=0.01)
    points = taut.read_points(file, where=ground).points
    middle = points[:, :2].mean(axis=0)
    wanted = interpolate.griddata(points[:, :2] - middle, points[:, 2], centres_of(raster) - middle)
    np.testing.assert_allclose(cells, wanted, atol=1e-6)


def test_what_cannot_be_done_is_refused_and_leaves_no_file():
    Path("p.txt").write_text("0 0 1\n1000 0 2\n0 1000 3\n")
    Path("flat.txt").write_text("0 0\n1 0\n0 1\n")
    Path("a.npy").write_text("earlier")
    for file, step, output, words in [
        ("p.txt", 1e-4, "a.npy", "1e+07 by 1e+07"),
        ("p.txt", 0, "a.npy", "above 0"),
        ("p.txt", "nan", "a.npy", "above 0"),
        ("p.txt", 1, "a.csv", ".tif"),
        ("p.txt", 1, "p.txt", "also an input"),
        ("flat.txt", 1, "a.npy", "--values"),
    ]:
        assert words in run("grid", file, "--resolution", step, "-o", output, status=2)
    assert "one point" in run(
        "grid", "p.txt", "--resolution", 1, "-o", "a.npy", "--where", "z > 9", status=2
    )
    with subprocess.Popen(
        [PROGRAM, "grid", "p.txt", "--resolution", "0.04", "-o", "a.npy"]
    ) as slow:
        while len(os.listdir()) == 3 and slow.poll() is None:
            time.sleep(0.01)
        slow.terminate()
    assert slow.returncode == -signal.SIGTERM
    assert sorted(os.listdir()) == ["a.npy", "flat.txt", "p.txt"]
    assert Path("a.npy").read_text() == "earlier"
