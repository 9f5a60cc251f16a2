"""The custom syntax of the std dialect of LLVM 14."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.branches import parse_switch_cases, print_switch_cases
from irupgrade.text.ops.common.simple import parse_select, print_select
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()

SYNTAX.parses_directive("SwitchOpCases")(parse_switch_cases)
SYNTAX.prints_directive("SwitchOpCases")(print_switch_cases)
SYNTAX.parses("std.select")(parse_select)
SYNTAX.prints("std.select")(print_select)


@SYNTAX.parses("std.constant")
def parse_constant(parser: OpAsmParser, op: OperationState) -> None:
    """attr-dict attribute (`:` type)?, the type being there for an attribute that has none"""
    op.attribute_dictionary()
    value = op.attributes["value"] = parser.attribute()
    implied = ir.NONE if value == ir.UNIT else getattr(value, "type", None)
    op.add_results([implied or parser.colon_type()])


@SYNTAX.prints("std.constant")
def print_constant(printer: OpAsmPrinter, op: ir.Op) -> None:
    """attr-dict attribute (`:` type)?, the type being there for an attribute that has none"""
    value = printer.take_as("value", ir.Attribute)
    printer.dictionary()
    printer.write(
        printer.nodes(value), "" if value == ir.UNIT or hasattr(value, "type") else f": {printer.types(op.results)}"
    )
