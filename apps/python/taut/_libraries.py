"""What differs between the array libraries. Their arrays on a GPU pass through DLPack."""

import importlib
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from taut._exact import NATIVE_TYPES, WIDER_TYPES, type_name

Array: TypeAlias = Any
"""An array of the library that the call's arguments came from."""

_CUDA, _CUDA_MANAGED = 2, 13  # DLPack's numbers.


class Library:
    """A library that follows the array API standard."""

    def __init__(self, module_name: str) -> None:
        self.module_name = module_name

    @property
    def module(self) -> Any:
        return importlib.import_module(self.module_name)

    def device_of(self, array: Array) -> int | None:
        kind, number = array.__dlpack_device__()
        return int(number) if kind in (_CUDA, _CUDA_MANAGED) else None

    def has_type(self, name: str) -> bool:
        return name != "object"

    def cast(self, array: Array, name: str) -> Array:
        return self.module.astype(array, getattr(self.module, name))

    def on_host(self, array: Array) -> Any:
        """As something that NumPy reads."""
        return np.asarray(array)

    def readable(self, array: Array, contiguous: bool) -> Array:
        """With strides that the library takes."""
        return array

    def current_stream(self, device: int) -> int | None:
        """The caller's, if the library shows it."""
        return None

    def capsule(self, array: Array, stream: int) -> object:
        """Also makes `stream` wait for the work that is queued on the caller's current stream."""
        return array.__dlpack__(stream=stream)

    def adopt(self, result: Any) -> Array:
        return self.module.from_dlpack(result)


class _CuPy(Library):
    def device_of(self, array: Array) -> int | None:
        return int(array.device.id)

    def cast(self, array: Array, name: str) -> Array:
        with array.device:
            return array.astype(name)

    def on_host(self, array: Array) -> Any:
        return array.get()

    def readable(self, array: Array, contiguous: bool) -> Array:
        if array.flags.c_contiguous or (not contiguous and array.strides[0] >= 0):
            return array
        with array.device:
            return array.copy()

    def current_stream(self, device: int) -> int | None:
        with self.module.cuda.Device(device):
            return int(self.module.cuda.get_current_stream().ptr)

    def capsule(self, array: Array, stream: int) -> object:
        with array.device:
            return array.__dlpack__(stream=stream)

    def adopt(self, result: Any) -> Array:
        with self.module.cuda.Device(result.__dlpack_device__()[1]):
            return self.module.from_dlpack(result)


class _Torch(Library):
    def device_of(self, array: Array) -> int | None:
        return int(array.device.index) if array.is_cuda else None

    def cast(self, array: Array, name: str) -> Array:
        return array.detach().to(getattr(self.module, name))

    def on_host(self, array: Array) -> Any:
        return array.numpy(force=True)

    def readable(self, array: Array, contiguous: bool) -> Array:
        plain = array.detach().resolve_neg()
        return plain.contiguous() if contiguous else plain

    def current_stream(self, device: int) -> int | None:
        return int(self.module.cuda.current_stream(device).cuda_stream)

    def capsule(self, array: Array, stream: int) -> object:
        with self.module.cuda.device(array.device):
            return array.__dlpack__(stream=stream)


class _Jax(Library):
    def device_of(self, array: Array) -> int | None:
        return super().device_of(array) if len(array.devices()) == 1 else None

    def has_type(self, name: str) -> bool:
        """64-bit types must be enabled."""
        dtypes = importlib.import_module("jax.dtypes")
        return name != "object" and bool(dtypes.canonicalize_dtype(name) == name)

    def adopt(self, result: Any) -> Array:
        """Without 64-bit types, what needs them becomes NumPy's. JAX itself would narrow it."""
        if self.has_type("int64"):
            return super().adopt(result)
        jax = importlib.import_module("jax")
        switches = (
            jax if hasattr(jax, "enable_x64") else importlib.import_module("jax.experimental")
        )
        with switches.enable_x64(True):
            array = super().adopt(result)
            if array.dtype.itemsize < 8:
                return array
            if array.dtype == np.int64 and (array == (narrow := array.astype(np.int32))).all():
                return narrow
            return np.asarray(array)


_JAX = _Jax("jax.numpy")
_LIBRARIES = {"cupy": _CuPy("cupy"), "torch": _Torch("torch"), "jax": _JAX, "jaxlib": _JAX}


class Place(NamedTuple):
    """Where a caller's arrays lie, and so where results go. No framework stands for NumPy."""

    framework: Library | None = None
    device: int | None = None

    def adopt(self, result: Any) -> Array:
        return result if self.framework is None else self.framework.adopt(result)


HOST = Place()


def place_of(values: Any) -> Place:
    if isinstance(values, (np.ndarray, list, tuple)) or not hasattr(values, "__dlpack__"):
        return HOST
    for kind in type(values).__mro__:
        if library := _LIBRARIES.get(kind.__module__.partition(".")[0]):
            return Place(library, library.device_of(values))
    if not hasattr(values, "__array_namespace__"):
        return HOST
    library = Library(values.__array_namespace__().__name__)
    device = library.device_of(values)
    return HOST if device is None else Place(library, device)


def in_native_type(array: Array, library: Library) -> Array:
    name = type_name(array)
    if name in NATIVE_TYPES:
        return array
    if name not in WIDER_TYPES:
        raise TypeError(f"on a GPU, numbers must be floats or fit int64, and these are {name}")
    if not library.has_type(WIDER_TYPES[name]):
        raise TypeError(f"on a GPU, {name} needs {WIDER_TYPES[name]}, which is not enabled")
    return library.cast(array, WIDER_TYPES[name])
