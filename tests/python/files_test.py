"""The readers, and the program that comes with the package."""

import gzip
import json
import os
import pickle
import signal
import struct
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import oracle
import pytest
from las import write_las
from program import PROGRAM

import taut


def program_hull(*arguments):
    output = subprocess.check_output([PROGRAM, "hull", *arguments, "--format", "json"])
    return json.loads(output)


def test_the_program_is_installed():
    assert taut.__version__ in subprocess.check_output([PROGRAM, "--version"], text=True)
    refused = subprocess.run([PROGRAM, "hull", "missing.csv"], capture_output=True, check=False)
    assert (refused.returncode, b"missing.csv" in refused.stderr) == (2, True)


def test_a_table_keeps_its_rows_and_groups(tmp_path):
    path = tmp_path / "bäume.csv.gz"
    path.write_bytes(gzip.compress("Art;Lon;Lat\nÖ;0,5;0\nb;;1\nÖ;4;0\nb;0;3\n".encode()))
    with pytest.raises(taut.FileError, match=r"bäume.*line 3.*skip_invalid=True"):
        taut.read_points(path)
    with pytest.warns(UserWarning, match="left out 1 of 4 rows") as caught:
        found = taut.read_points(path, group_by="art", skip_invalid=True, planar=True)
    with pytest.warns(UserWarning, match="left out 1 of 4 rows") as again:
        hull = taut.read_hull(path, skip_invalid=True)
    assert [warning.filename for warning in (*caught, *again)] == [__file__] * 2
    assert found.points.tolist() == [[0.5, 0], [4, 0], [0, 3]]
    assert (found.rows.tolist(), found.labels.tolist()) == ([0, 2, 3], ["Ö", "Ö", "b"])
    assert found.columns == ("Lon", "Lat")
    assert (hull.indices.tolist(), hull.count) == ([3, 0, 2], 3)
    assert taut.convex_hulls(found).perimeter.tolist() == [0, 7]


def test_a_point_set_pickles_by_public_names_alone():
    cloud = taut.read_points(Path(__file__).parents[2] / "data" / "cone_1_4.las")
    stored = pickle.dumps(cloud)
    assert b"taut._" not in stored
    assert pickle.loads(stored).scale == cloud.scale
    oracle.same_hulls(taut.convex_hull(pickle.loads(stored)), taut.convex_hull(cloud))


