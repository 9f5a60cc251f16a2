"""The arith dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.custom_parser import CustomParser
from irupgrade.text.ops.state import OperationState

from .registry import parses


@parses("arith.select")
def select(parser: CustomParser, op: OperationState) -> None:
    """use `,` use `,` use attr-dict `:` (condition-type `,`)? type"""
    uses = parser.uses()
    op.attribute_dictionary()
    condition, type = ir.I1, parser.colon_type()
    types = [type, parser.type()] if parser.accept(",") else [condition, type]
    op.add_operands(uses, [*types, types[1]])
    op.add_results(types[1:])
