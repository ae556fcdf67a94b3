"""The checks that apps/bench/cliffs.py makes."""

import os
import runpy
from pathlib import Path

import numpy as np
import pytest
from program import PROGRAM

CHECKED = runpy.run_path(str(Path(__file__).parents[2] / "apps/bench/checked_calls.py"))


@pytest.mark.parametrize("name", CHECKED["CALLS"])
def test_a_check_takes_its_own_result_and_no_other(name, monkeypatch):
    monkeypatch.setenv("PATH", str(PROGRAM.parent), prepend=os.pathsep)
    chosen = CHECKED["CALLS"][name]
    for space in chosen.spaces:
        own, others = np.random.default_rng(2).standard_normal((2, 200, space))
        call, is_right = chosen.prepare(CHECKED["Case"](own, np.asarray))
        other_call, _ = chosen.prepare(CHECKED["Case"](others / 2, np.asarray))
        assert is_right(call())
        assert not is_right(other_call())
