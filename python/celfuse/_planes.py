"""What can stand for a plane, besides a bare array."""

import dataclasses
import sys
from typing import Literal, Protocol, TypeAlias

from numpy.typing import ArrayLike

from ._c import CData
from ._errors import ArgumentError
from ._native import lib

_COLOR_ATTACHMENT0 = 0x8CE0
_ATTACHMENTS = {"depth": 0x8D00, "stencil": 0x8D20}


class GLObject(Protocol):
    """A texture or a framebuffer of moderngl's."""

    @property
    def glo(self) -> int: ...


@dataclasses.dataclass(frozen=True)
class Texture:
    """A 2D texture of OpenGL, by its name."""

    name: int


@dataclasses.dataclass(frozen=True)
class Attachment:
    """What a framebuffer has at a colour attachment, or for depth or stencil. 0 is the window."""

    framebuffer: int | GLObject
    attachment: int | Literal["depth", "stencil"] = 0


@dataclasses.dataclass(frozen=True, eq=False)
class Plane:
    """An array, a texture or an attachment, with what its type cannot say."""

    data: ArrayLike | GLObject | Texture | Attachment
    _: dataclasses.KW_ONLY
    component: str | None = None
    """A cel_component, as in "unorm8" for linear colours, or "packed_rgb10a2"."""
    channel: Literal["red", "green", "blue", "alpha"] | None = None
    """One channel alone."""
    origin: Literal["top", "bottom"] | None = None
    """Which row comes first: by default the top of an array, and the bottom of GL's planes."""


PlaneLike: TypeAlias = ArrayLike | GLObject | Texture | Attachment | Plane


def gl_name(thing: int | GLObject) -> int:
    return thing.glo if hasattr(thing, "glo") else thing


def _attachment(source: Attachment) -> CData:
    place = source.attachment
    if isinstance(place, str) and place not in _ATTACHMENTS:
        raise ArgumentError(f'an attachment is a number, "depth" or "stencil", not {place!r}')
    point = _ATTACHMENTS[place] if isinstance(place, str) else _COLOR_ATTACHMENT0 + place
    return lib.cel_gl_attachment(gl_name(source.framebuffer), point)


def gl_plane(source: object, name: str) -> CData | None:
    """The cel_plane of one of GL's objects, or None if `source` is something else."""
    if isinstance(source, Texture):
        return lib.cel_gl(source.name)
    if isinstance(source, Attachment):
        return _attachment(source)
    if not hasattr(source, "glo"):
        return None
    # GL numbers each kind of object apart, so a renderbuffer's name would find some other texture.
    moderngl = sys.modules.get("moderngl")
    if moderngl and isinstance(source, moderngl.Texture):
        return lib.cel_gl(source.glo)
    if moderngl and isinstance(source, moderngl.Framebuffer):
        if name in ("depth", "custom_depth"):
            return _attachment(Attachment(source, "depth"))
        return _attachment(Attachment(source, "stencil" if name == "stencil" else 0))
    raise ArgumentError(
        f"the {name} plane is a {type(source).__name__}; give a 2D texture, or a framebuffer that "
        "it is attached to"
    )
