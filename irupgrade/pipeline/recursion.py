"""Two limits of Python's are raised while we work: that of recursion, and that at which it looks for garbage."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from irupgrade import ir
from irupgrade.errors import InputError
from irupgrade.ir.limits import TooLarge

_NEEDED = 16 * ir.MAX_NESTING
_ALLOCATIONS_BETWEEN_COLLECTIONS = 1_000_000  # the IR lives until the end, so looking through it only costs time


class _RaisedLimit:
    """The limits belong to the whole process, so the last of our threads to finish puts them back."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._users = 0
        self._before = self._threshold_before = 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._before = sys.getrecursionlimit()
                sys.setrecursionlimit(max(self._before, _NEEDED))
                self._threshold_before = gc.get_threshold()[0]
                gc.set_threshold(self._threshold_before and _ALLOCATIONS_BETWEEN_COLLECTIONS)
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users and sys.getrecursionlimit() == _NEEDED:  # otherwise the host has set its own meanwhile
                sys.setrecursionlimit(self._before)
            if not self._users and gc.get_threshold()[0] == _ALLOCATIONS_BETWEEN_COLLECTIONS:
                gc.set_threshold(self._threshold_before)


_RAISED_LIMIT = _RaisedLimit()


@contextmanager
def deep_recursion(name: str) -> Iterator[None]:
    try:
        with _RAISED_LIMIT:
            yield
    except RecursionError:
        raise InputError(f"{name}: attributes, types or regions are nested too deep") from None
    except TooLarge as error:
        raise InputError(f"{name}: {error}") from None
