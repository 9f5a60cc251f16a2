"""The std dialect of LLVM 14."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.custom_parser import CustomParser
from irupgrade.text.ops.state import OperationState

from .arith import select
from .branches import switch_cases
from .registry import directive, parses

directive("std.SwitchOpCases")(switch_cases)
parses("std.select")(select)


@parses("std.constant")
def constant(parser: CustomParser, op: OperationState) -> None:
    """attr-dict attribute (`:` type)?, the type being there for an attribute that has none"""
    op.attribute_dictionary()
    value = op.attributes["value"] = parser.attribute()
    implied = ir.NONE if value == ir.UNIT else getattr(value, "type", None)
    op.add_results([implied or parser.colon_type()])
