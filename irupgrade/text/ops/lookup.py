"""Finding the custom syntax of a dialect. It is imported when a file first needs it."""

from __future__ import annotations

from irupgrade.schema import schema_cache
from irupgrade.schema.registry import blame_package, find_dialect, part_of

from .common import lists
from .syntax import Syntax

COMMON = lists.SYNTAX
"""The directives that MLIR offers to every dialect."""


@schema_cache
def syntax_of(name: str) -> Syntax:
    dialect = find_dialect(name)
    own = dialect and part_of(dialect, "syntax")
    if own and not isinstance(own, Syntax):
        blame_package(name, "syntax", TypeError(f"it must be a Syntax, and is a {type(own).__name__}"))
    return Syntax(COMMON, own) if own else COMMON
