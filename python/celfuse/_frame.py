"""Keyword arguments as a cel_frame."""

import functools
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import DTypeLike

from ._arrays import PACKED_CHANNELS, Array, Role, check_shape, describe, format_of, typed
from ._c import CData, c_string, enum_value, strings
from ._camera import Camera
from ._errors import ArgumentError
from ._native import ffi, lib
from ._planes import Plane, PlaneLike, gl_plane
from ._style import Style

Names: TypeAlias = Mapping[str, int] | Iterable[tuple[str, int]]


class Frame(TypedDict, total=False):
    """The keywords that describe a frame. They are named after the members of cel_frame.

    An array's shape is (height, width) or (height, width, channels). None leaves a keyword out.
    """

    color: PlaneLike | None
    albedo: PlaneLike | None
    normal: PlaneLike | None
    depth: PlaneLike | None
    id: PlaneLike | None
    custom_depth: PlaneLike | None
    stencil: PlaneLike | None
    light: PlaneLike | None
    specular: PlaneLike | None
    emission: PlaneLike | None
    position: PlaneLike | None
    gloss: PlaneLike | None
    rim_mask: PlaneLike | None
    material: PlaneLike | None
    named: Mapping[str, PlaneLike] | None
    """Inputs of any other name, for stages that read them."""
    shown: Mapping[str, PlaneLike] | None
    """Where to write an input, a computed plane or a stage, besides the picture."""
    object_names: Names | None
    """What the numbers of the id plane are called, for keys such as "outline.width@Knight_*"."""
    material_names: Names | None
    camera: Camera | None
    window: tuple[int, int, int, int] | None
    """For a crop: its x and y in the picture, and the picture's width and height."""
    viewport: tuple[int, int, int, int] | None
    """The frame's x, y, width and height within larger planes of GL."""
    normal_encoding: Literal["auto", "signed", "unsigned", "octahedral", "octahedral_unsigned"]
    supersampling: int
    transparent: bool
    number: int


_ROLES = {name.replace("-", "_"): Role.VALUE for name in strings(lib.cel_input_name)}
_ROLES |= dict.fromkeys(["color", "albedo", "light", "specular", "emission"], Role.COLOR)
_ROLES |= dict.fromkeys(["id", "stencil", "material"], Role.WHOLE)


@functools.lru_cache(8)  # a scene has the same names from frame to frame
def _name_table(pairs: tuple[tuple[str, int], ...]) -> tuple[CData, list[CData]]:
    if not all(0 <= number < 2**32 for _, number in pairs):
        raise ArgumentError("the number of an object or a material is from 0 to 2**32 - 1")
    texts = [c_string(name) for name, _ in pairs]
    items = [{"name": text, "id": int(pair[1])} for text, pair in zip(texts, pairs, strict=True)]
    return ffi.new("cel_name[]", items), texts


_NAMES = ("object_names", "material_names")
SETTINGS = frozenset(
    ("camera", "window", "normal_encoding", "supersampling", "transparent", "number", *_NAMES)
)


def set_setting(struct: CData, key: str, value: Any) -> object:
    """Sets a member that is no plane, and returns what it then points to."""
    if key in _NAMES:
        table = _name_table(tuple(value.items() if isinstance(value, Mapping) else value))
        setattr(struct, key, {"items": table[0], "count": len(table[0])})
        return table
    if key == "camera":
        value = value._struct
    elif key == "window":
        value = tuple(value)
    elif key == "normal_encoding":
        value = enum_value("cel_normal_encoding", value)
    elif key == "transparent":
        value = bool(value)
    setattr(struct, key, value)
    return None


