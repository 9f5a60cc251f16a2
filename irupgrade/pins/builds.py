"""What a saved result says, whatever its format."""

from __future__ import annotations

import re
from typing import NamedTuple

HASH = re.compile("[0-9a-f]{7,40}")

# Buildbot's results, in the order of their codes. An exception is a fault of Buildbot's own.
_BUILDBOT = ("success", "warnings", "failure", "skipped", "exception", "retry", "cancelled")
_GREEN = ("success", "warnings", "warning", "successful", "succeeded", "green", "pass", "passed", "ok")
_RED = ("failure", "failed", "fail", "red")
_SILENT = ("skipped", "exception", "retry", "retried", "cancelled", "canceled", "running", "pending", "")
_VERDICTS: dict[str, bool | None] = dict.fromkeys(_GREEN, True) | dict.fromkeys(_RED, False) | dict.fromkeys(_SILENT)
_VERDICTS |= {f"{code}{point}": _VERDICTS[name] for code, name in enumerate(_BUILDBOT) for point in ("", ".0")}


class Build(NamedTuple):
    builder: str
    commit: str  # empty if the build names none
    is_green: bool | None  # None if it says nothing
    number: int | None = None  # among its builder's builds
    asked_for: str = ""  # the commit that it was started on, where `commit` may be of another repository


def is_result(text: str) -> bool:
    return text.lower() in _VERDICTS


def verdict_of(result: str) -> bool | None:
    if not is_result(result):
        raise ValueError(f"the result {result[:40]!r} is none of {', '.join(_BUILDBOT)}, or their codes 0 to 6")
    return _VERDICTS[result.lower()]


def commit_of(text: str) -> str:
    if text and not HASH.fullmatch(text.lower()):
        is_number = re.fullmatch(r"[\d.,]+(e\+?\d+)?", text.lower())
        hint = ". If a spreadsheet took it for a number, import that column as text" if is_number else ""
        raise ValueError(f"the commit {text[:60]!r} is not 7 to 40 hex digits{hint}")
    return text.lower()