def test_reading_keeps_to_the_threads_allowed(tmp_path):
    angles = np.arange(200_000) / 32_000
    np.save(tmp_path / "circle.npy", np.column_stack([np.cos(angles), np.sin(angles)]))
    script = (
        "import os, taut\n"
        "before = os.listdir('/proc/self/task')\n"
        "with taut.config(threads=1):\n"
        "    taut.read_hull('circle.npy')\n"
        "print(os.listdir('/proc/self/task') == before)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path) == b"True\n"


def test_columns_count_from_zero_whatever_the_header_says(tmp_path):
    path = tmp_path / "numbered.npy"
    np.save(path, np.rec.fromrecords([(5, 6, 7, 8)], names="name,2,1,x"))
    assert taut.read_points(path, columns=[0, 1]).points.tolist() == [[5, 6]]
    assert taut.read_points(path, columns=["1", "x", 0]).points.tolist() == [[7, 8, 5]]
    with pytest.raises(taut.FileError, match="no column"):
        taut.read_points(path, columns=[0, 4])


@pytest.mark.parametrize("dtype", ["int64", "uint64"])
def test_long_integers_in_files_are_not_rounded(tmp_path, dtype):
    top = np.iinfo(dtype).max
    np.save(tmp_path / "a.npy", np.array([[top - 1, 0], [top, 1]], dtype))
    np.save(tmp_path / "b.npy", np.array([[top - 1, 2]], dtype))
    paths = sorted(tmp_path.iterdir())
    assert taut.read_points(paths).points.tolist() == [[top - 1, 0], [top, 1], [top - 1, 2]]
    assert taut.read_hull(paths).coordinates.tolist() == [[top - 1, 0], [top, 1], [top - 1, 2]]


@pytest.mark.parametrize("dim", [2, 3])
def test_the_hull_of_files_is_the_programs(tmp_path, rng, dim):
    stored = rng.integers(0, 30, (3, 2000, 3)) + np.array([0, 7, 20])[:, None, None]
    write_las(tmp_path / "a.las", stored[0], 0.01, 500_000.0)
    write_las(tmp_path / "b.las", stored[1], 0.01, 500_000.1)
    np.savetxt(tmp_path / "c.xyz", 0.01 * stored[2] + 500_000)
    for paths in ([tmp_path / "a.las"], sorted(tmp_path.iterdir())):
        hull, wanted = taut.read_hull(paths, dim=dim), program_hull(*paths, "--dim", str(dim))
        assert (hull.count, hull.indices.tolist()) == (wanted["points"], wanted["vertices"])
        assert hull.area == pytest.approx(wanted["area"], rel=1e-15)
        assert np.array_equal(
            hull.coordinates, taut.read_points(paths, dim=dim).points[hull.indices]
        )
        assert hull.locate([500_000.15] * dim) == 1
        cloud = taut.read_points(paths, dim=dim)
        oracle.same_hulls(taut.convex_hull(cloud), hull)
        places = hull.locate(cloud)
        assert (places.min(), places.max(), places[hull.indices].any()) == (0, 1, False)
        if len(paths) == 1:
            assert np.array_equal(places, taut.convex_hull(cloud.stored).locate(cloud.stored))
        if dim == 3:
            assert hull.triangles.tolist() == wanted["triangles"]
        else:
            assert hull.measure().diameter > hull.measure().width > 0.28


def test_a_las_file_gives_its_integers(tmp_path):
    write_las(tmp_path / "line.las", [[k, 3 * k, 0] for k in range(1, 9)], 0.1, 0.0)
    found = taut.read_points(tmp_path / "line.las", dim=2)
    assert (found.scale, found.offset, found.rows) == ((0.1, 0.1), (0, 0), None)
    assert np.array_equal(found.points, found.stored * 0.1)
    assert taut.convex_hull(found.points).dimension == 2
    assert taut.convex_hull(found.stored).dimension == 1
    assert taut.read_hull(tmp_path / "line.las", dim=2).dimension == 1


def test_a_file_of_many_chunks_streams(library, tmp_path, rng):
    points = rng.normal(size=(600_000, 2))
    np.save(tmp_path / "many.npy", points)
    oracle.same_hulls(
        taut.read_hull(tmp_path / "many.npy"), taut.convex_hull(library.array(points))
    )


def test_an_empty_file_has_an_empty_hull(tmp_path):
    (tmp_path / "empty.csv").touch()
    with pytest.warns(UserWarning, match="has no points"):
        assert taut.read_hull(tmp_path / "empty.csv").dimension == -1
    with pytest.warns(UserWarning, match="has no points"):
        assert taut.read_points(tmp_path / "empty.csv", dim=3).points.shape == (0, 3)


def test_bad_files_and_options_are_named(tmp_path):
    odd = tmp_path / os.fsdecode(b"caf\xe9.ply")
    odd.write_bytes(b"ply\nformat binary_little_endian 1.0\n" + struct.pack("<d", 1))
    with pytest.raises(taut.FileError, match=r"caf\\xe9.ply: "):
        taut.read_hull(odd)
    with pytest.raises(FileNotFoundError):
        taut.read_points(tmp_path / "missing.csv")
    with odd.open("rb") as opened, pytest.raises(TypeError, match="by their paths"):
        taut.read_points(opened)
    for options in (
        {"dim": 4},
        {"input_format": "xls"},
        {"delimiter": ":"},
        {"columns": [0, 1, 2, 3]},
        {"header": -1},
        {"columns": [-1, 0]},
    ):
        with pytest.raises(taut.InvalidInput, match=f"^{next(iter(options))} "):
            taut.read_points(odd, **options)
    with pytest.raises(taut.InvalidInput, match="no files"):
        taut.read_hull(tmp_path.glob("*.laz"))


def test_an_interrupt_ends_an_endless_file(tmp_path):
    """The writer is a Python thread, so this also needs the GIL to be free."""
    os.mkfifo(tmp_path / "endless")

    def write():
        rows = b"1,2\n3,4\n" * 2**17
        try:
            with (tmp_path / "endless").open("wb", 0) as pipe:
                for block in range(2000):
                    pipe.write(rows)
                    if block == 8:
                        os.kill(os.getpid(), signal.SIGINT)
        except BrokenPipeError:
            ended.append(block)

    ended = []
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    writer = threading.Thread(target=write)
    writer.start()
    with pytest.raises(KeyboardInterrupt):
        taut.read_hull(tmp_path / "endless")
    writer.join()
    signal.signal(signal.SIGINT, before)
    assert ended
