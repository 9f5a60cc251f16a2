"""What reads an op's custom syntax at a release."""

from __future__ import annotations

from dataclasses import dataclass

from irupgrade import ir
from irupgrade.schema import OpShape, op_history, schema_cache

from .fields import populated_defaults
from .format_parser import FormatReader
from .lookup import syntax_of
from .syntax import NoParser, OpParser


@dataclass(frozen=True)
class Grammar:
    shape: OpShape
    read: OpParser
    complete: OpParser | None
    defaults: dict[str, ir.Attribute]


@schema_cache
def grammar_of(name: str, release: int) -> Grammar | None:
    """None if the release has no such op, or only the generic syntax for it. Raises NoParser."""
    shape = op_history(name).get(release)
    if shape is None:
        return None
    syntax = syntax_of(name.partition(".")[0])
    read = syntax.find_parser(name, release, parsed_in_cpp=shape.parsed_in_cpp)
    if read is None and shape.syntax:
        read = FormatReader(shape, release)
    if read is None and shape.parsed_in_cpp:
        raise NoParser("its syntax")
    return Grammar(shape, read, syntax.completions.get(name), populated_defaults(shape, release)) if read else None
