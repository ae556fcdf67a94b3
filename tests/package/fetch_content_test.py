"""taut from a git URL, in all that the main build is not: by Clang, shared, and without CUDA."""

import shutil

import pytest
from checkout import CACHE, copy_sources, files_in, install, run
from consumer import HULL_OUTPUT, Consumer
from snippets import snippets

# Nearly every source includes these, so compiling them once saves much of the time.
STANDARD_HEADERS = "<algorithm> <functional> <ranges> <span> <string> <vector> <tbb/parallel_for.h>"


def repository(folder):
    copy_sources(folder)
    identity = ["-c", "user.name=taut", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for words in (["init", "-b", "main"], ["add", "."], [*identity, "commit", "-m", "taut"]):
        run("git", *words, cwd=folder)
    return folder.as_uri()


@pytest.mark.skipif(CACHE["TAUT_CLANG"].endswith("NOTFOUND"), reason="there is no Clang")
def test_a_fetched_taut_builds_runs_and_installs(tmp_path):
    (block,) = {snippet.text for snippet in snippets("cmake", "FetchContent")}
    sooner = f"target_precompile_headers(taut PRIVATE {STANDARD_HEADERS})\n"
    parent = Consumer(tmp_path / "parent", block + sooner)
    parent.configure(
        f"-Dtaut_url={repository(tmp_path / 'repository')}",
        f"-DCMAKE_CXX_COMPILER={CACHE['TAUT_CLANG']}",
        "-DBUILD_SHARED_LIBS=ON",
        "-DCMAKE_SHARED_LINKER_FLAGS=-Wl,--no-undefined",
        "-DTAUT_CUDA=OFF",
        "-DTAUT_INSTALL=ON",
        "-DTAUT_WARNINGS_AS_ERRORS=ON",
    )
    parent.make()
    expected = HULL_OUTPUT + "no GPU: this build of taut has no CUDA support\n"
    assert parent.output() == expected
    parent.assert_gets_only_headers(parent.build / "_deps/taut-build/include")

    # Users of the shared library need no other package.
    prefix = install(parent.build, tmp_path)
    shutil.rmtree(parent.build)
    version = CACHE["CMAKE_PROJECT_VERSION"]
    names = {"libtaut.so", f"libtaut.so.{version.rpartition('.')[0]}", f"libtaut.so.{version}"}
    assert names == {name.rpartition("/")[2] for name in files_in(prefix) if "libtaut." in name}
    user = Consumer(tmp_path / "user", snippets("cmake", "find_package(taut")[0].text)
    hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("TBB", "hwy")]
    user.configure(f"-DCMAKE_PREFIX_PATH={prefix}", *hidden)
    user.make()
    assert user.output() == expected
