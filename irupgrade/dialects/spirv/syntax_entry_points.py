"""The custom syntax of the ops that say how a SPIR-V module is entered."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.fields import number
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from .names import ops
from .syntax_enums import parse_quoted, quoted

SYNTAX = Syntax()


def _references(parser: OpAsmParser) -> list[ir.Attribute]:
    return [ir.SymbolRefAttr(name) for name in parser.separated(parser.symbol_name)]


@SYNTAX.parses(*ops("EntryPoint"), "spirv.ARM.GraphEntryPoint")
def parse_entry_point(parser: OpAsmParser, op: OperationState) -> None:
    """execution-model symbol-name,+. That of a graph has no model."""
    if op.field("execution_model"):
        parse_quoted(parser, op, "execution_model")
    op.attributes["fn"], *interface = _references(parser)
    op.attributes["interface"] = ir.ArrayAttr(tuple(interface))


@SYNTAX.prints(*ops("EntryPoint"), "spirv.ARM.GraphEntryPoint")
def print_entry_point(printer: OpAsmPrinter, op: ir.Op) -> None:
    """execution-model symbol-name,+"""
    printer.write(quoted(printer, "execution_model") if printer.field("execution_model") else "")
    function, interface = printer.take_as("fn", ir.SymbolRefAttr), printer.take_as("interface", ir.ArrayAttr)
    printer.write(printer.nodes.joined([function, *interface.items]))


@SYNTAX.parses(*ops("ExecutionMode"), "spirv.ExecutionModeId")
def parse_execution_mode(parser: OpAsmParser, op: OperationState) -> None:
    """symbol-name mode ((`,` integer)* | symbol-name,+)"""
    op.attributes["fn"] = ir.SymbolRefAttr(parser.symbol_name())
    parse_quoted(parser, op, "execution_mode")
    values = _references(parser) if op.shape.name == "spirv.ExecutionModeId" else []
    while parser.accept(","):
        values.append(number(parser, ir.I32))
        if parser.accept(":"):
            parser.type()
    op.attributes["values"] = ir.ArrayAttr(tuple(values))


@SYNTAX.prints(*ops("ExecutionMode"), "spirv.ExecutionModeId")
def print_execution_mode(printer: OpAsmPrinter, op: ir.Op) -> None:
    """symbol-name mode ((`,` integer)* | symbol-name,+)"""
    printer.write(printer.nodes(printer.take_as("fn", ir.SymbolRefAttr)), quoted(printer, "execution_mode"))
    if op.name == "spirv.ExecutionModeId":
        printer.write(printer.nodes.joined(printer.take_as("values", ir.ArrayAttr).items))
    else:
        printer.attach("".join(f", {value}" for value in printer.take_integers("values")))
