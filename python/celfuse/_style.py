"""Styles: which stages run, and their parameters. They need no device."""

import dataclasses
import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ._c import CData, Path, c_string, call, call_for_text, record, string, strings, structs
from ._errors import StyleError
from ._handle import Handle
from ._native import lib

Value: TypeAlias = Path | ArrayLike


@dataclasses.dataclass(frozen=True)
class Parameter:
    key: str
    help: str
    type: str
    """A cel_param_type, as in "float", "color" or "width"."""
    text: str
    """The present value, in the form that sets it."""
    default_text: str
    values: tuple[float, ...]
    choices: tuple[str, ...]
    min: float
    max: float


@dataclasses.dataclass(frozen=True)
class NamedInput:
    name: str
    channels: int
    whole: bool


def styles() -> list[str]:
    """The names of the built-in styles."""
    return strings(lib.cel_builtin_style)


def value_text(value: object) -> str:
    """A value as a style file has it. Colours in a list are parted by commas."""
    if isinstance(value, str):
        return value
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, numbers.Real):
        return f"{float(value):.9g}"
    if isinstance(value, Iterable) and not isinstance(value, bytes | Mapping | set):
        items = list(value)
        separator = " " if all(isinstance(item, numbers.Real) for item in items) else ", "
        return separator.join(map(value_text, items))
    raise StyleError(f"a parameter takes text, a number or a list, not {value!r}")


class _Borrowed:
    """The style inside a pipeline."""

    def __init__(self, pipeline: Handle) -> None:
        self._pipeline = pipeline

    def __enter__(self) -> CData:
        return lib.cel_pipeline_style(self._pipeline.__enter__())

    def __exit__(self, *exception: object) -> None:
        self._pipeline.__exit__()


class Style:
    """A built-in style by name, or an INI file; `style["outline.width"] = "3px"` changes it."""

    _handle: Handle | _Borrowed
    _revision = 0

    def __init__(self, source: Path | None = None) -> None:
        self._handle = Handle("cel_style", lib.cel_style_destroy)
        call(lib.cel_style_load, c_string(source), self._handle.slot)

    @classmethod
    def parse(cls, text: str, path: Path | None = None) -> Self:
        """From an INI file's text. `path` names it in errors, and anchors its relative paths."""
        style = cls.__new__(cls)
        style._handle = handle = Handle("cel_style", lib.cel_style_destroy)
        call(lib.cel_style_parse, c_string(text), c_string(path), handle.slot)
        return style

    @classmethod
    def _of_pipeline(cls, pipeline: Handle) -> Self:
        style = cls.__new__(cls)
        style._handle = _Borrowed(pipeline)
        return style

    def copy(self) -> Self:
        style = type(self).__new__(type(self))
        style._handle = handle = Handle("cel_style", lib.cel_style_destroy)
        with self._handle as original:
            call(lib.cel_style_copy, original, handle.slot)
        return style

    __copy__ = copy

    def __repr__(self) -> str:
        return f"<celfuse.Style {self.name}>"

    def __setitem__(self, key: str, value: Value) -> None:
        """The key is "stage.name", or for some objects alone, as in "stage.name@id3"."""
        with self._handle as style:
            call(lib.cel_style_set, style, c_string(key), c_string(value_text(value)))
            self._revision += 1

    def __getitem__(self, key: str) -> str:
        return self.parameters[key].text

    def __contains__(self, key: str) -> bool:
        with self._handle as style:
            return bool(lib.cel_style_has(style, c_string(key)))

    def update(self, values: Mapping[str, Value]) -> None:
        for key, value in values.items():
            self[key] = value

    def clear_overrides(self) -> None:
        """Forgets all values for single objects and materials."""
        with self._handle as style:
            lib.cel_style_clear_overrides(style)
            self._revision += 1

    def save(self, path: Path) -> None:
        """Writes an INI file that loads to the same style."""
        with self._handle as style:
            call(lib.cel_style_save, style, c_string(path))

    def reference(self) -> str:
        """Its stages, planes and parameters, in Markdown."""
        with self._handle as style:
            return call_for_text(lib.cel_style_reference, style)

    @property
    def name(self) -> str:
        with self._handle as style:
            return string(lib.cel_style_name(style))

    @property
    def description(self) -> str:
        with self._handle as style:
            return string(lib.cel_style_description(style))

    @property
    def parameters(self) -> dict[str, Parameter]:
        with self._handle as style:
            found = map(_parameter, structs(lib.cel_style_param, style, "cel_param_info"))
            return {parameter.key: parameter for parameter in found}

    @property
    def named_inputs(self) -> list[NamedInput]:
        """What its stages read of a frame's `named` planes."""
        with self._handle as style:
            found = structs(lib.cel_style_named_input, style, "cel_named_input")
            return [record(NamedInput, struct) for struct in found]

    def _whole_inputs(self) -> list[str]:
        with self._handle as style:
            found = structs(lib.cel_style_named_input, style, "cel_named_input")
            return [string(struct.name) for struct in found if struct.whole]

    @property
    def files(self) -> list[str]:
        """The files that it was made from."""
        with self._handle as style:
            return strings(lib.cel_style_file, style)


def _parameter(info: CData) -> Parameter:
    values = tuple(info.values[index] for index in range(info.count))
    choices = tuple(string(info.choices).split("|")) if info.choices else ()
    return record(Parameter, info, values=values, choices=choices)
