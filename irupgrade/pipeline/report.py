"""What an upgrade tells of its work."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from irupgrade.errors import Error, Finding


@dataclass(frozen=True)
class Report:
    source: str
    """The revision that the input was taken to be from, such as `LLVM 19` or `LLVM 17 to 18`."""
    reason: str
    """How that is known."""
    target: str
    changes: Mapping[str, int]
    """For each step that applied, by id and in order, how many ops it changed."""
    warnings: tuple[Finding, ...]
    passed_through: tuple[str, ...]
    """The dialects without a schema, whose ops, attributes and types were carried unchanged and unchecked."""
    reencoded: int = 0
    """How many ops had their properties written anew, in a way that does not depend on the consumer's layout."""
    mended: tuple[Finding, ...] = ()
    """With `lit`, the CHECK and RUN lines that were changed."""
    left: tuple[Finding, ...] = ()
    """With `lit`, what was left as it is and needs a hand."""


class FileUpgrade(NamedTuple):
    """What became of one file among many. It has either a `report` or an `error`."""

    file: str
    output: str
    changed: bool
    report: Report | None
    error: Error | None
