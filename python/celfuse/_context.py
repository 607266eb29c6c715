"""Devices, and the contexts that pipelines run in."""

import ctypes
import dataclasses
import logging
import math
import os
from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np
from numpy.typing import DTypeLike

from ._arrays import Array
from ._c import CData, Path, c_string, call, enum_name, enum_value, record, string
from ._errors import ArgumentError, GLError
from ._handle import Handle, enter_driver
from ._native import ffi, lib

_logger = logging.getLogger("celfuse")


@ffi.def_extern()  # type: ignore[untyped-decorator]
def forward_log(_user: CData, message: CData) -> None:
    _logger.warning("%s", string(message))


@dataclasses.dataclass(frozen=True)
class Device:
    name: str
    platform: str
    driver: str
    type: Literal["cpu", "gpu", "other"]
    compute_units: int
    global_memory: int
    max_allocation: int
    gl_sharing: bool
    is_default: bool


def devices() -> list[Device]:
    """The OpenCL devices, in the order of their indices. None is an error."""
    enter_driver()
    count = ffi.new("int *")
    call(lib.cel_list_devices, ffi.NULL, 0, count)
    infos = ffi.new("cel_device_info[]", count[0])
    call(lib.cel_list_devices, infos, len(infos), count)
    return [record(Device, infos + index) for index in range(len(infos))]


class Context:
    """One device. It runs one call at a time, and is freed with the last of its pipelines.

    `device` is an index, "cpu", "gpu" or part of a name; by default the best GPU, else the CPU.
    `cache_dir` keeps compiled programs; "" is nowhere. Frames that need more than `memory_limit`
    bytes of the device run in strips. `profile` times each kernel.
    """

    def __init__(
        self,
        device: int | str | None = None,
        *,
        cache_dir: Path | None = None,
        memory_limit: int = 0,
        profile: bool = False,
    ) -> None:
        enter_driver()
        self._handle = Handle("cel_context", lib.cel_context_destroy)
        self._create(
            {
                "device": c_string(None if device is None else str(device)),
                "cache_dir": c_string(cache_dir),
                "memory_limit": memory_limit,
                "profile": bool(profile),
                "log": lib.forward_log,
            }
        )

    def _create(self, desc: dict[str, object]) -> None:
        call(lib.cel_context_create, ffi.new("cel_context_desc *", desc), self._handle.slot)

    @property
    def device(self) -> Device:
        with self._handle as context:
            return record(Device, lib.cel_context_device(context))

    def pinned(self, shape: Sequence[int], dtype: DTypeLike) -> Array:
        """As numpy.empty, in memory that a GPU copies at the speed of its bus. Keep it."""
        size = math.prod(map(int, shape)) * np.dtype(dtype).itemsize
        if min(shape, default=1) < 1 or np.dtype(dtype).hasobject:
            raise ArgumentError(f"pinned memory cannot be {np.dtype(dtype)} of shape {shape}")
        memory = Handle("cel_pinned", lib.cel_pinned_destroy, self._handle)
        with self._handle as context:
            call(lib.cel_pinned_create, context, size, memory.slot)
        data = ffi.gc(lib.cel_pinned_data(memory.slot[0]), lambda _: memory.close())
        return np.frombuffer(ffi.buffer(data, size), dtype).reshape(shape)


def _current_loader() -> Callable[[str], int | None]:
    for name, prefix in (("libEGL.so.1", "egl"), ("libGLX.so.0", "glX"), ("libGL.so.1", "glX")):
        try:
            library = ctypes.CDLL(name, os.RTLD_NOLOAD)
        except OSError:  # the program does not use it
            continue
        current, find = library[prefix + "GetCurrentContext"], library[prefix + "GetProcAddress"]
        current.restype = find.restype = ctypes.c_void_p
        if current():
            return lambda function: find(function.encode())
    raise GLError("no OpenGL context is current on this thread")


class GLContext(Context):
    """A context whose pipelines also take the planes of the OpenGL context that is current now.

    `path` insists on one way to reach them. `loader` gives the address of a function of GL by its
    name; it is needed only where the context is neither EGL's nor GLX's.
    """

    def __init__(
        self,
        device: int | str | None = None,
        *,
        path: Literal["auto", "share", "copy", "compute"] = "auto",
        loader: Callable[[str], int | None] | None = None,
        keep_shared: bool = False,
        cache_dir: Path | None = None,
        memory_limit: int = 0,
        profile: bool = False,
    ) -> None:
        find = loader or _current_loader()
        self._desc = {
            "loader": ffi.callback(
                "cel_gl_loader", lambda name: ffi.cast("cel_gl_function", find(string(name)) or 0)
            ),
            "path": enum_value("cel_gl_path", path),
            "keep_shared": bool(keep_shared),
        }
        super().__init__(device, cache_dir=cache_dir, memory_limit=memory_limit, profile=profile)

    def _create(self, desc: dict[str, object]) -> None:
        gl_desc = ffi.new("cel_gl_desc *", self._desc | {"context": desc})
        call(lib.cel_gl_context_create, gl_desc, self._handle.slot)

    @property
    def path(self) -> str:
        """How GL's planes reach the kernels: "share", "copy" or "compute"."""
        with self._handle as context:
            return enum_name("cel_gl_path", lib.cel_gl_context_path(context))

    @property
    def reason(self) -> str:
        """Why that path runs."""
        with self._handle as context:
            return string(lib.cel_gl_context_reason(context))

    def forget(self) -> None:
        """With `keep_shared`, call this before you delete, resize or redefine a texture."""
        with self._handle as context:
            lib.cel_gl_forget(context)
