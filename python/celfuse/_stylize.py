"""stylize, and the pipelines that are kept behind it."""

import functools
import os
import threading
from collections.abc import Callable, Mapping
from typing import Any, Unpack, overload

import numpy as np
from numpy.typing import DTypeLike

from ._arrays import Array
from ._frame import Frame
from ._handle import enter_driver
from ._pipeline import Pipeline, StyleLike, Target, release_shared_contexts, shared_context
from ._planes import PlaneLike
from ._style import Style, Value, value_text

_KEPT_PIPELINES = 8


def _stamps(files: list[str]) -> list[object]:
    """Differs once one of the files has changed."""
    try:
        return [(s.st_ino, s.st_size, s.st_mtime_ns) for s in map(os.stat, files)]
    except OSError:
        return [object()]


class _Kept:
    """A pipeline for one set of parameters, whose values may differ from call to call."""

    def __init__(
        self, style: StyleLike, schedule: str, show: str | None, strict: bool, device: Any
    ) -> None:
        self.lock = threading.Lock()
        self._create: Callable[[], Pipeline] = lambda: Pipeline(
            style, schedule=schedule, show=show, strict=strict, context=shared_context(device)
        )
        self._watches = not isinstance(style, Style)  # which is as it was when it was loaded
        self._pipeline: Pipeline | None = None
        self._values: dict[str, str] | None = None
        self._files: list[str] = []
        self._stamps: list[object] = []

    def pipeline(self, values: dict[str, str]) -> Pipeline:
        if self._pipeline is None or (self._files and _stamps(self._files) != self._stamps):
            self._pipeline, self._values = self._create(), None
        if values != self._values:
            self._values = None  # if one is refused, those before it have been set
            self._pipeline.style.update(values)
            self._values = values
            self._files = self._pipeline.style.files if self._watches else []
            self._stamps = _stamps(self._files)
        return self._pipeline


@functools.lru_cache(_KEPT_PIPELINES)
def _kept(_keys: tuple[str, ...], _revision: int, *options: Any) -> _Kept:
    return _Kept(*options)


@overload
def stylize(
    *,
    style: StyleLike = None,
    parameters: Mapping[str, Value] | None = None,
    schedule: str = "auto",
    show: str | None = None,
    strict: bool = False,
    device: int | str | None = None,
    output: None = None,
    dtype: DTypeLike = np.uint8,
    **frame: Unpack[Frame],
) -> Array: ...
@overload
def stylize(
    *,
    style: StyleLike = None,
    parameters: Mapping[str, Value] | None = None,
    schedule: str = "auto",
    show: str | None = None,
    strict: bool = False,
    device: int | str | None = None,
    output: Target,
    **frame: Unpack[Frame],
) -> Target: ...
def stylize(
    *,
    style: StyleLike = None,
    parameters: Mapping[str, Value] | None = None,
    schedule: str = "auto",
    show: str | None = None,
    strict: bool = False,
    device: int | str | None = None,
    output: PlaneLike | None = None,
    dtype: DTypeLike = np.uint8,
    **frame: Unpack[Frame],
) -> Any:
    """Stylizes one frame, and returns the picture: by default a new RGBA array of uint8, in sRGB.

    It takes the arguments of Pipeline and of Pipeline.run, and keeps the latest pipelines.
    Any thread may call it.
    """
    enter_driver()
    values = {key: value_text(value) for key, value in parameters.items()} if parameters else {}
    revision = style._revision if isinstance(style, Style) else 0
    source = style if style is None or isinstance(style, (str, Style)) else os.fspath(style)
    kept = _kept(tuple(values), revision, source, schedule, show, strict, device)
    with kept.lock:
        return kept.pipeline(values)._picture(output, dtype, frame)


def release() -> None:
    """Lets go of the pipelines and the devices that stylize keeps."""
    _kept.cache_clear()
    release_shared_contexts()
