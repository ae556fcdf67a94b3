"""taut.dask, on a cluster of processes."""

import contextlib
import os
from pathlib import Path

import numpy as np
import oracle
import pytest
from las import write_las
from surveys import SOUTH, WEST, lake_points, write_tiles

import taut

distributed = pytest.importorskip("distributed")
dask = pytest.importorskip("dask")
arrays = pytest.importorskip("dask.array")
pytest.importorskip("taut.dask")


@pytest.fixture(scope="module", autouse=True)
def client():
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, processes=True, host="127.0.0.1", dashboard_address=None
    )
    with cluster, distributed.Client(cluster) as connected:
        yield connected


@pytest.mark.parametrize("space", [2, 3])
@pytest.mark.parametrize("kind", ["normal", "lattice", "long", "flat", "empty"])
def test_an_array_has_the_hull_of_one_call(rng, space, kind):
    points = {
        "normal": rng.normal(size=(9000, space)),
        "lattice": rng.integers(0, 5, (9000, space), np.int32),
        "long": rng.integers(0, 50, (900, space), np.uint64) + np.uint64(2**63 - 40),
        "flat": rng.integers(0, 50, (9000, 1)) * np.ones(space),
        "empty": np.zeros((0, space)),
    }[kind]
    spread = arrays.from_array(points, chunks=(len(points) // 20 + 1, 2))
    oracle.same_hulls(taut.dask.convex_hull(spread).compute(), taut.convex_hull(points))


def test_columns_of_an_array_are_picked(rng):
    table = rng.normal(size=(100, 4))
    found = taut.dask.convex_hull(arrays.from_array(table, chunks=50), columns=[3, 1]).compute()
    oracle.same_hulls(found, taut.convex_hull(table[:, [3, 1]]))


def test_partitions_may_be_empty_or_of_unknown_size(rng):
    points = rng.normal(size=(3000, 2))
    points = points[np.argsort(points[:, 0])]
    spread = arrays.from_array(points, chunks=(80, 2))
    found = taut.dask.convex_hull(spread[spread[:, 0] > 0]).compute()
    oracle.same_hulls(found, taut.convex_hull(points[points[:, 0] > 0]))


@pytest.mark.parametrize("columns", [["x", "y"], ["x", "y", "z"]])
@pytest.mark.parametrize("by", ["tree", "kind", ["kind", "tree"]])
def test_a_frame_has_the_hulls_of_one_call(rng, columns, by):
    frames, pandas = map(pytest.importorskip, ("dask.dataframe", "pandas"))
    table = pandas.DataFrame(rng.integers(0, 9, (4000, 4)), columns=["x", "y", "z", "tree"])
    table = table.assign(y=table.y / 4, kind=rng.choice(["oak", "ash", "yew"], len(table)))
    spread = frames.from_pandas(table.assign(row=table.index), npartitions=20)
    spread, table = spread[spread.row >= 500], table[500:]
    many = taut.dask.convex_hulls(spread, group_by=by, columns=columns)
    many, one = dask.compute(many, taut.dask.convex_hull(spread, columns=columns))
    oracle.same_hulls(many, taut.convex_hulls(table[columns], labels=table[by]))
    oracle.same_hulls(one, taut.convex_hull(table[columns]))


@pytest.mark.filterwarnings("ignore:.*(left out|has no points)")
@pytest.mark.parametrize("dim", [2, 3])
def test_files_have_the_hull_of_one_call(tmp_path, rng, dim):
    (tmp_path / "0.csv").write_text("x,y,z\n1,,1\n500000,500000,500000\nn/a,1,1\n")
    (tmp_path / "1.csv").touch()
    for k in range(20):
        stored = rng.integers(0, 20, (500, 3))
        write_las(tmp_path / f"tile{k}.las", stored, 0.01, 500_000 + k / 100)
    paths = sorted(tmp_path.iterdir())
    found = taut.dask.read_hull(paths, dim=dim, skip_invalid=True).compute()
    oracle.same_hulls(found, taut.read_hull(paths, dim=dim, skip_invalid=True))
    assert found.indices[0] == 1


def test_errors_name_their_partition(tmp_path):
    points = np.ones((30, 2))
    points[24, 0] = np.nan
    with pytest.raises(taut.InvalidInput, match="partition 2: .*point 4 "):
        taut.dask.convex_hull(arrays.from_array(points, chunks=10)).compute()
    (tmp_path / "flat.csv").write_text("1,2\n")
    (tmp_path / "solid.csv").write_text("1,2,3\n")
    with pytest.raises(taut.InvalidInput, match="solid.csv has 3D points, but .*flat.csv"):
        taut.dask.read_hull(sorted(tmp_path.iterdir())).compute()
    with pytest.raises(taut.InvalidInput, match=r"shape \(4, 4\)"):
        taut.dask.convex_hull(arrays.eye(4))
    with pytest.raises(TypeError, match="not ndarray"):
        taut.dask.convex_hull(points)


@pytest.mark.skipif(bool(taut.devices()), reason="there is a GPU")
def test_a_demanded_gpu_must_be_there():
    with pytest.raises(taut.DeviceError, match="no GPU"):
        taut.dask.convex_hull(arrays.eye(2), backend="gpu").compute()


@pytest.mark.gpu
def test_workers_use_their_gpus(client, rng):
    def gpu_executors():
        return sum(len(idle) for (device, *_), idle in taut._executors._idle.items() if device >= 0)

    points = rng.normal(size=(400_000, 3))
    client.run(taut.release_memory)
    found = taut.dask.convex_hull(arrays.from_array(points, chunks=(50_000, 3))).compute()
    oracle.same_hulls(found, taut.convex_hull(points))
    assert sum(client.run(gpu_executors).values()) > 0


@pytest.mark.gpu
def test_blocks_may_lie_on_gpus(rng):
    cupy = pytest.importorskip("cupy")
    points = rng.normal(size=(400_000, 2))
    spread = arrays.from_array(points, chunks=(50_000, 2)).map_blocks(cupy.asarray)
    oracle.same_hulls(taut.dask.convex_hull(spread).compute(), taut.convex_hull(points))


def test_a_worker_may_end_in_mid_run(client, tmp_path, rng):
    log = tmp_path / "log"

    def block_or_end(block):
        """The first worker to be asked for a tenth block ends, with the hulls of nine."""
        with log.open("a") as file:
            file.write(f"{os.getpid()}\n")
        if log.read_text().split().count(str(os.getpid())) == 10:
            try:
                Path(f"{log}.ended").touch(exist_ok=False)
            except FileExistsError:
                return block
            os._exit(1)
        return block

    points = rng.normal(size=(40_000, 3))
    spread = arrays.from_array(points, chunks=(1000, 3)).map_blocks(block_or_end, meta=points[:0])
    oracle.same_hulls(taut.dask.convex_hull(spread).compute(), taut.convex_hull(points))
    assert Path(f"{log}.ended").exists()
    assert len(log.read_text().split()) > 41  # More was lost than the block in hand.
    client.wait_for_workers(2, timeout=120)


@pytest.mark.parametrize("method", ["linear", "nearest", "natural"])
def test_a_raster_survives_the_loss_of_a_worker(client, rng, tmp_path, method):
    tiles = write_tiles(
        tmp_path / "tiles", lake_points(rng, 30_000), own_offsets=method == "nearest"
    )
    line = tmp_path / "ridge.wkt"
    line.write_text(f"LINESTRING Z ({WEST} {SOUTH + 9} 7, {WEST + 190} {SOUTH + 40} 8)")
    ended = tmp_path / "ended"

    class Stopper(distributed.WorkerPlugin):
        name = "stopper"

        def transition(self, key, start, finish, **_):
            if method == "linear" and str(key).startswith("window") and finish == "memory":
                with contextlib.suppress(FileExistsError):
                    ended.touch(exist_ok=False)
                    os._exit(1)

    client.register_plugin(Stopper())
    raster = taut.dask.grid([tiles, line], 1, tmp_path / "a.npy", method=method, memory=2e6)
    client.wait_for_workers(2, timeout=120)
    client.unregister_worker_plugin("stopper")
    whole = taut.grid([tiles, line], 1, method=method)
    np.testing.assert_array_equal(np.load(tmp_path / "a.npy"), whole.values)
    assert (raster.west, raster.north, ended.exists()) == (
        whole.west,
        whole.north,
        method == "linear",
    )
