"""The array libraries that each test of `library` runs with. Those on a GPU are marked `gpu`."""

import os
from dataclasses import dataclass
from typing import Any

import numpy as np
import pytest

import taut

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")


@dataclass
class Library:
    name: str
    array: Any  # From NumPy's.
    numpy: Any  # To NumPy's. Fails unless the argument is the library's, on its device.


def numpy_library(name):
    def checked(array):
        assert isinstance(array, np.ndarray)
        return array

    return Library(name, np.asarray, checked)


def cupy_library(name):
    cupy = pytest.importorskip("cupy")

    def checked(array):
        assert isinstance(array, cupy.ndarray)
        return array.get()

    return Library(name, cupy.asarray, checked)


def torch_library(name):
    torch = pytest.importorskip("torch")
    device = "cuda" if name.endswith("gpu") else "cpu"

    def checked(array):
        assert array.device.type == device
        return array.numpy(force=True)

    return Library(name, lambda a: torch.tensor(np.array(a, order="C"), device=device), checked)


def jax_library(name):
    jax = pytest.importorskip("jax")
    jax.config.update("jax_enable_x64", True)
    device = jax.devices(name[-3:])[0]

    def checked(array):
        assert array.devices() == {device}
        return np.asarray(array)

    return Library(name, lambda a: jax.device_put(np.asarray(a), device), checked)


MAKERS = {"numpy": numpy_library, "cupy": cupy_library, "torch": torch_library, "jax": jax_library}
ON_HOST = ["numpy", "torch-cpu", "jax-cpu"]
ON_GPU = ["numpy-gpu", "cupy-gpu", "torch-gpu", "jax-gpu"]


@pytest.fixture(params=ON_HOST + [pytest.param(name, marks=pytest.mark.gpu) for name in ON_GPU])
def library(request):
    with taut.config(backend="gpu" if request.param == "numpy-gpu" else "auto"):
        yield MAKERS[request.param.partition("-")[0]](request.param)


@pytest.fixture
def rng():
    return np.random.default_rng(20261225)


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu") and not taut.devices():
        pytest.skip("no GPU")
