"""The lifetime of the library's objects, and the rule that each has one thread at a time."""

from __future__ import annotations

import os
import threading
import weakref
from collections.abc import Callable

from ._c import CData
from ._errors import ArgumentError, Error
from ._native import ffi

_has_driver = _is_forked = False


def _note_fork() -> None:
    global _is_forked
    _is_forked = _has_driver


os.register_at_fork(after_in_child=_note_fork)


def enter_driver() -> None:
    """A driver's threads do not survive a fork, and the child would wait for them for ever."""
    global _has_driver
    if _is_forked:
        raise Error(
            "this process was forked after celfuse had opened a device; "
            'start workers with multiprocessing.get_context("spawn")'
        )
    _has_driver = True


class Handle:
    """Owns one object. `with handle as pointer` gives it to this thread alone.

    It shares the lock of its parent, which it keeps alive until it is destroyed itself.
    """

    def __init__(
        self, ctype: str, destroy: Callable[[CData], None], parent: Handle | None = None
    ) -> None:
        self.slot = ffi.new(ctype + " **")
        self.lock: threading.RLock = parent.lock if parent else threading.RLock()
        self._name = ctype.removeprefix("cel_")
        self.close = weakref.finalize(self, _destroy, destroy, self.slot, self.lock, parent)
        # A pipeline may be compiling on a thread. The rest can outlive the exit handlers.
        self.close.atexit = ctype == "cel_pipeline"

    def __enter__(self) -> CData:
        if _is_forked and self._name != "style":
            enter_driver()
        self.lock.acquire()
        if not self.slot[0]:
            self.lock.release()
            raise ArgumentError(f"the {self._name} is closed")
        return self.slot[0]

    def __exit__(self, *exception: object) -> None:
        self.lock.release()


def _destroy(
    destroy: Callable[[CData], None], slot: CData, lock: threading.RLock, _parent: Handle | None
) -> None:
    if not _is_forked:
        with lock:
            destroy(slot)
