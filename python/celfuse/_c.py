"""Between Python's values and C's: errors, strings, enums and structs."""

import dataclasses
import functools
import itertools
import os
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias, TypeVar

from ._errors import BY_STATUS, ArgumentError, Error
from ._native import ffi, lib

CData: TypeAlias = Any
Path: TypeAlias = str | os.PathLike[str]
T = TypeVar("T")


def check(status: int, error: CData) -> None:
    if status:
        raise BY_STATUS.get(status, Error)(ffi.string(error.message).decode(errors="replace"))


def call(function: Callable[..., int], *arguments: object) -> None:
    """Calls a function whose last argument is a cel_error. cffi releases the GIL meanwhile."""
    error = ffi.new("cel_error *")
    check(function(*arguments, error), error)


def call_for_text(function: Callable[..., int], *arguments: object) -> str:
    text = ffi.new("char **")
    call(function, *arguments, text)
    try:
        return string(text[0])
    finally:
        lib.cel_free(text[0])


def string(text: CData) -> str:
    return os.fsdecode(ffi.string(text))


def c_string(text: Path | None) -> CData:
    """A struct that points to the result does not keep it alive."""
    if text is None:
        return ffi.NULL
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise ArgumentError(f"{text!r} holds a null character")
    return ffi.new("char[]", encoded)


def strings(function: Callable[..., CData], *arguments: object) -> list[str]:
    """What a function gives for each index, up to its NULL."""
    texts = (function(*arguments, index) for index in itertools.count())
    return [string(text) for text in itertools.takewhile(bool, texts)]


def structs(function: Callable[..., bool], owner: CData, ctype: str) -> Iterator[CData]:
    """What a function fills in for each index, up to its false."""
    for index in itertools.count():
        struct = ffi.new(ctype + " *")
        if not function(owner, index, struct):
            return
        yield struct


@functools.cache
def _enumerators(ctype: str) -> dict[str, int]:
    values = ffi.typeof(ctype).relements
    prefix = os.path.commonprefix(list(values)).rpartition("_")[0] + "_"  # noqa: RUF071
    return {name.removeprefix(prefix).lower(): value for name, value in values.items()}


def enum_value(ctype: str, name: str) -> int:
    """Enumerators go by their names in lower case, less the words that all of them start with."""
    values = _enumerators(ctype)
    if name not in values:
        what = ctype.removeprefix("cel_").replace("_", " ")
        raise ArgumentError(f"the {what} is one of {', '.join(values)}, not {name!r}")
    return values[name]


def enum_name(ctype: str, value: int) -> str:
    return next(name for name, known in _enumerators(ctype).items() if known == value)


def record(kind: type[T], struct: CData, **given: object) -> T:
    """A dataclass whose fields, but for those given, are a struct's members of the same names."""
    members = dict(ffi.typeof(struct[0]).fields)
    for field in dataclasses.fields(kind):  # type: ignore[arg-type]
        if field.name in given:
            continue
        value, ctype = getattr(struct, field.name), members[field.name].type
        if ctype.kind == "enum":
            value = enum_name(ctype.cname, value)
        elif isinstance(value, ffi.CData):
            value = string(value) if value else None
        given[field.name] = value
    return kind(**given)
