"""An exception for each cel_status."""

from ._native import lib


class Error(Exception):
    """Any failure of celfuse. Its text is one line that names the cause."""


class ArgumentError(Error, ValueError):
    """A value, or a description of a frame, makes no sense."""


class StyleError(Error, ValueError):
    """A style, a parameter or a stage's declaration is wrong."""


class ScheduleError(Error, ValueError):
    """A schedule cannot be read, or is illegal here."""


class MissingPlaneError(ArgumentError):
    """The style cannot do without a plane that the frame lacks."""


class MissingCameraError(ArgumentError):
    """The style or the depth encoding needs more of the camera."""


class LimitError(Error):
    """A limit of the library or of the device is passed."""


class FileError(Error, OSError):
    """A file cannot be read or written."""


class NoDeviceError(Error):
    """No device, or not the one that was asked for, can run the kernels."""


class CompileError(Error):
    """A stage does not compile. The text gives its file and line."""


class OpenCLError(Error):
    """The OpenCL driver failed."""


class GLError(Error):
    """OpenGL failed, or its context is not current."""


class OutOfMemoryError(Error, MemoryError):
    """The host or the device has no more memory."""


BY_STATUS: dict[int, type[Error]] = {
    lib.CEL_ERROR_ARGUMENT: ArgumentError,
    lib.CEL_ERROR_STYLE: StyleError,
    lib.CEL_ERROR_SCHEDULE: ScheduleError,
    lib.CEL_ERROR_MISSING_PLANE: MissingPlaneError,
    lib.CEL_ERROR_MISSING_CAMERA: MissingCameraError,
    lib.CEL_ERROR_LIMIT: LimitError,
    lib.CEL_ERROR_FILE: FileError,
    lib.CEL_ERROR_NO_DEVICE: NoDeviceError,
    lib.CEL_ERROR_COMPILE: CompileError,
    lib.CEL_ERROR_OPENCL: OpenCLError,
    lib.CEL_ERROR_GL: GLError,
    lib.CEL_ERROR_MEMORY: OutOfMemoryError,
}

for _kind in (Error, *BY_STATUS.values()):
    _kind.__module__ = "celfuse"  # as tracebacks name it
