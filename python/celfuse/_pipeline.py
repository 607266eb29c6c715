"""A style, compiled for a device and kept from frame to frame."""

import functools
import threading
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Self, TypeAlias, TypeVar, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._arrays import Array
from ._c import Path, c_string, call, call_for_text, check, enum_value
from ._camera import column_major
from ._context import Context, GLContext
from ._errors import ArgumentError
from ._frame import BoundFrame, Frame
from ._handle import Handle
from ._lab import Plan, Timings, plan_of, timings_of
from ._native import ffi, lib
from ._planes import GLObject, PlaneLike, gl_name
from ._style import Style, Value
from ._template import Template

StyleLike: TypeAlias = Path | Style | None
Target = TypeVar("Target", bound=PlaneLike)

_opening = threading.Lock()
_context_for = functools.cache(Context)


def shared_context(device: int | str | None) -> Context:
    with _opening:  # or each of several threads would open the device
        return _context_for(device)


def release_shared_contexts() -> None:
    _context_for.cache_clear()


class Pipeline:
    """Runs one style. It compiles at the first frame, and again when the planes' types change.

    `style` is a built-in name, an INI file, or a Style to copy; `parameters` are set on top of it.
    `schedule` is "auto", "fused", "per-pass" or a schedule's text. `show` names an input, a
    computed plane or a stage to write in place of the picture. With `strict`, all schedules agree
    bit for bit. Without a `context`, it shares one on the default device.
    """

    def __init__(
        self,
        style: StyleLike = None,
        parameters: Mapping[str, Value] | None = None,
        *,
        schedule: str = "auto",
        show: str | None = None,
        strict: bool = False,
        resizing: Literal["auto", "expected", "rare"] = "auto",
        context: Context | None = None,
    ) -> None:
        own = style.copy() if isinstance(style, Style) else Style(style)
        own.update(parameters or {})
        self._context = context or shared_context(None)
        self._handle = Handle("cel_pipeline", lib.cel_pipeline_destroy, self._context._handle)
        self._style = Style._of_pipeline(self._handle)
        self._template: Template | None = None
        self._error = ffi.new("cel_error *")
        with self._context._handle as parent, own._handle as from_style:
            desc = {
                "from_style": from_style,
                "schedule": c_string(schedule),
                "show": c_string(show),
                "strict": bool(strict),
                "resizing": enum_value("cel_resizing", resizing),
            }
            struct = ffi.new("cel_pipeline_desc *", desc)
            call(lib.cel_pipeline_create, parent, struct, self._handle.slot)

    def close(self) -> None:
        """Frees its programs and its device memory now, not when it is collected."""
        self._handle.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def style(self) -> Style:
        """Its own style. Changes apply from the next frame."""
        return self._style

    @property
    def context(self) -> Context:
        return self._context

    # ---- Frames ----

    def _bind_inputs(self, frame: Frame) -> BoundFrame:
        return BoundFrame(frame, self._style, takes_gl=isinstance(self._context, GLContext))

    def _bind(
        self, output: PlaneLike | None, dtype: DTypeLike, frame: Frame
    ) -> tuple[BoundFrame, Any]:
        bound = self._bind_inputs(frame)
        if output is None:
            output = bound.new_array(dtype)
        bound.output(output)
        return bound, output

    def _run(self, bound: BoundFrame) -> None:
        with self._handle as pipeline:
            call(lib.cel_run, pipeline, bound.struct)
        bound.deliver()

    def _picture(self, output: PlaneLike | None, dtype: DTypeLike, frame: Any) -> Any:
        with self._handle as pipeline:
            template = self._template
            if template and (picture := template.point_at(frame, output, dtype)) is not None:
                check(lib.cel_run(pipeline, template.struct, self._error), self._error)
                return picture
        bound, output = self._bind(output, dtype, frame)
        self._run(bound)
        self._template = Template.of(bound.struct, frame, output)
        return output

    @overload
    def run(
        self, *, output: None = None, dtype: DTypeLike = np.uint8, **frame: Unpack[Frame]
    ) -> Array: ...
    @overload
    def run(self, *, output: Target, **frame: Unpack[Frame]) -> Target: ...
    def run(
        self,
        *,
        output: PlaneLike | None = None,
        dtype: DTypeLike = np.uint8,
        **frame: Unpack[Frame],
    ) -> Any:
        """Stylizes a frame into `output`, or into a new RGBA array of `dtype`, and returns that.

        uint8, the default, and uint16 get the tone-mapped picture in sRGB; floats get linear light.
        """
        return self._picture(output, dtype, frame)

    def layers(
        self, names: Iterable[str], *, dtype: DTypeLike = np.float32, **frame: Unpack[Frame]
    ) -> dict[str, Array]:
        """Inputs, computed planes or stages as new RGBA arrays, from one run with no picture."""
        bound = self._bind_inputs(frame)
        wanted = [names] if isinstance(names, str) else names
        layers = {name: bound.new_array(dtype) for name in wanted}
        for name, layer in layers.items():
            bound.show(name, layer)
        self._run(bound)
        return layers

    def apply(self, framebuffer: int | GLObject, projection: ArrayLike) -> None:
        """Stylizes the present viewport of a framebuffer in place, from its colour and depth.

        `projection` is the matrix that the scene was drawn with, in a form that Camera takes.
        """
        matrix = column_major(projection, "projection")
        with self._handle as pipeline:
            call(lib.cel_gl_apply, pipeline, gl_name(framebuffer), matrix)

    def prepare(
        self,
        *,
        wait: bool = True,
        output: PlaneLike | None = None,
        dtype: DTypeLike = np.uint8,
        **frame: Unpack[Frame],
    ) -> bool:
        """Compiles for frames like this one. Unless it is to `wait`, call it until it says True."""
        bound, _ = self._bind(output, dtype, frame)
        ready = ffi.new("bool *", True)
        with self._handle as pipeline:
            if wait:
                call(lib.cel_prepare, pipeline, bound.struct)
            else:
                call(lib.cel_prepare_async, pipeline, bound.struct, ready)
        return bool(ready[0])

    # ---- Looking inside ----

    def plan(
        self,
        *,
        output: PlaneLike | None = None,
        dtype: DTypeLike = np.uint8,
        **frame: Unpack[Frame],
    ) -> Plan:
        """The plan for frames like this one, with no compiling; with no frame, the latest plan."""
        with self._handle as pipeline:
            if frame:
                bound, _ = self._bind(output, dtype, frame)
                call(lib.cel_plan, pipeline, bound.struct)
            if plan := plan_of(pipeline):
                return plan
        raise ArgumentError("there is no plan yet; give a frame, or run one first")

    def explain(self, format: Literal["text", "graphviz"] = "text") -> str:
        """The latest plan: its kernels, their halos, memory and modelled cost."""
        kind = enum_value("cel_explain_format", format)
        with self._handle as pipeline:
            self.plan()  # for its error, if there is none
            return call_for_text(lib.cel_explain, pipeline, kind)

    def timings(self) -> Timings:
        """Of the latest frame. All but the compiling need a context that has `profile`."""
        timings = ffi.new("cel_timings *")
        with self._handle as pipeline:
            call(lib.cel_pipeline_timings, pipeline, timings)
            return timings_of(pipeline, timings)
