"""The meshes that `taut hull` writes, as trimesh loads them."""

import json
import os
import subprocess

import pytest
import trimesh


def taut(*words):
    command = [os.environ["TAUT_PROGRAM"], *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("extension", ["obj", "ply", "stl", "off"])
@pytest.mark.parametrize(
    ("family", "options"),
    [("ball", []), ("grid", []), ("sphere", ["--max-vertices", 64])],
)
def test_a_mesh_is_watertight_and_has_the_volume(tmp_path, extension, family, options):
    points, written = tmp_path / "points.txt", tmp_path / f"hull.{extension}"
    taut("generate", family, "--dim", 3, "-n", 2000, "-o", points)
    hull = json.loads(taut("hull", points, *options, "--format", "json"))
    taut("hull", points, *options, "-o", written)

    mesh = trimesh.load(written, force="mesh")
    assert mesh.is_watertight
    assert mesh.is_winding_consistent
    assert len(mesh.vertices) == len(hull["vertices"])
    assert mesh.volume == pytest.approx(hull["volume"], rel=1e-12)
    assert mesh.area == pytest.approx(hull["area"], rel=1e-12)


@pytest.mark.parametrize("extension", ["obj", "ply", "stl", "off"])
def test_a_mesh_that_trimesh_saved_is_verified(tmp_path, extension):
    points, saved = tmp_path / "points.txt", tmp_path / f"box.{extension}"
    taut("generate", "grid", "--dim", 3, "-n", 27, "-o", points)
    trimesh.creation.box(bounds=[[0, 0, 0], [2, 2, 2]]).export(saved)
    assert taut("verify", points, saved) == "right: the exact hull of 27 points, facing outwards\n"
