"""Projects that find an installed taut, among them one of all the docs' C++."""

import re
import shutil
from pathlib import Path

import pytest
from checkout import CACHE, HAS_CUDA, IS_STATIC, cache_of, run
from consumer import HULL_OUTPUT, Consumer
from snippets import as_member_function, snippets

FIND = snippets("cmake", "find_package(taut")
needs_cuda = pytest.mark.skipif(not HAS_CUDA, reason="this build has no CUDA")
needs_static = pytest.mark.skipif(not IS_STATIC, reason="this build is shared")


@pytest.mark.parametrize("block", sorted({snippet.text for snippet in FIND}))
def test_plain_cpp_and_c_need_no_cuda_toolkit(prefix, tmp_path, block):
    in_c = "add_executable(in_c shewchuk.c)\ntarget_link_libraries(in_c PRIVATE taut::taut)\n"
    consumer = Consumer(tmp_path, block + in_c, "C CXX")
    consumer.configure(f"-DCMAKE_PREFIX_PATH={prefix}")
    commands = consumer.make()

    assert consumer.output().startswith(HULL_OUTPUT)
    assert re.search("the GPU agrees|no GPU", consumer.output())
    assert ("has no CUDA support" in consumer.output()) != HAS_CUDA
    assert consumer.output("in_c").endswith("\nleft\n")
    consumer.assert_gets_only_headers(prefix / "include")
    assert not [name for name in cache_of(consumer.build) if "CUDA" in name]
    assert not re.search("-L|-lcuda|fmt|simdjson|laszip", commands)
    assert all(prefix.name in path for path in re.findall(r"[^\"]*libcudart", commands))


def test_the_cpp_in_the_docs_compiles_and_links(prefix, tmp_path):
    consumer = Consumer(
        tmp_path,
        FIND[0].text
        + "set_property(TARGET app PROPERTY SOURCES docs.cpp)\n"
        + f"target_include_directories(app SYSTEM PRIVATE {CACHE['TAUT_CGAL_INCLUDE_DIR']})\n"
        + "target_link_libraries(app PRIVATE mpfr gmp)\n",
    )
    shutil.copy(Path(__file__).with_name("contexts.hpp"), consumer.source)
    functions = [as_member_function(s) for s in snippets("cpp") if "__global__" not in s.text]
    (consumer.source / "docs.cpp").write_text(
        "\n".join(['#include "contexts.hpp"', *functions, "int main() {}\n"])
    )
    consumer.configure(f"-DCMAKE_PREFIX_PATH={prefix}")
    assert "warning" not in consumer.make()


@needs_cuda
def test_a_kernel_uses_predicates_and_the_numbers_in_the_docs(prefix, tmp_path):
    sources = "set_property(TARGET app PROPERTY SOURCES kernels.cu)\n"
    consumer = Consumer(tmp_path, FIND[0].text + sources, "CXX CUDA")
    kernels = [snippet.text for snippet in snippets("cpp", "__global__")]
    (consumer.source / "kernels.cu").write_text("\n".join(['#include "own_kernel.cu"', *kernels]))
    consumer.configure(
        f"-DCMAKE_PREFIX_PATH={prefix}",
        f"-DCMAKE_CUDA_COMPILER={CACHE['CMAKE_CUDA_COMPILER']}",
        "-DCMAKE_CUDA_ARCHITECTURES=75-virtual",
    )
    commands = consumer.make()

    assert "warning" not in commands
    assert "taut/libcudart_static.a" not in commands, "the project's own runtime is as late"
    has_gpu = "gpu 0:" in run(prefix / "bin/taut", "info")
    output = run(consumer.build / "app", fails=not has_gpu)
    assert output.startswith("inside outside outside" if has_gpu else "no GPU")


@needs_cuda
@needs_static
def test_a_project_with_another_toolkit_gets_the_later_runtime_or_a_refusal(prefix, tmp_path):
    other = shutil.copytree(prefix, tmp_path / "other")
    (config,) = other.rglob("tautConfig.cmake")
    text = config.read_text()
    major = int(re.search(r'_taut_choose_runtime\("(\d+)', text)[1])
    consumer = Consumer(tmp_path, "find_package(CUDAToolkit REQUIRED)\n" + FIND[0].text)

    def configure_as_if_built_with(version, fails):
        config.write_text(re.sub(r'(?<=_taut_choose_runtime\(")[\d.]+', version, text))
        return consumer.configure(f"-DCMAKE_PREFIX_PATH={other}", fails=fails)

    configure_as_if_built_with(f"{major}.99", fails=False)
    assert "taut/libcudart_static.a" in consumer.make("-n")
    assert "BUILD_SHARED_LIBS" in configure_as_if_built_with(f"{major + 1}.0", fails=True)


@needs_static
def test_one_message_names_all_that_is_missing(prefix, tmp_path):
    hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("TBB", "hwy")]
    consumer = Consumer(tmp_path, FIND[0].text)
    message = consumer.configure(f"-DCMAKE_PREFIX_PATH={prefix}", *hidden, fails=True)
    assert "apt-get install libtbb-dev libhwy-dev\n" in message


@pytest.mark.parametrize(
    ("wanted", "complaint"),
    [("99", "compatible"), ("COMPONENTS nothing", "set taut_FOUND to FALSE")],
)
def test_what_the_package_is_not_is_refused(prefix, tmp_path, wanted, complaint):
    consumer = Consumer(tmp_path, f"find_package(taut {wanted} REQUIRED)\n")
    message = consumer.configure(f"-DCMAKE_PREFIX_PATH={prefix}", fails=True)
    assert complaint in " ".join(message.split())
