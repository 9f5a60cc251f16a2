"""Remembering what a probe found, for as long as the build and the steps stay the same."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING
from zlib import adler32, crc32

from irupgrade.errors import InputError
from irupgrade.revisions import Revision

from .executable import Executable

if TYPE_CHECKING:
    from .probe import Consumer


def revision_of_executable(executable: Executable, *, refresh: bool = False) -> Revision:
    from .identity import identity_of_tool

    return remembered_probe(executable, identity_of_tool(executable.name), refresh=refresh)


def remembered_probe(consumer: Consumer, identity: object, *, refresh: bool = False) -> Revision:
    """With None for `identity` nothing is remembered. A cache that cannot be read or written only costs time."""
    from irupgrade.revisions.profile import load_profile, profile_text

    path = None if identity is None else _entry(identity)
    if path and not refresh:
        with suppress(InputError):
            return replace(load_profile(path), name=consumer.name)
    from .probe import probe

    revision = probe(consumer)
    if path:
        with suppress(OSError):
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(temporary := f"{path}.{os.urandom(6).hex()}", "w", encoding="utf-8") as file:
                file.write(profile_text(revision))
            os.replace(temporary, path)
    return revision


def _entry(identity: object) -> str:
    from .identity import identity_of_steps

    key = ascii((identity, identity_of_steps())).encode()
    folder = os.environ.get("XDG_CACHE_HOME") or os.path.join(os.path.expanduser("~"), ".cache")
    return os.path.join(folder, "irupgrade", f"{crc32(key):08x}{adler32(key):08x}.json")
