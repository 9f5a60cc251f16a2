"""Putting an output in place whole, or not at all."""

from __future__ import annotations

import os
import stat
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import BinaryIO

from irupgrade.errors import OutputError
from irupgrade.ir.data import Data, OpenFile, Slice, pieces

_OPEN_FILES = "/proc/self/fd"
_RESERVE_FROM = 16 << 20


def write_stream(stream: BinaryIO, contents: Iterable[Data]) -> None:
    for data in contents:
        if isinstance(data, Slice) and isinstance(data.whole, OpenFile):  # weights need not pass through memory
            stream.flush()
            data = Slice(data.whole, data.whole.copy_to(stream.fileno(), data.start, data.end), data.end)
        stream.writelines(pieces(data))
    stream.flush()


def write_file(path: str, contents: Iterable[Data], before_rename: Callable[[], None] | None = None) -> None:
    """Write beside `path` and rename. A file that is replaced keeps its permissions, and a link to it stays a link."""
    try:
        existing = os.stat(path) if os.path.exists(path) else None
        if existing and not stat.S_ISREG(existing.st_mode):  # a device or a pipe must not be renamed over
            with open(path, "wb") as stream:
                write_stream(stream, contents)
        else:
            _replace(os.path.realpath(path), contents, existing, before_rename)
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror}") from None


def _replace(
    path: str, contents: Iterable[Data], existing: os.stat_result | None, before_rename: Callable[[], None] | None
) -> None:
    temporary = os.path.join(os.path.dirname(path), f".irupgrade-{os.urandom(6).hex()}.tmp")
    nameless = _nameless_file(os.path.dirname(path))
    try:
        with open(temporary, "xb") if nameless is None else open(nameless, "wb") as stream:
            if existing:
                os.chmod(temporary if nameless is None else nameless, stat.S_IMODE(existing.st_mode))
            if isinstance(contents, Sequence) and (size := sum(map(len, contents))) >= _RESERVE_FROM:
                with suppress(OSError, AttributeError):  # only for speed: the write itself names a full disk
                    os.posix_fallocate(stream.fileno(), 0, size)
            write_stream(stream, contents)
            if existing:  # the old contents may be the only copy of the input
                os.fsync(stream.fileno())
            if nameless is not None:
                # Only with a descriptor to start from does Python ask for the link to be followed.
                os.link(f"{_OPEN_FILES}/{nameless}", temporary, src_dir_fd=nameless)
        if before_rename:
            before_rename()
        os.replace(temporary, path)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise


def _nameless_file(folder: str) -> int | None:
    """Where the system has them. Then not even a kill leaves a part of the output behind."""
    with suppress(OSError, AttributeError):
        return os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o666) if os.path.isdir(_OPEN_FILES) else None
    return None
