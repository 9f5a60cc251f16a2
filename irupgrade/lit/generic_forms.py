"""Patterns in generic syntax, where a tool's print changed though every release still reads the old one."""

from __future__ import annotations

import re

from irupgrade.revisions import Revision
from irupgrade.schema import op_history, property_names

from .history import printing_release

_HOLE = r"\{\{[^\n]*?\}\}"
_ENTRIES = rf"(?:{_HOLE}|[^{{}}])*"
_GENERIC = re.compile(
    rf'"(?P<name>\w+\.[\w.]+)"\((?P<operands>[^()\n]*)\)'
    rf"(?:(?P<blank>\s+)(?P<angle><)?\{{(?!\{{)(?P<entries>{_ENTRIES})\}}(?(angle)>))?"
)
_KEY = re.compile(r"(?:^|,\s+)([A-Za-z_][\w.]*)(?= =)")
_LIKE_GENERIC = "operands attr-dict `:` functional-type(operands, results)"


def as_printed_by(target: Revision, pattern: str, *, prints_generic: bool) -> str:
    """It needs neither the op's types nor its values, so it also serves where the pattern shows only a part."""

    def reprint(found: re.Match[str]) -> str:
        name, entries = found["name"], found["entries"]
        release = printing_release(target, name.partition(".")[0])
        if not prints_generic and _has_gained_plain_syntax(name, release):
            dictionary = f"{found['blank']}{{{entries}}}" if entries is not None else ""
            return f"{name} {found['operands']}".rstrip() + dictionary
        keys = set(_KEY.findall(entries or ""))
        if keys and not found["angle"] and keys <= property_names(name, release):
            return f'"{name}"({found["operands"]}){found["blank"]}<{{{entries}}}>'
        return found[0]

    return _GENERIC.sub(reprint, pattern)


def _has_gained_plain_syntax(name: str, release: int) -> bool:
    """A custom syntax that is the generic one without its quotes and parentheses."""
    history = op_history(name)
    had_none = any(not (shape.syntax or shape.parsed_in_cpp) for each, shape in history.items() if each < release)
    return had_none and release in history and " ".join((history[release].syntax or "").split()) == _LIKE_GENERIC
