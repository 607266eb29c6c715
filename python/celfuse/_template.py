"""The short way for a frame that is laid out like the one before.

A frame on a CPU device empties the caches, and describing the next anew then takes several times as
long as checking that only its addresses have changed.
"""

from typing import Any, Self

import numpy as np
from numpy.typing import DTypeLike

from ._arrays import Array
from ._c import CData
from ._frame import SETTINGS, set_setting
from ._native import ffi


def _layout(array: Array) -> object:
    return array.shape, array.dtype, array.flags.num


class Template:
    """A cel_frame that has run, and whose planes were all contiguous arrays, taken in place."""

    def __init__(self, struct: CData, keys: set[str], planes: dict[str, Array]) -> None:
        self.struct = struct
        self._keys = keys
        self._planes = {key: (getattr(struct, key), _layout(a)) for key, a in planes.items()}
        self._output, self._output_layout = self._planes.pop("output")
        self._shape = (struct.height, struct.width, 4)
        self._kept: dict[str, object] = {}

    @classmethod
    def of(cls, struct: CData, frame: dict[str, Any], output: object) -> Self | None:
        planes = {key: a for key, a in frame.items() if a is not None and key not in SETTINGS}
        planes["output"] = output
        for key, array in planes.items():
            if type(array) is not np.ndarray or not array.flags.c_contiguous:
                return None
            if getattr(struct, key).data != ffi.from_buffer(array):
                return None
        return cls(struct, {key for key in frame if frame[key] is not None}, planes)

    def point_at(self, frame: dict[str, Any], output: Any, dtype: DTypeLike) -> Array | None:
        """Makes the struct this frame's and returns its output, unless it is laid out otherwise."""
        is_new = output is None
        if is_new:
            output = np.empty(self._shape, dtype)
        if type(output) is not np.ndarray or _layout(output) != self._output_layout:
            return None
        self._output.data = written = ffi.from_buffer(output)
        count = 0
        for key, value in frame.items():
            if value is None:
                continue
            count += 1
            if key not in self._keys:
                return None
            if key in SETTINGS:
                self._kept[key] = set_setting(self.struct, key, value)
                continue
            plane, layout = self._planes[key]
            if type(value) is not np.ndarray or _layout(value) != layout:
                return None
            plane.data = read = ffi.from_buffer(value)
            if not is_new and read < written + len(written) and written < read + len(read):
                return None
        return output if count == len(self._keys) else None
