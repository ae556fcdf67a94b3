"""Colliders, tolerances, measures in 3D and half-spaces, beside the libraries that use them."""

import csv
import io
import pickle

import numpy as np
import pytest
from program import json_of, run

import taut


def turned(rng, points):
    return points @ np.linalg.qr(rng.normal(size=(3, 3)))[0]


def brick(cuts=4):
    return np.indices((cuts + 1,) * 3).reshape(3, -1).T * [3, 2, 1] / cuts


def saved(tmp_path, rows, header=""):
    np.savetxt(tmp_path / "rows.csv", rows, delimiter=",", header=header, comments="")
    return tmp_path / "rows.csv"


def test_solid_measures_are_trimeshs_and_the_box_no_larger(rng):
    trimesh = pytest.importorskip("trimesh")
    ball = rng.normal(size=(1500, 3))
    ball /= np.linalg.norm(ball, axis=1, keepdims=True)
    shapes = [ball, ball * [3, 2, 1], brick(), trimesh.creation.cylinder(1, 3).vertices]
    for shape in shapes + [rng.normal(size=(n, 3)) * [1, 2, 3] for n in range(4, 30)]:
        points = turned(rng, shape) + 5
        found, mesh = taut.convex_hull(points).measure(), trimesh.convex.convex_hull(points)
        assert found.centroid == pytest.approx(mesh.center_mass)
        assert found.inertia == pytest.approx(mesh.moment_inertia, abs=1e-8 * found.inertia.max())
        axes = found.principal_axes
        assert axes.T * found.principal_moments @ axes == pytest.approx(found.inertia, abs=1e-10)
        assert found.box_volume <= trimesh.bounds.oriented_bounds(points)[1].prod() * (1 + 1e-12)
        reach = np.abs((points - found.box_centre) @ found.box_axes.T).max(axis=0)
        assert reach == pytest.approx(found.box_half_sides, rel=1e-12)


@pytest.mark.parametrize("space", [2, 3])
def test_groups_have_the_balls_and_measures_of_single_hulls(library, rng, space):
    points = rng.normal(size=(4, 12, space)).astype(np.float32)
    hulls = taut.convex_hulls(library.array(points))
    for many, call in ((hulls.min_ball(), "min_ball"), (hulls.measure(), "measure")):
        for name, one in vars(getattr(taut.convex_hull(points[2]), call)()).items():
            shift = 24 if name == "diameter_pair" else 0
            assert library.numpy(getattr(many, name))[2] - shift == pytest.approx(one, rel=1e-6)


def test_a_collider_comes_to_rest_in_mujoco(tmp_path, rng):
    mujoco = pytest.importorskip("mujoco")
    points = saved(tmp_path, turned(rng, rng.uniform(size=(500, 3)) * [0.3, 0.2, 0.1]))
    run("hull", points, "--max-vertices", 32, "-o", tmp_path / "collider.obj")
    found = json_of("measure", tmp_path / "collider.obj")
    density, inertia = 1000, np.array(found["inertia"])
    spelled = [
        " ".join(map(str, numbers))
        for numbers in (
            found["centroid"],
            density * inertia[[0, 1, 2, 0, 0, 1], [0, 1, 2, 1, 2, 2]],
        )
    ]
    scene = f"""<mujoco><asset><mesh name="m" file="{tmp_path}/collider.obj"/></asset><worldbody>
        <geom type="plane" size="5 5 1"/><body pos="0 0 0.6"><freejoint/>{{}}
        <geom type="mesh" mesh="m"/></body></worldbody></mujoco>"""
    model = mujoco.MjModel.from_xml_string(
        scene.format(
            f'<inertial mass="{density * found["volume"]}" pos="{spelled[0]}" '
            f'fullinertia="{spelled[1]}"/>'
        )
    )
    own = mujoco.MjModel.from_xml_string(scene.format(""))
    assert sorted(model.body_inertia[1]) == pytest.approx(sorted(own.body_inertia[1]), rel=1e-4)
    state = mujoco.MjData(model)
    mujoco.mj_step(model, state, 4000)
    assert np.abs(state.qvel).max() < 1e-2
    assert 0.03 < state.xipos[1, 2] < 0.2


def test_colliders_are_floats_with_whole_faces(rng):
    points = turned(rng, brick())
    hull = taut.convex_hull(points)
    for outer in (hull.enclose(64), hull.enclose(max_faces=6)):
        assert (len(outer.indices), len(outer.planes)) == (8, 6)
        assert (outer.coordinates.astype(np.float32) == outer.coordinates).all()
        assert (outer.locate(points) >= 0).all()
    inner = hull.enclose(8, inside=True)
    assert (hull.locate(inner.coordinates) >= 0).all() and inner.volume == pytest.approx(6, 1e-5)
    each = taut.convex_hulls(rng.normal(size=(3, 50, 3))).enclose(max_faces=10)
    assert [len(own.planes) <= 10 for own in each] == [True] * 3


def test_a_tolerance_leaves_the_faces_that_one_sees(tmp_path, rng):
    points = turned(rng, brick()).astype(np.float32)
    box = pickle.loads(pickle.dumps(taut.convex_hull(points).simplify(1e-4)))
    assert len(box.planes) == 6 and 0 < box.distance < 1e-6
    assert (box.coordinates == points[box.indices]).all()
    parts = box.structure()
    assert np.linalg.norm(np.diff(box.coordinates[parts.edges], axis=1), axis=2).sum() == (
        pytest.approx(24, 1e-6)
    )
    written = json_of("hull", saved(tmp_path, points), "--tolerance", 1e-4, "--structure")
    assert (written["vertices"], written["distance"]) == (box.indices.tolist(), box.distance)
    assert written["coordinates"] == box.coordinates.tolist()
    for name in ("triangles", "edges", "edge_facets"):
        assert written["structure"][name] == getattr(parts, name).tolist()
    assert np.ravel(written["structure"]["facet_neighbours"]).tolist() == (
        parts.facet_neighbours.tolist()
    )


