"""The ml_program dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.custom_parser import CustomParser
from irupgrade.text.ops.state import OperationState, Use

from .functions import function, visibility
from .registry import directive, parses

parses("ml_program.func", "ml_program.subgraph")(function)


@directive("ml_program.SymbolVisibility")
def required_visibility(parser: CustomParser, op: OperationState) -> ir.Attribute:
    """`public` | `private` | `nested`"""
    visibility(parser, op)
    if "sym_visibility" not in op.attributes:
        raise parser.error("expected `public`, `private` or `nested`")
    return op.attributes["sym_visibility"]


@directive("ml_program.TypedInitialValue")
def typed_initial_value(parser: CustomParser, op: OperationState) -> tuple[ir.Attribute, ir.Attribute | None]:
    """(`(` attribute `)`)? `:` type"""
    value = None
    if parser.accept("("):
        value = parser.attribute()
        parser.expect(")")
    return ir.TypeAttr(parser.colon_type()), value


@directive("ml_program.TokenOrdering")
def token_ordering(parser: CustomParser, op: OperationState) -> tuple[list[Use], ir.Type]:
    """`ordering` `(` (`(` `)` | use,*) `->` type `)`"""
    parser.expect_keyword("ordering")
    parser.expect("(")
    consumed = parser.uses()
    if not consumed and parser.accept("("):
        parser.expect(")")
    parser.expect("->")
    produced = parser.type()
    parser.expect(")")
    return consumed, produced
