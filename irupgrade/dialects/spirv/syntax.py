"""The custom syntax of the spirv dialect: here, that of the ops that compute a value.

The printers leave out the attribute dictionary where some release does not read one, so such an op stays generic.
"""

from __future__ import annotations

from collections.abc import Mapping

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.inference import booleans_like
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from . import syntax_composites, syntax_control, syntax_entry_points, syntax_memory, syntax_symbols
from .names import ops
from .syntax_enums import parse_quoted, quoted
from .types import element_at, image_of

SYNTAX = Syntax(
    syntax_composites.SYNTAX,
    syntax_control.SYNTAX,
    syntax_entry_points.SYNTAX,
    syntax_memory.SYNTAX,
    syntax_symbols.SYNTAX,
)

_ORDERINGS = ("GreaterThan", "GreaterThanEqual", "LessThan", "LessThanEqual")
_PREDICATES = ops(
    *(kind + ordering for kind in ("S", "U", "FOrd", "FUnord") for ordering in _ORDERINGS),
    *(kind + equality for kind in ("I", "Logical", "FOrd", "FUnord") for equality in ("Equal", "NotEqual")),
    *("IsFinite", "IsInf", "IsNan", "IsNormal", "LogicalAnd", "LogicalNot", "LogicalOr", "Ordered", "Unordered"),
)
_CASTS = ops("Bitcast", "ConvertFToS", "ConvertFToU", "ConvertSToF", "ConvertUToF", "FConvert", "SConvert", "UConvert")
_SHIFTS = ops("ShiftLeftLogical", "ShiftRightArithmetic", "ShiftRightLogical")
_EXTENDED = ops("IAddCarry", "ISubBorrow", "SMulExtended", "UMulExtended")
_REDUCTIONS = ops(
    *(f"GroupNonUniform{kind}" for kind in ("FAdd", "FMax", "FMin", "FMul", "IAdd", "IMul")),
    *(f"GroupNonUniform{kind}" for kind in ("SMax", "SMin", "UMax", "UMin")),
    *(f"GroupNonUniform{kind}{logic}" for kind in ("Bitwise", "Logical") for logic in ("And", "Or", "Xor")),
)


@SYNTAX.parses(*ops("*"))
def parse_elementwise(parser: OpAsmParser, op: OperationState) -> None:
    """use,+ attr-dict `:` (type | function-type)"""
    uses = parser.uses()
    op.attribute_dictionary()
    type = parser.colon_type()
    if isinstance(type, ir.FunctionType):
        op.add_operands(uses, type.inputs)
        op.add_results(type.results)
    else:
        op.add_operands(uses, type)
        op.add_results([booleans_like(type) if op.shape.name in _PREDICATES else type])


@SYNTAX.prints(*ops("*"))
def print_elementwise(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use,+ attr-dict `:` type"""
    printer.write(printer.uses(op.operands))
    if len(op.operands) > 1 and op.name not in _PREDICATES:
        printer.dictionary()
    printer.write(":", printer.nodes(op.operands[0].type))


@SYNTAX.infers(*_PREDICATES)
def infer_booleans(_: OpAsmParser, op: OperationState, types: Mapping[str, list[ir.Type]]) -> dict[str, ir.Type]:
    type = types[op.shape.operands[0].name][0]
    return {"operand2": type, "result": booleans_like(type)}


@SYNTAX.parses(*_CASTS)
def parse_cast(parser: OpAsmParser, op: OperationState) -> None:
    """use attr-dict `:` type `to` type"""
    use = parser.use()
    op.attribute_dictionary()
    op.add_operands([use], parser.colon_type())
    parser.expect_keyword("to")
    op.add_results([parser.type()])


@SYNTAX.prints(*_CASTS)
def print_cast(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use attr-dict `:` type `to` type"""
    printer.write(printer.uses(op.operands))
    printer.dictionary_and_types(op.operands)
    printer.write("to", printer.types(op.results))


@SYNTAX.parses(*_SHIFTS)
def parse_shift(parser: OpAsmParser, op: OperationState) -> None:
    """use,+ `:` type,+"""
    uses = parser.uses()
    parser.expect(":")
    types = parser.types()
    op.add_operands(uses, types)
    op.add_results(types[:1])


@SYNTAX.prints(*_SHIFTS)
def print_shift(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use,+ `:` type,+"""
    printer.write(printer.uses(op.operands), ":", printer.types(op.operands))


@SYNTAX.parses(*_EXTENDED)
def parse_extended(parser: OpAsmParser, op: OperationState) -> None:
    """attr-dict use,+ `:` struct-type"""
    op.attribute_dictionary()
    uses, type = parser.uses(), parser.colon_type()
    op.add_operands(uses, element_at(type, 0))
    op.add_results([type])


@SYNTAX.prints(*_EXTENDED)
def print_extended(printer: OpAsmPrinter, op: ir.Op) -> None:
    """attr-dict use,+ `:` struct-type"""
    printer.dictionary()
    printer.write(printer.uses(op.operands), ":", printer.types(op.results))


@SYNTAX.parses(*_REDUCTIONS)
def parse_reduction(parser: OpAsmParser, op: OperationState) -> None:
    """scope operation use (`cluster_size` `(` use `)`)? `:` type"""
    parse_quoted(parser, op, "execution_scope", "group_operation")
    value = parser.use()
    cluster_size = parser.uses("()") if parser.accept_keyword("cluster_size") else []
    type = parser.colon_type()
    op.add_operands([value], type)
    op.add_operands(cluster_size, ir.I32)
    op.add_results([type])


@SYNTAX.prints(*_REDUCTIONS)
def print_reduction(printer: OpAsmPrinter, op: ir.Op) -> None:
    """scope operation use (`cluster_size` `(` use `)`)? `:` type"""
    value, cluster_size = printer.operands
    printer.write(quoted(printer, "execution_scope", "group_operation"), printer.uses(value))
    printer.write(f"cluster_size({printer.uses(cluster_size)})" if cluster_size else "", ":", printer.types(op.results))


@SYNTAX.infers(*ops("Image"))
def infer_image(_: OpAsmParser, op: OperationState, types: Mapping[str, list[ir.Type]]) -> dict[str, ir.Type]:
    return {"result": image_of(types[op.shape.operands[0].name][0])}


@SYNTAX.parses_directive("ImageOperands")
def parse_image_operands(parser: OpAsmParser, op: OperationState) -> ir.Attribute | None:
    """(`[` string-literal `]`)?"""
    if not parser.accept("["):
        return None
    name = "image_operands" if op.field("image_operands") else "imageoperands"
    parse_quoted(parser, op, name)
    parser.expect("]")
    return op.attributes[name]


@SYNTAX.prints_directive("ImageOperands")
def print_image_operands(printer: OpAsmPrinter, operands: ir.Attribute | None) -> None:
    """(`[` string-literal `]`)?"""
    name = "image_operands" if printer.field("image_operands") else "imageoperands"
    printer.write(f"[{quoted(printer, name)}]" if operands else "")
