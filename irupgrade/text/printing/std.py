"""The std dialect of LLVM 14."""

from __future__ import annotations

from irupgrade import ir

from .line import Line
from .registry import prints
from .shared import select, switch_cases

prints("std.SwitchOpCases")(switch_cases)
prints("std.select")(select)


@prints("std.constant")
def constant(line: Line, op: ir.Op) -> None:
    """attr-dict attribute (`:` type)?, the type being there for an attribute that has none"""
    value = line.take_as("value", ir.Attribute)
    line.dictionary()
    line.write(line.nodes(value), "" if value == ir.UNIT or hasattr(value, "type") else f": {line.types(op.results)}")
