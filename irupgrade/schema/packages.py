"""What installed packages offer to irupgrade."""

from __future__ import annotations

import sys
from functools import cache
from importlib.metadata import EntryPoint, entry_points

DIALECTS = "irupgrade.dialects"
SCHEMAS = "irupgrade.schemas"
STEPS = "irupgrade.migrations"
VERSIONS = "irupgrade.versions"


def offered(group: str, name: str | None = None) -> tuple[EntryPoint, ...]:
    """By name, and without irupgrade's own, which repeat what its dialects declare."""
    return tuple(each for each in _installed(tuple(sys.path)) if each.group == group and name in (None, each.name))


def package_of(entry: EntryPoint) -> str:
    return (entry.dist and entry.dist.name) or entry.module


@cache
def _installed(_path: tuple[str, ...]) -> list[EntryPoint]:
    """Looked for again when the path has changed."""
    everything = entry_points()
    found = [each for group in (DIALECTS, SCHEMAS, STEPS, VERSIONS) for each in everything.select(group=group)]
    others = [each for each in found if not each.value.startswith("irupgrade.")]
    return sorted(others, key=lambda each: (each.name, each.value))
