"""The custom syntax of the pdl_interp dialect."""

from __future__ import annotations

from collections.abc import Sequence

from irupgrade import ir
from irupgrade.dialects.pdl import syntax as pdl
from irupgrade.dialects.pdl.types import TYPE, VALUE, range_of
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.functions import parse_function, print_function
from irupgrade.text.ops.common.named_values import parse_named_values, print_named_values
from irupgrade.text.ops.state import Argument, OperationState
from irupgrade.text.ops.syntax import Inferred, Syntax, Written

SYNTAX = Syntax(pdl.SYNTAX)

SYNTAX.parses("pdl_interp.func")(parse_function)
SYNTAX.prints("pdl_interp.func")(print_function)
SYNTAX.parses_directive("CreateOperationOpAttributes")(parse_named_values)
SYNTAX.prints_directive("CreateOperationOpAttributes")(print_named_values)


@SYNTAX.parses_directive("CreateOperationOpResults")
def parse_results(parser: OpAsmParser, op: OperationState) -> tuple[list[Use], list[ir.Type], ir.Attribute | None]:
    """(`->` (`<` `inferred` `>` | `(` use,+ `:` type,+ `)`))?"""
    if not parser.accept("->"):
        return [], [], None
    if parser.accept("<"):
        parser.expect_keyword("inferred")
        parser.expect(">")
        return [], [], ir.UnitAttr()
    parser.expect("(")
    uses = parser.uses()
    parser.expect(":")
    types = parser.types()
    parser.expect(")")
    return uses, types, None


@SYNTAX.prints_directive("CreateOperationOpResults")
def print_results(
    printer: OpAsmPrinter, values: Sequence[ir.Value], types: Sequence[ir.Type], inferred: ir.Attribute | None
) -> None:
    """(`->` (`<` `inferred` `>` | `(` use,+ `:` type,+ `)`))?"""
    if inferred or values:
        printer.write("->", "<inferred>" if inferred else printer.uses_and_types(values))


@SYNTAX.parses("pdl_interp.foreach")
def parse_foreach(parser: OpAsmParser, op: OperationState) -> None:
    """value `:` type `in` use region attr-dict `->` successor"""
    element = Argument(parser.argument_name(), ir.Value(parser.colon_type()))
    parser.expect_keyword("in")
    op.add_operands([parser.use()], range_of(element.value.type))
    op.add_region(parser.region([element]))
    op.attribute_dictionary()
    parser.expect("->")
    op.op.successors = (parser.successor(),)


@SYNTAX.prints("pdl_interp.foreach")
def print_foreach(printer: OpAsmPrinter, op: ir.Op) -> None:
    """value `:` type `in` use region attr-dict `->` successor"""
    element = op.regions[0].entry.arguments
    printer.write(printer.uses(element), ":", printer.types(element), "in", printer.uses(op.operands), op.regions[0])
    printer.dictionary()
    printer.write("->", printer.name(op.successors[0]))


@SYNTAX.infers("pdl_interp.extract")
def extracted_range(parser: OpAsmParser, op: OperationState, types: Written) -> Inferred:
    return {"range": range_of(types["result"][0])}


@SYNTAX.infers("pdl_interp.get_value_type")
def typed_value(parser: OpAsmParser, op: OperationState, types: Written) -> Inferred:
    return {"value": VALUE if types["result"] == [TYPE] else range_of(VALUE)}
