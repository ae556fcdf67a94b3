"""What only arrays on a GPU have: streams, and memory that is not copied."""

import gc

import numpy as np
import oracle
import pytest

import taut

pytestmark = pytest.mark.gpu

SQUARE = np.array([(0, 0), (2, 0), (1, 1), (2, 2), (0, 2)], float)
HALF_A_SECOND = 10**9  # In a GPU's cycles, or more.


@pytest.fixture
def torch():
    return pytest.importorskip("torch")


@pytest.fixture
def cupy():
    return pytest.importorskip("cupy")


def test_torchs_current_stream_is_awaited(torch):
    wanted = torch.tensor(SQUARE, device="cuda")
    for stream in (torch.cuda.default_stream(), torch.cuda.Stream()):
        points = wanted + 9
        earlier = taut.convex_hull(points)  # Whatever is loaded on first use is loaded now.
        torch.cuda.synchronize()
        with torch.cuda.stream(stream):
            torch.cuda._sleep(HALF_A_SECOND)
            points.copy_(wanted)
            assert not stream.query()
            hull = taut.convex_hull(points)
            assert hull.coordinates.sum().item() == 8 != earlier.coordinates.sum().item()
        del earlier, hull


def test_cupys_current_stream_is_awaited(cupy):
    late_fill = cupy.ElementwiseKernel(
        "T wanted, int64 cycles",
        "T points",
        "long long start = clock64(); while (clock64() - start < cycles) {} points = wanted;",
    )
    wanted = cupy.asarray(SQUARE)
    for stream in (cupy.cuda.Stream.null, cupy.cuda.Stream(non_blocking=True)):
        points = late_fill(wanted + 9, 0)
        earlier = taut.convex_hull(points)
        cupy.cuda.Device().synchronize()
        with stream:
            late_fill(wanted, HALF_A_SECOND, points)
            assert not stream.done
            hull = taut.convex_hull(points)
            assert hull.coordinates.sum().item() == 8 != earlier.coordinates.sum().item()
        del earlier, hull


def test_calls_and_their_results_wait_for_no_other_stream(torch):
    points, own, other = (
        torch.tensor(SQUARE, device="cuda"),
        torch.cuda.Stream(),
        torch.cuda.Stream(),
    )
    with torch.cuda.stream(own):
        taut.convex_hull(points).locate(points)
        torch.cuda.synchronize()
        with torch.cuda.stream(other):
            torch.cuda._sleep(4 * HALF_A_SECOND)
        for _ in range(3):
            places = taut.convex_hull(points).locate(points)
        assert not other.query()
        assert places.tolist() == [0, 0, 1, 0, 0]


def test_a_dropped_result_lasts_for_the_work_queued_on_it(torch):
    keys, stream = torch.arange(1000.0, device="cuda"), torch.cuda.Stream()
    doubled = 2 * keys
    total = taut.sort(keys).sum()
    torch.cuda.synchronize()
    with torch.cuda.stream(stream):
        result = taut.sort(keys)
        torch.cuda._sleep(HALF_A_SECOND)
        late = result.sum()
    del result
    taut.sort(doubled)
    stream.synchronize()
    assert late.item() == total.item()


def test_points_on_the_device_are_not_copied(torch):
    table = torch.randn(2, 50_000_000, dtype=torch.float64, device="cuda", requires_grad=True)
    taut.convex_hull(table.T)  # Kernels take some memory when they are first loaded.
    taut.release_memory()
    free = torch.cuda.mem_get_info()[0]
    hull = taut.convex_hull(table.T)
    assert free - torch.cuda.mem_get_info()[0] < table.nbytes / 3  # Both keep what they free.
    assert torch.equal(hull.coordinates, table.T[hull.indices])
    assert hull.locate(table.T).min().item() == 0


def test_scratch_memory_is_returned(torch):
    keys = torch.rand(50_000_000, dtype=torch.float64, device="cuda")
    kept = taut.convex_hull(keys[:100].reshape(-1, 2))
    taut.argsort(keys)
    before = torch.cuda.mem_get_info()[0]
    taut.release_memory()
    assert torch.cuda.mem_get_info()[0] - before > keys.nbytes
    assert kept.locate(keys[:100].reshape(-1, 2)).min().item() == 0


def test_a_result_outlives_its_hull(cupy):
    indices = taut.convex_hull(cupy.asarray(SQUARE)).indices
    gc.collect()
    taut.release_memory()
    taut.convex_hull(cupy.asarray(SQUARE[::-1] + 1))
    assert indices.tolist() == [0, 1, 3, 4]


def test_odd_arrays_work(cupy, torch):
    wanted = taut.convex_hull(SQUARE)
    oracle.same_hulls(taut.convex_hull(cupy.asarray(SQUARE[::-1])[::-1]), wanted)
    oracle.same_hulls(taut.convex_hull(torch.tensor(SQUARE).cuda().bfloat16()), wanted)
    oracle.same_hulls(taut.convex_hull(torch.tensor(SQUARE).pin_memory()), wanted)
    assert taut.convex_hull(torch.ones(2).cuda().expand(9, 2)).indices.tolist() == [0]
    mixed = taut.convex_hull(cupy.asarray(SQUARE)).locate(torch.tensor(SQUARE).cuda())
    assert mixed.tolist() == [0, 0, 1, 0, 0]


def test_jax_needs_no_64_bit_types():
    jax = pytest.importorskip("jax")
    with jax.enable_x64(False):
        points = jax.numpy.asarray(SQUARE)
        assert [device.platform for device in points.devices()] == ["gpu"]
        hulls = taut.convex_hulls(points[None])
        assert hulls.indices.tolist() == [0, 1, 3, 4]
        assert hulls.indices.devices() == points.devices()
        assert hulls.area.tolist() == [4]
        assert hulls.locate(points, groups=[0] * 5).tolist() == [0, 0, 1, 0, 0]
        assert taut.orient2d((0, 0), (1, 1), points).tolist() == [0, -1, 0, 0, 1]
        assert taut.orient2d((0.1, 0.1), (1, 1), points).tolist() == [0, -1, 0, 0, 1]
        assert hulls.locate([(1, 1), (2, 1), (3, 1)], groups=[0] * 3).tolist() == [1, 0, -1]


def test_what_cannot_run_is_named(cupy):
    with pytest.raises(taut.InvalidInput, match="lies on GPU 0"), taut.config(backend="cpu"):
        taut.convex_hull(cupy.asarray(SQUARE))
    with pytest.raises(TypeError, match="these are complex128"):
        taut.convex_hull(cupy.asarray(SQUARE, complex))
    endless = cupy.broadcast_to(cupy.zeros(1), (2**38,))
    with pytest.raises(taut.OutOfMemory, match="out of device memory"):
        taut.sort(endless)
    assert taut.convex_hull(cupy.asarray(SQUARE)).area == 4
