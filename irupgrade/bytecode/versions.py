"""The version sections of upstream dialects, which builds have written since late 2026."""

from __future__ import annotations

from irupgrade.errors import InputError
from irupgrade.schema.registry import quirks_of

from .container import Container
from .primitives import Cursor


def foreign_versions(container: Container, name: str) -> dict[str, bytes]:
    """The sections to write again. The others describe bytes that we decode, and earlier builds reject them."""
    foreign = {}
    for dialect, section in container.dialect_versions.items():
        newest = quirks_of(dialect).bytecode_version
        if newest is None:
            foreign[dialect] = section
        elif (version := Cursor(section).varint()) > newest:
            raise InputError(
                f"{name}: version {version} of the {dialect} dialect's bytecode is newer than this irupgrade knows."
                " Have its producer print generic syntax"
            )
    return foreign
