"""The camera, as numbers or as matrices."""

import dataclasses
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from ._c import enum_value
from ._errors import ArgumentError
from ._native import ffi


def column_major(matrix: ArrayLike, name: str) -> list[float]:
    """From a 4x4 matrix that multiplies column vectors, or from 16 numbers in GL's order."""
    array = np.asarray(matrix, dtype=np.float64)
    if array.shape not in ((4, 4), (16,)):
        raise ArgumentError(f"the {name} matrix is 4x4 or 16 numbers, not of shape {array.shape}")
    numbers: list[float] = array.ravel(order="F").tolist()
    return numbers


def _view_matrix(matrix: ArrayLike) -> list[float]:
    numbers = column_major(matrix, "view")
    # Transposed, it would still be a rotation, and the light would come from the wrong side.
    if max(map(abs, numbers[3:15:4])) > 1e-4:
        raise ArgumentError(
            "the view matrix's last row is not 0 0 0 1; if it is made for row vectors, transpose it"
        )
    return numbers


@dataclasses.dataclass(frozen=True, kw_only=True, eq=False)
class Camera:
    """What is known of the camera. View space has x right and y up, and looks along -z.

    A 4x4 matrix is as in mathematics, `matrix @ point`, whatever its order in memory.
    16 numbers in a row are column after column, as GL has them. Their values are taken when the
    camera is made.
    """

    fov_y: float = 0
    """In degrees."""
    ortho_width: float = 0
    """In world units."""
    near_plane: float = 0
    far_plane: float = 0
    projection: Literal["perspective", "orthographic"] | None = None
    depth_encoding: Literal["linear", "radial", "gl", "reversed", "log"] = "linear"
    space: Literal["view", "world"] = "view"
    """Of the normals, the positions and `light.direction`."""
    view: ArrayLike | None = None
    """From the world to view space."""
    clip: ArrayLike | None = None
    """The projection matrix, in place of the numbers."""
    clip_zero_to_one: bool = False

    def __post_init__(self) -> None:
        struct = ffi.new("cel_camera *")
        struct.fov_y, struct.ortho_width = self.fov_y, self.ortho_width
        struct.near_plane, struct.far_plane = self.near_plane, self.far_plane
        if self.projection:
            struct.projection = enum_value("cel_projection", self.projection)
        struct.depth_encoding = enum_value("cel_depth_encoding", self.depth_encoding)
        struct.space = enum_value("cel_space", self.space)
        if self.view is not None:
            struct.view = _view_matrix(self.view)
        if self.clip is not None:
            struct.clip = column_major(self.clip, "clip")
        struct.clip_zero_to_one = bool(self.clip_zero_to_one)
        object.__setattr__(self, "_struct", struct[0])

    def __getstate__(self) -> dict[str, object]:
        return dataclasses.asdict(self)

    def __setstate__(self, fields: dict[str, object]) -> None:
        vars(self).update(fields)
        self.__post_init__()
