"""Where calls run. Idle executors are kept, since they hold scratch memory that calls reuse."""

import contextlib
import contextvars
import functools
import operator
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from taut import _native
from taut._errors import DeviceError, InvalidInput, OutOfMemory
from taut._libraries import HOST, Place

Backend: TypeAlias = Literal["auto", "cpu", "gpu"]
NO_DEVICE = -1
_PER_THREAD_STREAM = 2  # CUDA's name for each thread's own default stream.


class Settings(NamedTuple):
    backend: Backend = "auto"
    threads: int = 0


_DEFAULTS = Settings()
settings = contextvars.ContextVar("taut", default=_DEFAULTS)
_idle: dict[tuple[int, int, str, int | None], list[_native.Executor]] = {}
"""By device, threads, library and stream. A result's memory is used again only by calls that are
ordered after its library's work on that stream."""

_MOST_STREAMS = 16
"""Each of the callers' streams keeps scratch memory, so the earliest give theirs up for more."""


@dataclass(frozen=True, kw_only=True)
class Device:
    """A GPU. A compute capability of 90 stands for 9.0."""

    name: str
    compute_capability: int
    memory_bytes: int


def devices() -> list[Device]:
    """The GPUs, by CUDA's numbering; none without a driver, or in a build without CUDA."""
    try:
        return [
            Device(name=name, compute_capability=capability, memory_bytes=size)
            for name, capability, size in _native.devices()
        ]
    except DeviceError:
        return []


@contextlib.contextmanager
def config(*, backend: Backend | None = None, threads: int | None = None) -> Iterator[None]:
    """Sets where this thread's calls run, within a `with` block. No setting changes a result.

    `backend` is "auto", which computes where the arrays lie; "gpu", which also takes arrays on the
    host to the current GPU; or "cpu". `threads` is the most that a call uses, 0 for every core.
    """
    chosen = settings.get()
    if backend is not None:
        require_backend(backend)
        chosen = chosen._replace(backend=backend)
    if threads is not None:
        if not 0 <= operator.index(threads) < 2**31:
            raise InvalidInput(f"threads is a count, or 0 for every core, not {threads}")
        chosen = chosen._replace(threads=operator.index(threads))
    token = settings.set(chosen)
    try:
        yield
    finally:
        settings.reset(token)


def release_memory() -> None:
    """Returns the scratch memory that earlier calls have kept, on the host and the GPUs."""
    for executors in list(_idle.values()):
        _release(executors)


def _release(executors: list[_native.Executor]) -> None:
    with contextlib.suppress(IndexError):
        while True:
            executors.pop().release()


def require_backend(backend: str) -> None:
    if backend not in ("auto", "cpu", "gpu"):
        raise InvalidInput(f'the backend is "auto", "cpu" or "gpu", not {backend!r}')


class Lease:
    """An executor for one call: on its arrays' device and stream, or by `backend` or `config`."""

    __slots__ = ("_executor", "_idle")

    def __init__(self, place: Place, backend: Backend | None = None) -> None:
        chosen, threads = settings.get()
        backend = backend or chosen
        library, device = place
        name, stream = "", None
        if device is None:
            device = _native.current_device() if backend == "gpu" else NO_DEVICE
        elif backend == "cpu":
            raise InvalidInput(f'the backend is "cpu", but an array lies on GPU {device}')
        elif library is not None:
            name, stream = library.module_name, library.current_stream(device)
            name += str(threading.get_ident()) if stream == _PER_THREAD_STREAM else ""
        self._idle = _idle.setdefault((device, threads, name, stream), [])
        try:
            self._executor = self._idle.pop()
        except IndexError:
            for key in [own for own in list(_idle) if own[3] is not None][:-_MOST_STREAMS]:
                _release(_idle.pop(key, []))
            self._executor = _native.Executor(device, threads, stream)

    def __enter__(self) -> _native.Executor:
        return self._executor

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._idle.append(self._executor)
        if kind is OutOfMemory:
            release_memory()


def worker_backend(backend: Backend) -> Backend:
    """On a worker, "auto" takes its GPU if it has one."""
    return "gpu" if backend == "auto" and _has_gpu() else backend


@functools.cache
def _has_gpu() -> bool:
    """Whether it is there, and this build has code for it."""
    try:
        with Lease(HOST, "gpu"):
            pass
    except (DeviceError, OutOfMemory):
        return False
    return True
