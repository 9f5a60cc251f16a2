"""A revision is what is known about the upstream changes that a build has taken."""

from __future__ import annotations

from dataclasses import dataclass

from irupgrade.errors import UsageError

OLDEST, LATEST = 14, 22
RELEASES = range(OLDEST, LATEST + 1)


@dataclass(frozen=True)
class Revision:
    """A build that has every change of release `oldest`, and none made after release `newest`.

    Of the changes in between it may have any. `inferred` marks a range that was worked out from the forms in a file.
    """

    oldest: int
    newest: int
    inferred: bool = False

    @classmethod
    def release(cls, number: int) -> Revision:
        return cls(number, number)

    def has_changes_of(self, release: int) -> bool | None:
        """Whether the build has a change that `release` was the first to hold; None if it may or may not."""
        if release <= self.oldest:
            return True
        return None if release <= self.newest else False

    def __str__(self) -> str:
        return f"LLVM {self.oldest}" if self.oldest == self.newest else f"LLVM {self.oldest} to {self.newest}"


ANY_REVISION = Revision(OLDEST, LATEST)


def parse_revision(text: str) -> Revision:
    """`22`, `22.1.8`, `llvmorg-22.1.8` or `latest`."""
    spelling = text.strip().lower()
    major = LATEST if spelling == "latest" else _major_version(spelling.removeprefix("llvmorg-"))
    if major is None or major not in RELEASES:
        raise UsageError(
            f"unknown revision {text!r}: give an LLVM release from {OLDEST} to {LATEST}"
            f" (as `{LATEST}`, `{LATEST}.1.8` or `llvmorg-{LATEST}.1.8`), or `latest`"
        )
    return Revision.release(major)


def _major_version(text: str) -> int | None:
    if text in map(str, RELEASES):
        return int(text)
    from packaging.version import Version  # slow to import, and a bare number needs none of it

    try:
        return Version(text).major
    except ValueError:
        return None
