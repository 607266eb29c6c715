"""NumPy arrays as planes: what their types mean, and how their strides are described in place."""

import enum
import functools
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._c import CData, enum_value
from ._errors import ArgumentError
from ._native import ffi, lib

Array: TypeAlias = NDArray[Any]


class Role(enum.Enum):
    """What a plane holds, which decides what an array of integers means."""

    COLOR = enum.auto()
    WHOLE = enum.auto()
    VALUE = enum.auto()
    OUTPUT = enum.auto()


def _components(**names: str) -> dict[np.dtype[Any], str]:
    return {np.dtype(dtype): component for dtype, component in names.items()}


_FLOATS = {"float16": "half", "float32": "float"}
_UNSIGNED = {"uint8": "uint8", "uint16": "uint16", "uint32": "uint32"}
_SIGNED = {"int8": "uint8", "int16": "uint16", "int32": "uint32"}  # -1 is one more id
_COMPONENTS = {
    Role.COLOR: _components(**_FLOATS, uint8="srgb8", uint16="unorm16"),
    Role.WHOLE: _components(**_FLOATS, **_UNSIGNED, **_SIGNED, bool="uint8"),
    Role.VALUE: _components(
        **_FLOATS, uint8="unorm8", uint16="unorm16", int8="snorm8", int16="snorm16", bool="uint8"
    ),
    Role.OUTPUT: _components(**_FLOATS, uint8="srgb8", uint16="unorm16", uint32="uint32"),
}
PACKED_CHANNELS = {"packed_rgb10a2": 4, "packed_rg11b10f": 3, "packed_depth24": 1}


@functools.cache
def format_of(component: str, channels: int) -> int:
    value = enum_value("cel_component", component)
    return int(lib.CEL_FORMAT(value, PACKED_CHANNELS.get(component, channels)))


def check_shape(array: Array, name: str) -> None:
    if not array.size:
        raise ArgumentError(f"the {name} plane is empty")
    if array.ndim == 2 or (array.ndim == 3 and array.shape[2] <= 4):
        return
    channels_first = array.ndim == 3 and array.shape[0] <= 4
    raise ArgumentError(
        f"the {name} plane's shape is {array.shape}, not (height, width) or (height, width, 1 to 4)"
        + ("; numpy.moveaxis(array, 0, -1) makes it so, with no copy" if channels_first else "")
    )


def _converted(array: Array, name: str, role: Role) -> Array:
    native = array.dtype.newbyteorder("=")
    if native in _COMPONENTS[role]:
        return array.astype(native, order="C")
    kind = array.dtype.kind
    if role is Role.WHOLE and (kind in "iu" or (kind == "f" and _holds_whole_numbers(array))):
        if not _fits_32_bits(array):
            raise ArgumentError(f"the {name} plane's numbers do not fit 32 bits")
        return array.astype(np.int64, copy=False).astype(np.uint32, order="C")
    if kind == "f" or (kind in "iu" and role is Role.VALUE):
        with np.errstate(over="ignore"):  # the largest float64 is a common depth for the sky
            return array.astype(np.float32, order="C")
    raise ArgumentError(
        f"the {name} plane cannot be {array.dtype}; give floats, or uint8 for 0 to 255"
    )


def _fits_32_bits(array: Array) -> bool:
    return bool(int(array.min()) >= -(2**31) and int(array.max()) < 2**32)


def _holds_whole_numbers(array: Array) -> bool:
    return bool(np.isfinite(array).all() and (np.trunc(array) == array).all())


def typed(array: Array, name: str, role: Role, component: str | None) -> tuple[Array, str]:
    """The array, or a copy of a type that the library has, and the name of that type."""
    if component is None:
        if array.dtype not in _COMPONENTS[role]:
            array = _converted(array, name, role)
        return array, _COMPONENTS[role][array.dtype]
    size = lib.cel_format_size(format_of(component, 1))
    is_float = component in _FLOATS.values()
    if array.itemsize != size or array.dtype.kind not in ("f" if is_float else "biu"):
        raise ArgumentError(f"the {name} plane is {array.dtype}, which cannot hold {component}")
    if component in PACKED_CHANNELS and array.ndim == 3 and array.shape[2] > 1:
        raise ArgumentError(f"the {name} plane is packed, so it has one number for each pixel")
    return array.astype(array.dtype.newbyteorder("="), copy=False), component


def _address(array: Array) -> int:
    return int(array.__array_interface__["data"][0])


def _channels_before(array: Array, start: int, size: int, pixel: int) -> int | None:
    """For a view of some channels of wider pixels: how many it skips.

    None unless those whole pixels, `size` bytes of them, lie within the array that it is a view of.
    """
    whole = array.base
    if not isinstance(whole, np.ndarray) or not whole.flags.forc:
        return None
    offset = start - _address(whole)
    skipped = offset % pixel
    if offset < 0 or offset - skipped + size > whole.nbytes or skipped % array.itemsize:
        return None
    return skipped // array.itemsize


def describe(plane: CData, array: Array, component: str, *, spare: int) -> bool:
    """Points `plane` at the array's own memory, if its strides allow.

    The library may see up to `spare` channels that the view leaves out.
    """
    height, width = array.shape[:2]
    channels = array.shape[2] if array.ndim == 3 else 1
    item = array.itemsize
    pitch, pixel = array.strides[:2]
    channel_pitch = array.strides[2] if channels > 1 else item
    if width == 1:  # the stride of an axis of one element means nothing
        pixel = item * channels if channel_pitch == item else item
    if height == 1:
        pitch = width * pixel
    if not array.flags.aligned or pixel <= 0 or abs(pitch) < width * pixel:
        return False

    start = _address(array) + min(pitch, 0) * (height - 1)
    stored, skipped = pixel // item, None
    if channel_pitch == item and stored == channels:
        channel_pitch = 0
    elif stored == 1 and channel_pitch > 0:
        stored = channels
    elif channel_pitch == item and channels < stored <= min(channels + spare, 4):
        skipped = _channels_before(array, start, abs(pitch) * (height - 1) + width * pixel, pixel)
        if skipped is None or (skipped and channels > 1):
            return False
        start -= skipped * item
        channel_pitch = 0
    else:
        return False

    plane.memory = lib.CEL_MEMORY_HOST
    plane.format = format_of(component, stored)
    plane.data = ffi.cast("void *", start)
    plane.pitch, plane.channel_pitch = abs(pitch), channel_pitch
    plane.origin = lib.CEL_ORIGIN_BOTTOM if pitch < 0 else lib.CEL_ORIGIN_TOP
    if skipped is not None and channels == 1:
        plane.channel = lib.CEL_CHANNEL_RED + skipped
    return True
