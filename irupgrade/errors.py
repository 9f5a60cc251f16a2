"""Everything that irupgrade raises on purpose."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass


class Error(Exception):
    """The base of irupgrade's errors. `exit_status` is what the command exits with."""

    exit_status = 3


class UsageError(Error):
    """The arguments make no sense: an unknown revision, or one that contradicts the file."""

    exit_status = 2


class InputError(Error):
    """The input is missing, damaged, or not MLIR that irupgrade can read."""

    def __reduce__(self) -> tuple[type[InputError], tuple[str]]:
        """The kinds of it that are not public hold the whole input, and cannot be made from a message."""
        return InputError, (str(self),)


class ToolError(Error):
    """A tool that the user named is missing, hangs, crashes or is no MLIR tool."""


class ToolCrash(ToolError):
    """It died on what it was given."""


class OutputError(Error):
    """The output could not be written."""


@dataclass(frozen=True)
class Finding:
    """Something to tell the user about one place in the IR. Only `check` fills in `kind`."""

    message: str
    place: str = ""
    op: str = ""
    step: str = ""
    upstream: str = ""
    remedy: str = ""
    id: str = ""
    kind: str = ""
    file: str = ""
    line: int | None = None
    column: int | None = None

    def __str__(self) -> str:
        text = ": ".join(part for part in (self.place, self.op, self.message) if part)
        cause = ", ".join(part for part in (self.step or (self.kind and self.id), self.upstream) if part)
        return text + (f" [{cause}]" if cause else "") + (f"\n  {self.remedy}" if self.remedy else "")


class BlockedError(Error):
    """The IR was read, but cannot be taken to the target. `blockers` holds every reason."""

    exit_status = 1

    def __init__(self, blockers: Sequence[Finding]) -> None:
        super().__init__(tuple(blockers))
        self.blockers = tuple(blockers)

    def __str__(self) -> str:
        return "\n".join(map(str, self.blockers))
