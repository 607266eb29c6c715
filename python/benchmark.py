"""Prints what a call from Python adds to the library's time; docs/python.md has the method."""

import statistics
import time
from collections.abc import Callable
from typing import Any
from unittest import mock

import numpy as np

import celfuse
from celfuse._native import ffi, lib

CALLS = 300


class TimedLibrary:
    """The library, with a stopwatch on cel_run."""

    inside_ns = 0

    def cel_run(self, *arguments: object) -> Any:
        start = time.thread_time_ns()
        status = lib.cel_run(*arguments)
        self.inside_ns = time.thread_time_ns() - start
        return status

    def __getattr__(self, name: str) -> Any:
        return getattr(lib, name)


LIBRARY = TimedLibrary()


def added_ms(call: Callable[[], object]) -> float:
    added = []
    with mock.patch("celfuse._pipeline.lib", LIBRARY):
        for _ in range(CALLS):
            start = time.thread_time_ns()
            call()
            added.append(time.thread_time_ns() - start - LIBRARY.inside_ns)
    return statistics.median(added) / 1e6


def calls(width: int, height: int) -> dict[str, Callable[[], object]]:
    color = np.full((height, width, 4), 0.5, np.float16)
    two: celfuse.Frame = {"color": color, "depth": np.ones((height, width), np.float32)}
    five: celfuse.Frame = {
        **two,
        "albedo": np.full((height, width, 4), 200, np.uint8),
        "normal": np.full((height, width, 4), 0.58, np.float16),
        "id": np.zeros((height, width), np.uint16),
        "camera": celfuse.Camera(fov_y=45, view=np.eye(4), space="world"),
    }
    pipeline, output = celfuse.Pipeline("toon"), np.empty((height, width, 4), np.uint8)
    flipped = output[::-1]
    width_3px = {"outline.width": "3px"}
    bound, _ = pipeline._bind(output, np.uint8, five)
    handle = pipeline._handle.slot[0]
    return {
        "the stopwatch alone": lambda: LIBRARY.cel_run(handle, bound.struct, ffi.NULL),
        "`stylize`, 2 planes": lambda: celfuse.stylize(**two),
        "`stylize`, 5 planes, a camera and a parameter": lambda: celfuse.stylize(
            **five, parameters=width_3px
        ),
        "`Pipeline.run`, 5 planes, a camera and `output`": lambda: pipeline.run(
            **five, output=output
        ),
        "the same, with a view that is not contiguous": lambda: pipeline.run(
            **five, output=flipped
        ),
    }


def main() -> None:
    small, large = calls(64, 64), calls(1920, 1080)
    print("| call | 64x64 | 1920x1080 |\n|---|---|---|")
    for name in small:
        print(f"| {name} | {added_ms(small[name]):.3f} ms | {added_ms(large[name]):.3f} ms |")


if __name__ == "__main__":
    main()
