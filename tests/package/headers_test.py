"""Each public header compiles alone, from the installed files and under a user's warnings."""

import pytest
from checkout import CACHE, ROOT, run

HEADERS = sorted(
    str(path.relative_to(ROOT))
    for module in ("core", "arith", "sort", "geometry")
    for path in (ROOT / module).rglob("*.h*")
    if "detail" not in path.relative_to(ROOT).parts
)
FLAGS = ["-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]


@pytest.mark.parametrize("header", ["geometry/predicates.hpp", "geometry/convex_hull.hpp"])
def test_an_older_standard_gets_one_error_that_names_the_need(prefix, header):
    words = [CACHE["CMAKE_CXX_COMPILER"], "-xc++", "-std=c++17", *FLAGS, f"-I{prefix}/include", "-"]
    output = run(*words, input=f"#include <taut/{header}>\n", fails=True)
    (error,) = [line for line in output.splitlines() if "error:" in line]
    assert "taut needs C++20" in error


def test_the_headers_were_found():
    assert {"core/cpu.hpp", "geometry/kit/verify.hpp", "geometry/shewchuk.h"} <= set(HEADERS)


@pytest.mark.parametrize("header", HEADERS)
def test_a_header_compiles_alone(prefix, header):
    language = ["-xc", "-std=c99"] if header.endswith(".h") else ["-xc++", "-std=c++20"]
    compiler = CACHE["CMAKE_C_COMPILER" if header.endswith(".h") else "CMAKE_CXX_COMPILER"]
    others = [f"-idirafter{CACHE[f'TAUT_{name}_INCLUDE_DIR']}" for name in ("CGAL", "BOOST")]
    source = f"#include <taut/{header}>\n"
    assert not run(compiler, *language, *FLAGS, f"-I{prefix}/include", *others, "-", input=source)
