"""Python's default recursion limit is far below the nesting that we allow, so it is raised while we work."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from irupgrade import ir
from irupgrade.errors import InputError
from irupgrade.ir.limits import TooLarge

_NEEDED = 16 * ir.MAX_NESTING


class _RaisedLimit:
    """The limit belongs to the whole process, so the last of our threads to finish puts it back."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._users = 0
        self._before = 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._before = sys.getrecursionlimit()
                sys.setrecursionlimit(max(self._before, _NEEDED))
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users and sys.getrecursionlimit() == _NEEDED:  # otherwise the host has set its own meanwhile
                sys.setrecursionlimit(self._before)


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
