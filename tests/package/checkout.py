"""The checkout and the build under test, and how the tests run commands."""

import os
import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TAUT_BUILD_DIR", ROOT / "build"))


def run(*words, fails=False, **options):
    """The command's output and errors together. It must succeed, or with `fails`, fail."""
    command = [str(word) for word in words]
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False, **options
    )
    assert (done.returncode != 0) == fails, f"{' '.join(command)}\n{done.stdout}"
    return done.stdout


def cache_of(build):
    text = (build / "CMakeCache.txt").read_text()
    return dict(re.findall(r"^([\w-]+):\w+=(.*)$", text, re.MULTILINE))


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


def copy_sources(target):
    """The checkout as it is now, without its builds and history."""
    shutil.copytree(
        ROOT, target, ignore=shutil.ignore_patterns("build", "build-*", ".*_cache", ".git")
    )
    return target


def install(build, folder, *options):
    """Installs into `folder`, and returns the place to which that has then been moved."""
    run("cmake", "--install", build, "--prefix", folder / "first", *options)
    return (folder / "first").rename(folder / "moved here")


CACHE = cache_of(BUILD)
HAS_CUDA = (BUILD / "bin/example-own-kernel").exists()
HAS_LASZIP = "laszip" in run("ldd", BUILD / "bin/taut")
IS_STATIC = (BUILD / "libtaut.a").exists()
