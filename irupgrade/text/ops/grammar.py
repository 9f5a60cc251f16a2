"""Which op a name in custom syntax stands for at a release, and what reads it."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.records import dataclass
from irupgrade.schema import OpShape, op_history, schema_cache
from irupgrade.text.custom.registry import Completion, NoParser, OpParser, find_completion, find_parser

from .fields import populated_defaults
from .format_parser import FormatReader

_LAST_WITH_STD = 14


@dataclass(frozen=True)
class Grammar:
    shape: OpShape
    read: OpParser
    complete: Completion | None
    defaults: dict[str, ir.Attribute]


def full_names(word: str, default_dialect: str, release: int) -> list[str]:
    """The ops that `word` may mean, the first that exists counting."""
    if "." in word:
        return [word]
    dialects = [default_dialect, "std" if release <= _LAST_WITH_STD else ""]
    return [f"{dialect}.{word}" for dialect in dialects if dialect]


@schema_cache
def grammar_of(name: str, release: int) -> Grammar | None:
    """None if the release has no such op, or only the generic syntax for it. Raises NoParser."""
    shape = op_history(name).get(release)
    if shape is None:
        return None
    read = find_parser(name, release, parsed_in_cpp=shape.parsed_in_cpp)
    if read is None and shape.syntax:
        read = FormatReader(shape, release)
    if read is None and shape.parsed_in_cpp:
        raise NoParser("its syntax")
    return Grammar(shape, read, find_completion(name), populated_defaults(shape, release)) if read else None
