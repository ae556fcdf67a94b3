"""The package as a whole: its surface, its settings, threads and processes."""

import inspect
import multiprocessing
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path

import numpy as np
import pytest
from program import needs_modules

import taut

ROOT = Path(__file__).parents[2]


def test_the_package_is_an_installed_one():
    assert not Path(taut.__file__).is_relative_to(ROOT / "apps")
    assert metadata.version("taut") == taut.__version__


def test_an_import_needs_only_numpy():
    code = "import sys, numpy; a = {*sys.modules}; import taut; print(*{*sys.modules} - a)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    packages = {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names
    assert packages - {"numpy"} == {"taut"}


def test_everything_public_has_a_docstring_and_is_in_the_manual():
    manual = (ROOT / "docs/python.md").read_text()
    for name in taut.__all__:
        thing = getattr(taut, name)
        assert thing.__doc__, name
        assert re.search(rf"\b{name}\b", manual), name
        for member, value in vars(thing).items() if inspect.isclass(thing) else ():
            if not member.startswith("_") and (callable(value) or isinstance(value, property)):
                assert value.__doc__, member


def test_a_type_checker_sees_the_types(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "user.py").write_text("import taut\nname: str = taut.convex_hull([]).area\n")
    command = [sys.executable, "-m", "mypy", "--cache-dir", "/dev/null", "user.py"]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert 'expression has type "float"' in checked.stdout
    assert "Found 1 error" in checked.stdout


def test_other_threads_run_during_a_call(rng):
    """With so long a switch interval, only a release of the GIL lets the other thread in."""
    points = rng.normal(size=(2_000_000, 2))
    state, seen, ready = ["before"], [], threading.Event()

    def look():
        ready.wait()
        seen.append(state[0])

    taut.convex_hull(points[:9])
    interval = sys.getswitchinterval()
    other = threading.Thread(target=look)
    other.start()
    sys.setswitchinterval(1000)
    try:
        ready.set()
        state[0] = "during"
        for _ in range(200):
            if not seen:
                taut.convex_hull(points)
        state[0] = "after"
    finally:
        sys.setswitchinterval(interval)
    other.join()
    assert seen == ["during"]


def test_many_threads_call_at_once(library, rng):
    sets = [rng.normal(size=(30_000, 2 + k % 2)) for k in range(24)]
    wanted = [taut.convex_hull(points).indices.tolist() for points in sets]

    def indices(points):
        taut.release_memory()
        return library.numpy(taut.convex_hull(points).indices).tolist()

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(indices, map(library.array, sets))) == wanted


def area_of(points):
    return taut.convex_hull(points).area


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_works(rng):
    sets = list(rng.normal(size=(3, 200_000, 2)))
    wanted = list(map(area_of, sets))
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(area_of, sets).get(120) == wanted


def test_bad_settings_are_named():
    with pytest.raises(taut.InvalidInput, match="not 'cuda'"), taut.config(backend="cuda"):
        pass
    with pytest.raises(taut.InvalidInput, match="not -1"), taut.config(threads=-1):
        pass


@pytest.mark.skipif(bool(taut.devices()), reason="there is a GPU")
def test_a_missing_gpu_is_an_error_and_no_fallback():
    with pytest.raises(taut.DeviceError, match="no GPU: "), taut.config(backend="gpu"):
        taut.convex_hull(np.eye(2))
    assert taut.convex_hull(np.eye(2)).dimension == 1


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/start.md",
        "docs/python.md",
        "docs/dask.md",
        pytest.param("docs/places.md", marks=needs_modules),
    ],
)
def test_the_snippets_in_the_docs_run(page, tmp_path):
    """A page's snippets run as one script. What follows a print's # is what it prints."""
    script = "\n".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL))
    for needed in re.findall(r"^(?:import|from) (\w+)", script, re.MULTILINE):
        pytest.importorskip(needed)
    (tmp_path / "data").symlink_to(ROOT / "data")
    (tmp_path / "page.py").write_text(script)
    printed = subprocess.check_output([sys.executable, "page.py"], cwd=tmp_path, text=True)
    assert printed.splitlines() == re.findall(r"print\(.*\)  # (.*)", script) != []
