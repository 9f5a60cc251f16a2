"""The version sections of upstream dialects, which builds have written since late 2026."""

from __future__ import annotations

from irupgrade.errors import InputError

from .container import Container
from .primitives import Cursor

# Version 1 of both adds `dlti` to the properties of `builtin.module` and `func.func`.
_NEWEST = {"builtin": 1, "func": 1}


def foreign_versions(container: Container, name: str) -> dict[str, bytes]:
    """The sections to write again. The others describe bytes that we decode, and earlier builds reject them."""
    for dialect, section in container.dialect_versions.items():
        if dialect in _NEWEST and (version := Cursor(section).varint()) > _NEWEST[dialect]:
            raise InputError(
                f"{name}: version {version} of the {dialect} dialect's bytecode is newer than this irupgrade knows."
                " Have its producer print generic syntax"
            )
    return {dialect: section for dialect, section in container.dialect_versions.items() if dialect not in _NEWEST}
