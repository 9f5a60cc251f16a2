"""`tosa.target_env`: the version, level, profiles and extensions that a module is for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from irupgrade import ir

NAME = "tosa.target_env"

_FIELDS = re.compile(
    r'target_env\s*<\s*specification_version\s*=\s*"?([\w.]+)"?\s*,\s*level\s*=\s*"?(\w+)"?\s*,'
    r"\s*profiles\s*=\s*\[(.*?)\]\s*,\s*extensions\s*=\s*\[(.*?)\]\s*>",
    re.DOTALL,
)


class Environment(NamedTuple):
    version: str
    level: str
    profiles: tuple[str, ...]
    extensions: tuple[str, ...]

    @property
    def attribute(self) -> ir.Attribute:
        level = self.level if self.level.isidentifier() else f'"{self.level}"'
        lists = f"profiles = [{', '.join(self.profiles)}], extensions = [{', '.join(self.extensions)}]"
        return ir.DialectAttr(
            "tosa", (f'target_env<specification_version = "{self.version}", level = {level}, {lists}>',)
        )

    def __str__(self) -> str:
        profiles, extensions = (", ".join(each) or "none" for each in (self.profiles, self.extensions))
        return f"profiles {profiles}; extensions {extensions}; level {self.level}"


def environment_of(op: ir.Op) -> Environment | None:
    attribute = op.attributes.get(NAME)
    if attribute is None:
        return None
    found = isinstance(attribute, ir.DialectAttr) and _FIELDS.fullmatch("".join(map(str, attribute.body)).strip())
    if not found:
        raise ir.Malformed(f"`{NAME}` must have a version, a level, profiles and extensions")
    profiles, extensions = (tuple(re.findall(r"\w+", each)) for each in (found[3], found[4]))
    return Environment(found[1], found[2], profiles, extensions)


def environment_around(op: ir.Op) -> Environment | None:
    parent = op.parent_op
    return environment_of(op) or (environment_around(parent) if parent else None)


def governed_by(holder: ir.Op) -> Iterator[ir.Op]:
    """The TOSA ops within, but for those that have an environment nearer to them."""
    others = {inner for op in holder.walk() if op is not holder and NAME in op.attributes for inner in op.walk()}
    return (op for op in holder.walk() if op.dialect == "tosa" and op not in others)
