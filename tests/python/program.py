"""The program that the wheel installs, and what tests need of its optional libraries."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = Path(sys.executable).with_name("taut")
REAL = Path(os.environ.get("TAUT_SHARED_DIR", "no folder")) / "real"
needs_real = pytest.mark.skipif(not REAL.is_dir(), reason="the shared files are not here")


def run(*arguments, status=0):
    """Standard output; for a status of 2, standard error."""
    done = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, check=False)
    assert done.returncode == status, done.stderr.decode()
    return (done.stderr if status == 2 else done.stdout).decode()


def json_of(*arguments):
    return json.loads(run(*arguments, "--format", "json"))


needs_modules = pytest.mark.skipif(
    "not installed" in run("info"), reason="PROJ, GDAL or Arrow is not installed"
)
