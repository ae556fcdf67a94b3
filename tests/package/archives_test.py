"""The tarball and the .deb, made by the docs' own command."""

import re
import shutil

import pytest
from checkout import BUILD, CACHE, IS_STATIC, ROOT, files_in, run
from snippets import commands

needs_dpkg = pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="there is no dpkg-dev")


def documented(start):
    (command,) = {snippet.text for snippet in commands() if snippet.text.startswith(start)}
    return command


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cpack")
    (folder / "build").symlink_to(BUILD)
    run("sh", "-c", documented("cpack"), cwd=folder)
    return folder / "packages"


def assert_is_the_install(tree, prefix):
    assert files_in(tree) == files_in(prefix)
    words = ["hull", ROOT / "data/gaussian.csv", "--format", "json"]
    assert run(tree / "bin/taut", *words) == run(BUILD / "bin/taut", *words)


def test_the_tarball_holds_the_install_in_one_folder(packages, prefix, tmp_path):
    (tarball,) = packages.glob(f"taut-{CACHE['CMAKE_PROJECT_VERSION']}-*.tar.gz")
    run("tar", "-xf", tarball, "-C", tmp_path)
    (tree,) = tmp_path.iterdir()
    assert_is_the_install(tree, prefix)


def test_an_install_loads_its_modules_or_says_what_to_install(prefix, tmp_path):
    moved = shutil.copytree(prefix, tmp_path / "moved", symlinks=True)
    program, sample = moved / "bin/taut", ROOT / "data/fixes.csv"
    assert run(program, "info") == run(BUILD / "bin/taut", "info")
    for module in moved.rglob("taut_*.so"):
        module.unlink()
    assert "metre" in run(program, "hull", sample)
    for words, package in [
        (["--to-crs", "3832"], "libproj-dev"),
        (["-o", tmp_path / "h.gpkg"], "libgdal-dev"),
        (["-o", tmp_path / "h.parquet"], "pyarrow"),
    ]:
        assert f"install {package}" in run(program, "hull", sample, *words, fails=True)


@needs_dpkg
def test_the_deb_holds_the_install(packages, prefix, tmp_path):
    (deb,) = packages.glob("taut_*.deb")
    run("dpkg-deb", "--extract", deb, tmp_path)
    assert_is_the_install(tmp_path / "usr", prefix)


@needs_dpkg
def test_the_deb_depends_on_what_is_loaded_and_linked(packages):
    (deb,) = packages.glob("taut_*.deb")
    depends = run("dpkg-deb", "--field", deb, "Depends")
    for name in ("libc6", r"libstdc\+\+6", r"libtbb\d", r"libhwy\d", r"libfmt\d", r"libsimdjson\d"):
        assert re.search(name, depends)
    assert ("libtbb-dev" in depends and "libhwy-dev" in depends) == IS_STATIC
    assert not re.search("cuda|nvidia|cgal", depends)

    simulated = documented("sudo apt-get install ./").replace("sudo apt-get", "apt-get --simulate")
    assert "Inst taut " in run("sh", "-c", simulated, cwd=packages.parent)
