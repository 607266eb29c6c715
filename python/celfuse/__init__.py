"""Cel shading of G-buffers with fused OpenCL kernels.

picture = celfuse.stylize(color=color, depth=depth, style="toon")
"""

from ._c import string as _string
from ._camera import Camera
from ._context import Context, Device, GLContext, devices
from ._errors import (
    ArgumentError,
    CompileError,
    Error,
    FileError,
    GLError,
    LimitError,
    MissingCameraError,
    MissingPlaneError,
    NoDeviceError,
    OpenCLError,
    OutOfMemoryError,
    ScheduleError,
    StyleError,
)
from ._frame import Frame
from ._lab import Kernel, KernelTime, Plan, Timings
from ._native import lib as _lib
from ._pipeline import Pipeline
from ._planes import Attachment, Plane, Texture
from ._style import NamedInput, Parameter, Style, styles
from ._stylize import release, stylize

__version__ = _string(_lib.CEL_VERSION)

__all__ = [
    "ArgumentError",
    "Attachment",
    "Camera",
    "CompileError",
    "Context",
    "Device",
    "Error",
    "FileError",
    "Frame",
    "GLContext",
    "GLError",
    "Kernel",
    "KernelTime",
    "LimitError",
    "MissingCameraError",
    "MissingPlaneError",
    "NamedInput",
    "NoDeviceError",
    "OpenCLError",
    "OutOfMemoryError",
    "Parameter",
    "Pipeline",
    "Plan",
    "Plane",
    "ScheduleError",
    "Style",
    "StyleError",
    "Texture",
    "Timings",
    "devices",
    "release",
    "styles",
    "stylize",
]
