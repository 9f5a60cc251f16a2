"""Remembering what a probe found, for as long as the executable and the steps stay the same."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import replace
from zlib import adler32, crc32

from irupgrade.chain import all_steps
from irupgrade.errors import InputError, ToolError
from irupgrade.revisions import Revision
from irupgrade.revisions.profile import load_profile, profile_text

from .executable import Executable


def revision_of_executable(executable: Executable, *, refresh: bool = False) -> Revision:
    """A cache that cannot be read or written only costs time."""
    path = _entry(executable.name)
    if not refresh:
        with suppress(InputError):
            return replace(load_profile(path), name=executable.name)
    from .probe import probe

    revision = probe(executable)
    with suppress(OSError):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(temporary := f"{path}.{os.urandom(6).hex()}", "w", encoding="utf-8") as file:
            file.write(profile_text(revision))
        os.replace(temporary, path)
    return revision


def _entry(tool: str) -> str:
    if not os.path.dirname(tool):
        from shutil import which

        tool = which(tool) or tool
    try:
        status = os.stat(tool)
    except OSError as error:
        raise ToolError(f"cannot run {tool}: {error.strerror}") from None
    steps = [(step.id, step.release, step.example) for step in all_steps()]
    identity = repr((os.path.realpath(tool), status.st_ino, status.st_size, status.st_mtime_ns, steps)).encode()
    folder = os.environ.get("XDG_CACHE_HOME") or os.path.join(os.path.expanduser("~"), ".cache")
    return os.path.join(folder, "irupgrade", f"{crc32(identity):08x}{adler32(identity):08x}.json")
