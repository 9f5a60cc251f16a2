"""The custom syntax of the gpu dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.functions import parse_signature, print_signature
from irupgrade.text.ops.common.later_formats import later_formats
from irupgrade.text.ops.common.warps import parse_warp_execute, print_warp_execute
from irupgrade.text.ops.field_printer import case_name, symbol
from irupgrade.text.ops.fields import enum_keyword
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from . import syntax_launch
from .syntax_attributions import parse_attributions, print_attributions

_LAYOUT = "`leadDimension` $leadDimension (`transpose` $transpose^)?"
_LATER_CLAUSES = {
    "gpu.subgroup_mma_compute": "(`a_transpose` $a_transpose^)? (`b_transpose` $b_transpose^)?",
    "gpu.subgroup_mma_load_matrix": _LAYOUT,
    "gpu.subgroup_mma_store_matrix": _LAYOUT,
}

SYNTAX = Syntax(syntax_launch.SYNTAX, later_formats(_LATER_CLAUSES))

_DEFAULT_HANDLER = ir.DialectAttr("gpu", ("select_object",))

SYNTAX.parses("gpu.warp_execute_on_lane_0")(parse_warp_execute)
SYNTAX.prints("gpu.warp_execute_on_lane_0")(print_warp_execute)


@SYNTAX.parses("gpu.func")
def parse_function(parser: OpAsmParser, op: OperationState) -> None:
    """symbol-name signature attributions `kernel`? attr-dict-with-keyword region"""
    op.attributes["sym_name"] = ir.StringAttr(parser.symbol_name())
    start, signature = parser.position, parse_signature(parser)
    if signature.inputs and not signature.arguments:
        raise parser.error("expected arguments with names", start)
    type = ir.FunctionType(tuple(signature.inputs), tuple(signature.results))
    op.attributes["function_type" if op.field("function_type") else "type"] = ir.TypeAttr(type)
    signature.add_attributes(op)
    attributions = parse_attributions(parser, op)
    if parser.accept_keyword("kernel"):
        op.attributes["kernel" if op.field("kernel") else "gpu.kernel"] = ir.UNIT
    op.attribute_dictionary(keyword=True)
    op.add_region(parser.region(signature.arguments + attributions))


@SYNTAX.prints("gpu.func")
def print_function(printer: OpAsmPrinter, op: ir.Op) -> None:
    """symbol-name signature attributions `kernel`? attr-dict-with-keyword region"""
    type = printer.take_as("function_type" if printer.field("function_type") else "type", ir.TypeAttr).value
    if not isinstance(type, ir.FunctionType):
        raise ir.Malformed("function_type")
    name = symbol(printer.take_as("sym_name", ir.StringAttr).value)
    printer.write(name + print_signature(printer, type.inputs, type.results))
    print_attributions(printer, op.regions[0].entry.arguments[len(type.inputs) :])
    printer.write("kernel" if printer.take("kernel" if printer.field("kernel") else "gpu.kernel") else "")
    printer.dictionary("attributes")
    printer.write(*op.regions)


def _handler(parser: OpAsmParser) -> ir.Attribute | None:
    """handler ::= (`<` attribute `>`)?"""
    if not parser.accept("<"):
        return None
    handler = parser.attribute()
    parser.expect(">")
    return handler


@SYNTAX.parses("gpu.module")
def parse_module(parser: OpAsmParser, op: OperationState) -> None:
    """symbol-name handler targets? attr-dict-with-keyword region"""
    op.attributes["sym_name"] = ir.StringAttr(parser.symbol_name())
    if op.field("offloadingHandler") and (handler := _handler(parser)):
        op.attributes["offloadingHandler"] = handler
    if op.field("targets") and parser.at("["):
        op.attributes["targets"] = parser.attribute()
    op.attribute_dictionary(keyword=True)
    op.add_body(parser.region())


@SYNTAX.prints("gpu.module")
def print_module(printer: OpAsmPrinter, op: ir.Op) -> None:
    """symbol-name handler targets? attr-dict-with-keyword region"""
    printer.write(symbol(printer.take_as("sym_name", ir.StringAttr).value))
    if printer.field("offloadingHandler") and (handler := printer.take("offloadingHandler")):
        printer.write(f"<{printer.nodes(handler)}>")
    if printer.field("targets") and (targets := printer.take("targets")):
        printer.write(printer.nodes(targets))
    printer.dictionary("attributes")
    printer.write(*op.regions)


@SYNTAX.parses_directive("OffloadingHandler")
def parse_offloading_handler(parser: OpAsmParser, op: OperationState) -> ir.Attribute:
    """handler"""
    return _handler(parser) or _DEFAULT_HANDLER


@SYNTAX.prints_directive("OffloadingHandler")
def print_offloading_handler(printer: OpAsmPrinter, handler: ir.Attribute | None) -> None:
    """handler"""
    if handler and handler != _DEFAULT_HANDLER:
        printer.write(f"<{printer.nodes(handler)}>")


@SYNTAX.parses_directive("AllReduceOperation")
def parse_reduction_kind(parser: OpAsmParser, op: OperationState) -> ir.Attribute | None:
    """case?"""
    field = op.field("op")
    return enum_keyword(field, "gpu", parser.release).read(parser) if field and not parser.at("%") else None


@SYNTAX.prints_directive("AllReduceOperation")
def print_reduction_kind(printer: OpAsmPrinter, kind: ir.Attribute | None) -> None:
    """case?"""
    printer.write(case_name(printer, kind) if kind else "")