class BoundFrame:
    """A cel_frame, and all that it points to."""

    def __init__(self, keywords: Frame, style: Style, *, takes_gl: bool) -> None:
        self.struct = ffi.new("cel_frame *")
        self._style, self._takes_gl = style, takes_gl
        self._kept: list[CData] = []
        self._arrays: list[Array] = []
        self._stand_ins: list[tuple[Array, Array]] = []
        self._shown = 0
        self._size, self._sized_by = (0, 0), ""

        given: dict[str, Any] = {key: value for key, value in keywords.items() if value is not None}
        self._transparent = bool(given.get("transparent"))
        self._has_viewport = "viewport" in given
        if self._has_viewport:
            self.struct.viewport_x, self.struct.viewport_y, width, height = given.pop("viewport")
            self._agree_on_size(width, height, "viewport")
            self.struct.width, self.struct.height = self._size
        shown = given.pop("shown", {})
        for key, value in given.items():
            self._set(key, value)
        for name, target in shown.items():  # after the inputs, which they must not overlap
            self.show(name, target)

    def _set(self, key: str, value: Any) -> None:
        struct = self.struct
        if key in _ROLES:
            self._bind(getattr(struct, key), key, value, _ROLES[key])
        elif key == "named":
            whole = self._style._whole_inputs()
            for index, (name, source) in enumerate(value.items()):
                role = Role.WHOLE if name in whole else Role.VALUE
                self._bind(self._named_plane("named", index, name), name, source, role)
        elif key in SETTINGS:
            self._kept.append(set_setting(struct, key, value))
        else:
            raise TypeError(
                f"a frame has no {key!r}; it has {', '.join(Frame.__annotations__)}. "
                "A plane of your own goes in `named`"
            )

    def _named_plane(self, member: str, index: int, name: str) -> CData:
        entries = getattr(self.struct, member)
        if index >= len(entries):
            raise ArgumentError(f"a frame has at most {len(entries)} {member} planes")
        self._kept.append(text := c_string(name))
        entries[index].name = text
        return entries[index].plane

    # ---- Outputs ----

    def new_array(self, dtype: DTypeLike) -> Array:
        if not self._sized_by:
            raise ArgumentError("no plane tells the frame's size; give an input, or a viewport")
        return np.empty((self._size[1], self._size[0], 4), dtype)

    def output(self, target: PlaneLike) -> None:
        self._bind(self.struct.output, "output", target, Role.OUTPUT)

    def show(self, name: str, target: PlaneLike) -> None:
        self._bind(self._named_plane("shown", self._shown, name), name, target, Role.OUTPUT)
        self._shown += 1

    def deliver(self) -> None:
        """After a run, fills the outputs that could not be written in place."""
        for stand_in, target in self._stand_ins:
            target[...] = stand_in

    # ---- Planes ----

    def _agree_on_size(self, width: int, height: int, name: str) -> None:
        if not self._sized_by:
            self._size, self._sized_by = (width, height), name
        elif self._size != (width, height):
            raise ArgumentError(
                f"{name} is {width}x{height} pixels, "
                f"but {self._sized_by} is {self._size[0]}x{self._size[1]}"
            )

    def _bind(self, plane: CData, name: str, source: Any, role: Role) -> None:
        details = source if isinstance(source, Plane) else _NO_DETAILS
        data: Any = source if details is _NO_DETAILS else details.data
        if not isinstance(data, np.ndarray) and (surface := gl_plane(data, name)):
            ffi.addressof(plane)[0] = surface
            if not self._takes_gl:
                raise ArgumentError(f"the {name} plane is GL's, so the pipeline needs a GLContext")
            self._bind_gl(plane, name, data, details)
        else:
            self._bind_array(plane, name, data, role, details)
        if details.channel:
            plane.channel = enum_value("cel_channel", details.channel)

    def _bind_array(self, plane: CData, name: str, data: Any, role: Role, details: Plane) -> None:
        if role is Role.OUTPUT and not (isinstance(data, np.ndarray) and data.flags.writeable):
            raise ArgumentError(f"the {name} plane is written, so it must be a writable array")
        array = np.asarray(data)
        check_shape(array, name)
        self._agree_on_size(array.shape[1], array.shape[0], name)
        self.struct.width, self.struct.height = self._size  # or else GL is asked
        if details.origin and enum_value("cel_origin", details.origin) == lib.CEL_ORIGIN_BOTTOM:
            array = array[::-1]
        if role is Role.OUTPUT:
            self._bind_output(plane, name, array, details.component)
        else:
            self._bind_input(plane, name, array, role, details)

    def _bind_gl(self, plane: CData, name: str, data: Any, details: Plane) -> None:
        if plane.texture and hasattr(data, "size") and not self._has_viewport:
            self._agree_on_size(data.size[0], data.size[1], name)
        if details.component:
            plane.format = format_of(details.component, getattr(data, "components", 4))
        if details.origin:
            plane.origin = enum_value("cel_origin", details.origin)

    def _bind_input(
        self, plane: CData, name: str, array: Array, role: Role, details: Plane
    ) -> None:
        array, component = typed(array, name, role, details.component)
        channels = array.shape[2] if array.ndim == 3 else 1
        # A fourth channel that the view leaves out must not come to mean something.
        ignores_fourth = name in _ROLES and not (name == "color" and self._transparent)
        spare = 3 if channels == 1 else int(channels == 3 and ignores_fourth)
        if details.channel or component in PACKED_CHANNELS:
            spare = 0
        if not describe(plane, array, component, spare=spare):
            array = array.copy()
            describe(plane, array, component, spare=0)
        self._arrays.append(array)

    def _bind_output(self, plane: CData, name: str, target: Array, component: str | None) -> None:
        if target.dtype.kind not in "fu" or target.dtype == np.uint64:
            raise ArgumentError(
                f"the {name} plane cannot be {target.dtype}; give floats, uint8, uint16 or uint32"
            )
        array = np.empty(target.shape, np.float32) if target.itemsize > 4 else target
        array, component = typed(array, name, Role.OUTPUT, component)
        overlaps = any(np.may_share_memory(array, other) for other in self._arrays)
        if overlaps or not describe(plane, array, component, spare=0):
            array = np.empty(array.shape, array.dtype)
            describe(plane, array, component, spare=0)
        if array is not target:
            self._stand_ins.append((array, target))
        self._arrays.append(array)


_NO_DETAILS = Plane(0)
