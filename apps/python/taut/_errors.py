"""The exceptions. The compiled half raises them by these names."""


class Error(Exception):
    """The base of taut's exceptions."""


class InvalidInput(Error, ValueError):
    """The arguments break the call's contract: a NaN, say, or lengths that differ."""

    index: int | None
    """The first offending row, where the fault lies in one."""

    def __init__(self, message: str, index: int | None = None) -> None:
        super().__init__(message)
        self.index = index


class FileError(Error, ValueError):
    """A file's content cannot be read. The message names the file and the place."""


class QhullError(Error, RuntimeError):
    """What the stand-ins for SciPy's classes raise where it does, and taut has no answer either."""


class OutOfMemory(Error, MemoryError):
    """Host or device memory ran out. The input is intact, and later calls work."""


class DeviceError(Error, RuntimeError):
    """There is no usable GPU, or CUDA reported a failure."""
