"""What configuring taut does: as a subproject, with packages missing, and for a release."""

import json
import os
import re

import pytest
from checkout import CACHE, HAS_CUDA, ROOT, cache_of, copy_sources, run
from consumer import Consumer
from snippets import snippets

SHOW_STATE = 'message(STATUS "CUDACXX is [$ENV{CUDACXX}]")\n'


def test_a_subdirectory_builds_only_the_library_and_leaves_its_parent_alone(tmp_path):
    (block,) = {snippet.text for snippet in snippets("cmake", "add_subdirectory")}
    parent = Consumer(tmp_path, f"if(WITH_TAUT)\n{block}endif()\n{SHOW_STATE}")
    (parent.source / "taut").symlink_to(ROOT)
    parent.configure()
    before = cache_of(parent.build)
    output = parent.configure("-DWITH_TAUT=ON", f"-DTAUT_CUDA={HAS_CUDA}")
    after = cache_of(parent.build)

    # New entries are ours, or those that CMake makes for any project that finds or enables a thing.
    changed = {name for name in before if before[name] != after.get(name)}
    assert changed == {"CMAKE_NUMBER_OF_MAKEFILES"}
    usual = r"(?i)taut_|tbb_|hwy_|.*cuda|find_package_message|cmake_have_|threads_|with_taut"
    assert not [name for name in after.keys() - before if not re.match(usual, name)]
    assert f"CUDACXX is [{os.environ.get('CUDACXX', '')}]" in output

    for source in parent.commands():
        assert re.search(
            r"consumer/(hull.cpp|taut/(core|arith|sort|geometry)/)|/taut/(calls|CMakeFiles/taut.dir)/",
            source,
        )
    parent.assert_gets_only_headers(parent.build / "taut/include")
    parent.make("CMakeFiles/app.dir/hull.cpp.o")
    run("cmake", "--install", parent.build, "--prefix", tmp_path / "prefix")
    assert not (tmp_path / "prefix").exists()

    if HAS_CUDA:
        # taut's choice of GPUs reaches its own code, and the parent keeps nvcc's default.
        words = parent.commands()[str(parent.source / "taut/sort/sort_device.cu")]
        assert f"sm_{after['TAUT_CUDA_ARCHITECTURES'].split(';')[0]}" in " ".join(words)
        plain = run(CACHE["CMAKE_CUDA_COMPILER"], "--dryrun", "-c", "nothing.cu")
        assert f"compute_{after['CMAKE_CUDA_ARCHITECTURES']}" in plain


def test_one_message_names_all_that_is_missing(tmp_path):
    names = ["TBB", "hwy", "fmt", "simdjson", "CLI11", "Qhull", "Catch2", "glm"]
    hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in names]
    hidden += ["-DTAUT_CGAL_INCLUDE_DIR=", "-DTAUT_GEOS_LIBRARY="]
    output = run("cmake", "-S", ROOT, "-B", tmp_path, "-DTAUT_CUDA=OFF", *hidden, fails=True)
    assert output.count("CMake Error") == 1
    libraries = ["tbb", "hwy", "fmt", "simdjson", "cli11", "qhull", "glm", "cgal", "geos"]
    wanted = ["catch2", *(f"lib{name}-dev" for name in libraries)]
    assert sorted(re.search("apt-get install (.*)", output)[1].split()) == sorted(wanted)


@pytest.mark.skipif(not HAS_CUDA, reason="this build has no CUDA")
def test_a_release_has_machine_code_for_the_common_gpus_and_one_ptx(tmp_path):
    sources = copy_sources(tmp_path / "taut")
    nvcc = CACHE["CMAKE_CUDA_COMPILER"]
    run("cmake", "--preset", "dist", f"-DCMAKE_CUDA_COMPILER={nvcc}", cwd=sources)
    assert "bin/taut" in run(
        "cmake", "--build", "--preset", "dist", "--", "-t", "commands", cwd=sources
    )

    listed = json.loads((sources / "build-dist/compile_commands.json").read_text())
    command = next(entry["command"] for entry in listed if entry["file"].endswith(".cu"))
    supported = run(nvcc, "--list-gpu-code").split()
    wanted = [n for n in ("75", "80", "86", "90", "100", "120") if f"sm_{n}" in supported]
    assert re.findall(r"sm_(\d+)", command) == wanted
    assert re.findall(r"\[compute_(\d+)", command) == wanted[-1:]


@pytest.mark.parametrize(
    ("gpus", "draft", "wanted"),
    [
        ("", "OFF", "90;75-virtual"),
        ("", "ON", "90"),
        ("8.6 9.0 8.6", "OFF", "86;90"),
        ("12.0", "OFF", "100-virtual"),
        ("6.1 8.9", "OFF", "86-virtual"),
        ("6.1", "OFF", "90;75-virtual"),
    ],
)
def test_each_gpu_gets_code_that_this_nvcc_can_make(tmp_path, gpus, draft, wanted):
    for name, output in [("nvidia-smi", gpus), ("nvcc", "sm_75 sm_100 sm_86 sm_90")]:
        (tmp_path / name).write_text(f"#!/bin/sh\necho {output}\n")
        (tmp_path / name).chmod(0o755)
    (tmp_path / "choose.cmake").write_text(
        "cmake_minimum_required(VERSION 3.25)\n"
        f'include("{ROOT}/cmake/cuda_architectures.cmake")\n'
        'taut_own_architectures(chosen)\nmessage(STATUS "[${chosen}]")\n'
    )
    options = ["-DCMAKE_CUDA_COMPILER=nvcc", f"-DTAUT_DRAFT_KERNELS={draft}"]
    environment = {**os.environ, "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    assert f"[{wanted}]" in run("cmake", *options, "-P", tmp_path / "choose.cmake", env=environment)
