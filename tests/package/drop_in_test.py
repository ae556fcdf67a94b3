"""An installed taut without CMake: through pkg-config, and in kernels compiled at run time."""

import ctypes
import os
import re
import runpy
import shlex
import sys
from pathlib import Path

import pytest
from checkout import CACHE, HAS_CUDA, ROOT, run

EXAMPLES = ROOT / "apps/examples"
CUPY_EXAMPLE = runpy.run_path(str(EXAMPLES / "cupy_kernel.py"))
needs_cuda = pytest.mark.skipif(not HAS_CUDA, reason="this build has no CUDA")

# It declares what it imports, as a mesher does.
IMPORTER = """
#include <stdio.h>
void exactinit(SETTINGS);
double orient2dexact(double*, double*, double*), orient3d(double*, double*, double*, double*);
double orient4d(double*, double*, double*, double*, double*,
                double, double, double, double, double);
int main(void) {
  double a[] = {0, 0, 0}, b[] = {1, 0, 0}, c[] = {0, 2, 0}, d[] = {0, 0, -3};
  exactinit(VALUES);
  printf("%g %g %g", orient2dexact(a, b, c), orient3d(a, b, c, d),
         orient4d(a, b, c, d, a, 0, 0, 0, 0, -2));
}
"""

EVERY_KIND = """
#include <taut/geometry/single.hpp>
using namespace taut::single;
__global__ void every_kind(const float3* p, const double2* q, const longlong2* whole, int* out) {
  out[0] = int(compare_distances(p[0], p[1], p[2], p[3]));
  out[1] = int(orient2d.perturbed(whole[0], whole[1], whole[2], 0, 1, 2));
  out[2] = int(intersect_segments(whole[0], whole[1], q[2], {1, 2.5}));
  out[3] = int(power_test(q[0], q[1], q[2], q[3], 1, 2.f, 3., 4LL));
  out[4] = int(dot_sign.filter(q[0], whole[1], q[2], q[3]));
}
"""

LARGEST = """
#include <taut/geometry/single.hpp>
__global__ void largest(const double3* p, taut::sign* out) {
  p += 5 * threadIdx.x;
  out[threadIdx.x] = taut::single::insphere(p[0], p[1], p[2], p[3], p[4]);
}
"""


def output_of(prefix, folder, package, compiler, *words, **options):
    (found,) = prefix.rglob("pkgconfig")
    paths = {"PKG_CONFIG_PATH": str(found), "LD_LIBRARY_PATH": str(found.parent)}
    environment = {**os.environ, **paths}
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", package, env=environment))
    program = folder / "program"
    assert not run(CACHE[f"CMAKE_{compiler}_COMPILER"], *words, *flags, "-o", program, **options)
    return run(program, env=environment)


@pytest.mark.parametrize(
    ("example", "ending"), [("shewchuk.c", "\nleft\n"), ("meshes.c", "area 12, 4 triangles\n")]
)
def test_a_c_program_links_with_pkg_config_alone(prefix, tmp_path, example, ending):
    assert output_of(prefix, tmp_path, "taut", "C", EXAMPLES / example).endswith(ending)


@pytest.mark.parametrize(
    ("compiler", "words"),
    [
        ("C", ["-xc", "-DSETTINGS=void", "-DVALUES="]),
        ("CXX", ["-xc++", "-DSETTINGS=", "-DVALUES="]),
        ("CXX", ["-xc++", "-DSETTINGS=int,int,int,double,double,double", "-DVALUES=0,0,0,1,1,1"]),
    ],
)
def test_a_program_that_declares_the_predicates_needs_no_edit(prefix, tmp_path, compiler, words):
    output = output_of(prefix, tmp_path, "taut-shewchuk", compiler, *words, "-", input=IMPORTER)
    assert output == "2 6 12"


def nvrtc_log(source, *options, fails=False):
    os.environ["CUDA_CACHE_DISABLE"] = "1"  # A cached kernel has no log.
    nvrtc = ctypes.CDLL(CACHE["CUDA_nvrtc_LIBRARY"])
    program, size = ctypes.c_void_p(), ctypes.c_size_t()
    nvrtc.nvrtcCreateProgram(ctypes.byref(program), source.encode(), b"kernel.cu", 0, None, None)
    words = (ctypes.c_char_p * len(options))(*map(str.encode, options))
    status = nvrtc.nvrtcCompileProgram(program, len(words), words)
    nvrtc.nvrtcGetProgramLogSize(program, ctypes.byref(size))
    log = ctypes.create_string_buffer(size.value)
    nvrtc.nvrtcGetProgramLog(program, log)
    nvrtc.nvrtcDestroyProgram(ctypes.byref(program))
    assert (status != 0) == fails, log.value.decode()
    return log.value.decode()


@needs_cuda
@pytest.mark.parametrize("source", [CUPY_EXAMPLE["SOURCE"], EVERY_KIND], ids=["example", "kinds"])
def test_nvrtc_compiles_single_calls_with_no_other_header(prefix, source):
    assert not nvrtc_log(source, *CUPY_EXAMPLE["OPTIONS"], f"-I{prefix}/include")


@needs_cuda
def test_nvrtc_names_the_options_that_it_lacks(prefix):
    log = nvrtc_log(LARGEST, f"-I{prefix}/include", fails=True)
    assert " ".join(CUPY_EXAMPLE["OPTIONS"]) in log.splitlines()[0]


@needs_cuda
def test_insphere_fits_the_stack_that_cuda_sets_aside_anyway(prefix):
    options = (*CUPY_EXAMPLE["OPTIONS"], f"-I{prefix}/include", "-arch=sm_90", "-Xptxas=-v")
    log = nvrtc_log(LARGEST, *options)
    assert 0 < sum(map(int, re.findall(r"(\d+) bytes stack frame", log))) <= 1024


def test_a_cupy_kernel_gets_exact_signs(prefix, tmp_path):
    pytest.importorskip("cupy")
    if "gpu 0:" not in run(prefix / "bin/taut", "info"):
        pytest.skip("there is no GPU")
    (tmp_path / "include").symlink_to(prefix / "include")
    script = Path(CUPY_EXAMPLE["__file__"])
    assert run(sys.executable, script, tmp_path / "include").endswith("[0, -1, 1]\n")
