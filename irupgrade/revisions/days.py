"""A day of llvm-project's main branch as a revision: the branch as it stood at the end of that day, in UTC."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date
from typing import Protocol

from irupgrade.errors import UsageError

from .features import BRANCHED, OLDEST
from .revision import Revision

Landing = str | tuple[str, str]
"""A day as `2025-02-19`, or the first and the last on which it may have been. Empty if nothing is known."""


class Change(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def landed(self) -> Landing: ...


def revision_of_day(day: str, changes: Iterable[Change]) -> Revision:
    """A change whose window holds the day is not placed."""
    try:
        date.fromisoformat(day)
    except ValueError as error:
        raise UsageError(f"{day} is no day: {error}") from None
    branched = [release for release, branch_day in BRANCHED.items() if branch_day <= day]
    if not branched:
        raise UsageError(f"{day} is before LLVM {OLDEST} branched, on {BRANCHED[OLDEST]}, and irupgrade starts there")
    taken, missing = set(), set()
    for change in (each for each in changes if each.landed):
        first, last = (change.landed, change.landed) if isinstance(change.landed, str) else change.landed
        if last <= day:
            taken.add(change.id)
        elif day < first:
            missing.add(change.id)
    return Revision(branched[-1], branched[-1] + 1, name=day, taken=frozenset(taken), missing=frozenset(missing))