def test_qhulls_options_against_rounding_give_trimesh_closed_hulls(rng, monkeypatch):
    trimesh = pytest.importorskip("trimesh")
    monkeypatch.setattr(trimesh.convex, "ConvexHull", taut.ConvexHull)
    for step in range(60):
        points = turned(rng, brick(2 + step % 7)) * [1, 1, 1e-3 if step % 5 == 0 else 1] + step
        assert trimesh.convex.convex_hull(points).is_watertight
        merged = pickle.loads(pickle.dumps(taut.ConvexHull(points, qhull_options="Qt")))
        assert (len(merged.vertices), len(np.unique(merged.equations, axis=0))) == (8, 6)
        assert np.abs((points @ merged.equations[:, :3].T + merged.equations[:, 3]).max()) < 1e-12
    assert len(taut.ConvexHull(points).vertices) > 8
    assert len(taut.ConvexHull(points.astype(np.float32), qhull_options="C-1e-4").vertices) == 8


@pytest.mark.parametrize("space", [2, 3])
def test_the_stand_in_for_halfspaces_is_scipys(rng, space):
    spatial = pytest.importorskip("scipy.spatial")
    rows = np.column_stack([rng.normal(size=(60, space)), -rng.uniform(1, 2, 60)])
    centre = np.full(space, 0.01)
    want, got = (
        spatial.HalfspaceIntersection(rows, centre),
        taut.HalfspaceIntersection(rows[:9], centre),
    )
    got.add_halfspaces(rows[9:])
    theirs = {frozenset(own): k for k, own in enumerate(want.dual_facets)}
    order = [theirs.pop(frozenset(own)) for own in got.dual_facets]
    assert not theirs and sorted(want.dual_vertices) == got.dual_vertices.tolist()
    assert got.intersections == pytest.approx(want.intersections[order])
    assert got.dual_equations == pytest.approx(want.dual_equations[order])
    for name in ("dual_points", "dual_area", "dual_volume", "ndim", "nineq"):
        assert getattr(got, name) == pytest.approx(getattr(want, name))
    with pytest.raises(taut.QhullError, match="halfspace 60"):
        got.add_halfspaces(np.append(np.eye(space)[0], -0.01))
    assert got.nineq == 60


def test_the_program_intersects_halfspaces(tmp_path):
    rows = [[1, 1, 1, -1], [-1, 0, 0, 0], [0, -1, 0, 0], [0, 0, -1, 0], [2, 2, 2, -2]]
    file = saved(tmp_path, rows, "a,b,c,d")
    found = json_of("halfspaces", file)
    assert found["vertices"] == taut.intersect_halfspaces(rows).vertices.tolist()
    assert (found["status"], found["volume"], found["redundant"]) == ("bounded", 1 / 6, [4])
    run("halfspaces", file, "-o", tmp_path / "solid.stl")
    assert json_of("measure", tmp_path / "solid.stl")["centroid"] == [0.25] * 3
    assert json_of("halfspaces", saved(tmp_path, rows[1:4]))["volume"] is None
    assert "is unbounded" in run("halfspaces", file, "--format", "obj", status=2)
    assert "POLYGON ((0 0, 1 0, 0 1, 0 0))" in run(
        "halfspaces", saved(tmp_path, np.delete(rows, 2, axis=1)), "--format", "wkt"
    )
    assert "have 2" in run("halfspaces", saved(tmp_path, [[1, 2]]), status=2)
    with pytest.raises(taut.InvalidInput, match="row 1"):
        taut.intersect_halfspaces([[1, 0, 0], [1, 0, 2**53 + 1]])


def test_the_program_measures_solids_by_group(tmp_path):
    rows = [[*p, kind] for kind in (1, 2) for p in brick(1) * kind]
    file = saved(tmp_path, rows, "x,y,z,kind")
    table = csv.DictReader(
        io.StringIO(run("measure", file, "--group-by", "kind", "--format", "csv"))
    )
    names = ("volume", "centroid_x", "inertia_zz", "moment_1", "box_side_1", "ball_z")
    assert [[float(row[name]) for name in names] for row in table] == [
        [6, 1.5, 6.5, 2.5, 3, 0.5],
        [48, 3, 208, 80, 6, 1],
    ]
    assert json_of("measure", file, "--dim", 2)["min_circle"]["centre"] == [3, 2]
    places = saved(tmp_path, brick(1), "lon,lat,z")
    assert "different units" in run("measure", places, "--dim", 3, status=2)
    assert "--inside needs" in run("hull", file, "--inside", status=2)


def test_a_budget_that_nothing_meets_names_only_its_own_limits():
    cube = taut.convex_hull(np.mgrid[:2, :2, :2].reshape(3, -1).T)
    with pytest.raises(taut.InvalidInput, match="no polytope of 3 vertices round"):
        cube.enclose(3)


def test_a_symmetric_shape_gets_a_small_tetrahedron():
    octahedron = taut.convex_hull(np.r_[np.eye(3), -np.eye(3)])
    cube = taut.convex_hull(np.mgrid[:2, :2, :2].reshape(3, -1).T)
    for hull, least in ((octahedron, 2), (cube, 4.5)):
        assert hull.enclose(4).volume == pytest.approx(least * hull.volume, rel=1e-4)
