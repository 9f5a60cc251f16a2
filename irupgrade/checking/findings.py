"""What `check` gives back."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from irupgrade.errors import Finding

Verdict = Literal["compatible", "unchecked", "upgradable", "downgradable", "blocked", "unreadable"]
AsIs = Literal["correct", "rejected", "misread", "unknown"]


RUN_UP = "Run `irupgrade up` on the file."
RUN_DOWN = "Run `irupgrade down` on the file."


@dataclass(eq=False)
class Findings(list[Finding]):
    """All that is wrong with one file for one target. The list is empty if nothing is known to be."""

    file: str
    target: str
    verdict: Verdict
    as_is: AsIs
    """What the consumer makes of the file without an upgrade."""
    source: str = ""
    """The revision that the file was taken to be from."""
    unchecked: tuple[str, ...] = ()
    """The dialects without a schema."""
    doubts: tuple[Finding, ...] = ()
    """What could not be checked. A strict check has these in the list instead."""
    stale: tuple[Finding, ...] = ()
    """The CHECK and RUN lines that are out of date. A check with `lit` has these in the list instead."""

    def __repr__(self) -> str:
        return f"<{self.file} is {self.verdict} for {self.target}: {list(self)}>"

    def holding(self, findings: Iterable[Finding]) -> Findings:
        self.extend(findings)
        return self


def as_is_of(kinds: Iterable[str]) -> AsIs:
    """One op that the consumer rejects keeps it from misreading the others."""
    found = set(kinds)
    return "rejected" if "rejected" in found else "misread" if "misread" in found else "unknown" if found else "correct"
