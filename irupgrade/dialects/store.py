"""Writing a dialect's schema file: each shape once with the releases that share it, one shape a line."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from .load import FORMAT_VERSION, Record

SECTIONS = ("enums", "attributes", "types", "ops")
_LONGEST_INLINE_CONSTRAINT = 48


def schema_text(dialect: str, by_release: Mapping[int, Record]) -> str:
    """The file for `dialect`, from what `extract.dialect_record` gave for each release."""
    releases = sorted(by_release)
    constraints: dict[str, Any] = {}
    sections = {}
    for section in SECTIONS:
        shared: dict[tuple[str, str], list[int]] = {}
        for release in releases:
            for record in by_release[release][section]:
                shared.setdefault((record["name"], _compact(_abbreviate(record, constraints))), []).append(release)
        ordered = sorted(shared.items(), key=lambda item: (item[0][0], item[1]))
        sections[section] = [
            _compact({"name": name, "releases": holders, **json.loads(shape)}) for (name, shape), holders in ordered
        ]
    header = {
        "format": FORMAT_VERSION,
        "dialect": dialect,
        "releases": releases,
        "releases_with_properties": [release for release in releases if by_release[release]["uses_properties"]],
    }
    parts = [f'"{key}":{_compact(value)}' for key, value in header.items()]
    entries = [f'"{key}":{_compact(constraints[key])}' for key in sorted(constraints)]
    parts.append('"constraints":{' + _lines(entries) + "}")
    parts += [f'"{section}":[{_lines(lines)}]' for section, lines in sections.items()]
    return "{" + _lines(parts) + "}\n"


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _lines(lines: list[str]) -> str:
    return "\n" + ",\n".join(lines) + "\n" if lines else ""


def _abbreviate(value: Any, table: dict[str, Any]) -> Any:
    if isinstance(value, dict):
        return {key: (_reference if key == "constraint" else _abbreviate)(item, table) for key, item in value.items()}
    return [_abbreviate(item, table) for item in value] if isinstance(value, list) else value


def _reference(constraint: Any, table: dict[str, Any]) -> Any:
    """Long constraints go in a table, under a digest so that a new one renames no other."""
    if not isinstance(constraint, list):
        return constraint
    constraint = [_reference(part, table) for part in constraint]
    text = _compact(constraint)
    if len(text) <= _LONGEST_INLINE_CONSTRAINT:
        return constraint
    key = "@" + hashlib.sha256(text.encode()).hexdigest()[:10]
    table[key] = constraint
    return key
