"""How a file records its revision: MLIR's producer string, and the stamp that irupgrade leaves in its place."""

from __future__ import annotations

import re

from irupgrade.errors import InputError

from .revision import Revision

STAMP_PREFIX = "irupgrade/"
STAMP_COMMENT = re.compile(rf"^[ \t]*// ({STAMP_PREFIX}\d[^\r\n]*)", re.MULTILINE)
_STAMP_VERSION = 1
_STAMP = re.compile(rf"{STAMP_PREFIX}{_STAMP_VERSION} revision=(\d\d)")
_PRODUCER = re.compile(r"MLIR(\d\d)\.(\d{1,4})\.(\d{1,4})(.*)")
_FIRST_RELEASE_NUMBERED_DOT_ONE = 18


def stamp_of(revision: Revision) -> str:
    return f"{STAMP_PREFIX}{_STAMP_VERSION} revision={revision.newest}"


def revision_of_stamp(stamp: str) -> Revision:
    found = _STAMP.fullmatch(stamp.strip())
    if not found:
        raise InputError(f"the stamp {stamp!r} is damaged, or was written by a newer irupgrade")
    return Revision.release(int(found[1]))


def revision_of_producer(producer: str) -> Revision | None:
    """`MLIR19.1.7` is release 19. `MLIR19.0.0git` is any commit after the 18 branch and before the 19 one."""
    if producer.startswith(STAMP_PREFIX):
        return revision_of_stamp(producer)
    found = _PRODUCER.fullmatch(producer)
    if not found:
        return None
    major = int(found[1])
    unreleased = found[2] == found[3] == "0" and ("git" in found[4] or major >= _FIRST_RELEASE_NUMBERED_DOT_ONE)
    return Revision(major - unreleased, major)
