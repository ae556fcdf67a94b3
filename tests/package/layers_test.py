"""The check on the layers passes the project, and fails on each kind of fault."""

import sys

import pytest
from checkout import ROOT, run

CHECK = (sys.executable, ROOT / ".ci/layers.py")


def test_the_project_keeps_its_layers():
    assert not run(*CHECK, ROOT)


@pytest.mark.parametrize(
    ("source", "include", "complaint"),
    [
        ("core/a.hpp", "<taut/sort/sort.hpp>", "core may not include"),
        ("sort/a.hpp", "<taut/arith/ring.hpp>", "sort may not include"),
        ("geometry/hull2/a.cu", "<taut/geometry/measure.hpp>", "hull2 may not include"),
        ("apps/io/read/a.cpp", '"cli/commands.hpp"', "read may not include"),
        ("apps/python/a.cpp", '"cli/commands.hpp"', "python may not include"),
        ("apps/cli/a.cpp", '"support/subject.hpp"', "cli may not include"),
        ("apps/cli/a.cpp", "<taut/core/detail/bits.hpp>", "private to the library"),
        ("geometry/new/a.cpp", "<vector>", "in no layer"),
    ],
)
def test_a_fault_is_named(tmp_path, source, include, complaint):
    (tmp_path / source).parent.mkdir(parents=True)
    (tmp_path / source).write_text(f"#include {include}\n")
    assert complaint in run(*CHECK, tmp_path, fails=True)
