"""The ops for tiling, fusing and splitting that C++ parses."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.lists import int64
from irupgrade.text.ops.fields import dense_array
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from .syntax_lists import parse_sizes, sizes_text

SYNTAX = Syntax()

PDL_OPERATION = ir.DialectType("pdl", ("operation",))

_OLDEST = 15  # its handles all have one type, its lists are of attributes, and -1 stands for a dynamic size
_FIRST_WITH_BARE_INTERCHANGE = 18
_FIRST_WITH_TYPES = {
    "transform.structured.fuse": 17,
    "transform.structured.tile": 16,
    "transform.structured.tile_to_scf_for": 17,
    "transform.structured.tile_using_for": 18,
}
_TILING = [name for name in _FIRST_WITH_TYPES if "tile" in name]


def _dynamic(release: int) -> int:
    return -1 if release == _OLDEST else ir.DYNAMIC


def _add_handles(parser: OpAsmParser, op: OperationState, uses: list[Use], sizes: list[int]) -> None:
    """(`:` function-type)?. Without it, there is a result for the tiled op and one for each loop."""
    if parser.release < _FIRST_WITH_TYPES[op.op.name]:
        op.add_operands(uses, PDL_OPERATION)
        op.add_results([PDL_OPERATION] * (1 + len(sizes) - sizes.count(0)))
        return
    parser.expect(":")
    type = parser.function_type()
    op.add_operands(uses, type.inputs)
    op.add_results(type.results)


def _print_types(printer: OpAsmPrinter, op: ir.Op) -> None:
    if printer.release >= _FIRST_WITH_TYPES[op.name]:
        printer.write(":", printer.signature())


@SYNTAX.parses("transform.structured.fuse")
def parse_fuse(parser: OpAsmParser, op: OperationState) -> None:
    """use attr-dict (`:` function-type)?"""
    target = parser.use()
    op.attribute_dictionary()
    _add_handles(parser, op, [target], ir.integers_of(op.attributes.get("tile_sizes")) or [])


@SYNTAX.prints("transform.structured.fuse")
def print_fuse(printer: OpAsmPrinter, op: ir.Op) -> None:
    printer.write(printer.uses(op.operands))
    printer.dictionary()
    _print_types(printer, op)


@SYNTAX.parses(*_TILING)
def parse_tile(parser: OpAsmParser, op: OperationState) -> None:
    """use sizes interchange? attr-dict (`:` function-type)?. In LLVM 16 and 17 braces hold the interchange alone."""
    target, sizes = parser.use(), parse_sizes(parser, op, _dynamic(parser.release))
    op.attributes["static_sizes"] = (ir.integer_list if parser.release == _OLDEST else ir.i64_array)(sizes.static)
    if op.field("scalable_sizes"):
        op.attributes["scalable_sizes"] = sizes.scalable_attribute
    if parser.release == _OLDEST:
        op.attribute_dictionary()
    elif parser.release >= _FIRST_WITH_BARE_INTERCHANGE:
        if parser.peek_word() == "interchange":
            _interchange(parser, op)
        op.attribute_dictionary()
    elif parser.accept("{"):
        _interchange(parser, op)
        parser.expect("}")
    _add_handles(parser, op, [target, *sizes.uses], sizes.static)


def _interchange(parser: OpAsmParser, op: OperationState) -> None:
    parser.expect_keyword("interchange")
    parser.expect("=")
    op.attributes["interchange"] = dense_array(parser, ir.I64)


@SYNTAX.prints(*_TILING)
def print_tile(printer: OpAsmPrinter, op: ir.Op) -> None:
    sizes = sizes_text(printer, op.operands[1:], printer.take_integers("static_sizes"), _dynamic(printer.release))
    printer.write(printer.uses(op.operands[:1]), sizes)
    if printer.release > _OLDEST and "interchange" in op.attributes:
        clause = f"interchange = {printer.take_integers('interchange')}"
        printer.write(clause if printer.release >= _FIRST_WITH_BARE_INTERCHANGE else f"{{{clause}}}")
    printer.dictionary()
    _print_types(printer, op)


def _name_of_point(op: OperationState | OpAsmPrinter) -> str:
    return "static_chunk_sizes" if op.field("static_chunk_sizes") else "static_split_point"


@SYNTAX.parses("transform.structured.split")
def parse_split(parser: OpAsmParser, op: OperationState) -> None:
    """use `after` (use | integer) attr-dict (`:` type,+)?"""
    uses = [parser.use()]
    parser.expect_keyword("after")
    uses += [parser.use()] if parser.at("%") else []
    op.attributes[_name_of_point(op)] = ir.IntegerAttr(_dynamic(parser.release) if uses[1:] else int64(parser), ir.I64)
    op.attribute_dictionary()
    types: list[ir.Type] = [PDL_OPERATION] * len(uses)
    if parser.release > _OLDEST:
        parser.expect(":")
        types = parser.types()
    op.add_operands(uses, types)
    op.add_results(types[:1] * len(op.shape.results))


@SYNTAX.prints("transform.structured.split")
def print_split(printer: OpAsmPrinter, op: ir.Op) -> None:
    point = printer.take_as(_name_of_point(printer), ir.IntegerAttr)
    printer.write(printer.uses(op.operands[:1]), "after", printer.uses(op.operands[1:]) or str(point.value))
    printer.dictionary()
    if printer.release > _OLDEST:
        printer.write(":", printer.types(op.operands))
