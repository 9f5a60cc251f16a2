"""How a file records its revision: MLIR's producer string, and the stamp that irupgrade leaves in its place."""

from __future__ import annotations

import re

from irupgrade.errors import InputError

from .features import FIRST_NUMBERED_DOT_ONE
from .revision import DialectVersion, Revision

STAMP_PREFIX = "irupgrade/"
STAMP_COMMENT = re.compile(rf"^[ \t]*// ({STAMP_PREFIX}\d[^\r\n]*)", re.MULTILINE)
_STAMP_VERSION = 1
_STAMP = re.compile(
    rf"{STAMP_PREFIX}{_STAMP_VERSION} revision=(\d\d)(?:-(\d\d))?((?: [+-][\w.-]+)*)((?: \w+=[\w.-]+)*)", re.ASCII
)
_PRODUCER = re.compile(r"MLIR(\d\d)\.(\d{1,4})\.(\d{1,4})(.*)")


def stamp_of(revision: Revision) -> str:
    """A build between releases is a range, and `+step` or `-step` for each step that is known of it.

    Then comes `dialect=version` for each dialect that was taken to a version of its own.
    """
    span = f"{revision.oldest}" if revision.oldest == revision.newest else f"{revision.oldest}-{revision.newest}"
    steps = [f" +{step}" for step in sorted(revision.taken)] + [f" -{step}" for step in sorted(revision.missing)]
    versions = [f" {each.dialect}={each.name}" for each in revision.versions]
    return f"{STAMP_PREFIX}{_STAMP_VERSION} revision={span}{''.join(steps + versions)}"


def revision_of_stamp(stamp: str) -> Revision:
    found = _STAMP.fullmatch(stamp.strip())
    if not found or int(found[2] or found[1]) < int(found[1]):
        raise InputError(f"the stamp {stamp!r} is damaged, or was written by a newer irupgrade")
    taken, missing = (frozenset(each[1:] for each in found[3].split() if each[0] == sign) for sign in "+-")
    versions = tuple(DialectVersion(*each.partition("=")[::2]) for each in found[4].split())
    return Revision(int(found[1]), int(found[2] or found[1]), taken=taken, missing=missing, versions=versions)


def revision_of_producer(producer: str) -> Revision | None:
    """`MLIR19.1.7` is release 19. `MLIR19.0.0git` is any commit after the 18 branch and before the 19 one."""
    if producer.startswith(STAMP_PREFIX):
        return revision_of_stamp(producer)
    found = _PRODUCER.fullmatch(producer)
    if not found:
        return None
    major = int(found[1])
    unreleased = found[2] == found[3] == "0" and ("git" in found[4] or major >= FIRST_NUMBERED_DOT_ONE)
    return Revision(major - unreleased, major)
