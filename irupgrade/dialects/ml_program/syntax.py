"""The custom syntax of the ml_program dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.functions import parse_function, print_function, visibility
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import NoPrinter, Syntax

SYNTAX = Syntax()

SYNTAX.parses("ml_program.func", "ml_program.subgraph")(parse_function)
SYNTAX.prints("ml_program.func", "ml_program.subgraph")(print_function)


@SYNTAX.parses_directive("SymbolVisibility")
def parse_required_visibility(parser: OpAsmParser, op: OperationState) -> ir.Attribute:
    """`public` | `private` | `nested`"""
    visibility(parser, op)
    if "sym_visibility" not in op.attributes:
        raise parser.error("expected `public`, `private` or `nested`")
    return op.attributes["sym_visibility"]


@SYNTAX.prints_directive("SymbolVisibility")
def print_required_visibility(printer: OpAsmPrinter, visibility: ir.Attribute | None) -> None:
    """`public` | `private` | `nested`"""
    if not isinstance(visibility, ir.StringAttr):
        raise NoPrinter
    printer.write(visibility.value)


@SYNTAX.parses_directive("TypedInitialValue")
def parse_typed_initial_value(parser: OpAsmParser, op: OperationState) -> tuple[ir.Attribute, ir.Attribute | None]:
    """(`(` attribute `)`)? `:` type"""
    value = None
    if parser.accept("("):
        value = parser.attribute()
        parser.expect(")")
    return ir.TypeAttr(parser.colon_type()), value


@SYNTAX.prints_directive("TypedInitialValue")
def print_typed_initial_value(printer: OpAsmPrinter, type: ir.Attribute | None, value: ir.Attribute | None) -> None:
    """(`(` attribute `)`)? `:` type"""
    if type is None:
        raise NoPrinter
    printer.attach("" if value is None else f"({printer.nodes(value)})")
    printer.write(":", printer.nodes(type))


@SYNTAX.parses_directive("TokenOrdering")
def parse_token_ordering(parser: OpAsmParser, op: OperationState) -> tuple[list[Use], ir.Type]:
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


@SYNTAX.prints_directive("TokenOrdering")
def print_token_ordering(printer: OpAsmPrinter, consumed: list[ir.Value], produced: list[ir.Type]) -> None:
    """`ordering` `(` (`(` `)` | use,+) `->` type `)`"""
    printer.attach(f" ordering({printer.uses(consumed) or '()'} -> {printer.nodes.joined(produced)})")
