"""The short syntaxes that ops of several dialects share."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.state import OperationState

from .lists import int64


def parse_select(parser: OpAsmParser, op: OperationState) -> None:
    """use `,` use `,` use attr-dict `:` (condition-type `,`)? type"""
    uses = parser.uses()
    op.attribute_dictionary()
    condition, type = ir.I1, parser.colon_type()
    types = [type, parser.type()] if parser.accept(",") else [condition, type]
    op.add_operands(uses, [*types, types[1]])
    op.add_results(types[1:])


def print_select(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use `,` use `,` use attr-dict `:` (condition-type `,`)? type"""
    printer.write(printer.uses(op.operands))
    printer.dictionary_and_types(op.results if op.operands[0].type == ir.I1 else [op.operands[0], op.result])


def parse_conversion(parser: OpAsmParser, op: OperationState, source: Use, keyword: str) -> None:
    """attr-dict `:` type keyword type"""
    op.attribute_dictionary()
    op.add_operands([source], parser.colon_type())
    parser.expect_keyword(keyword)
    op.add_results([parser.type()])


def parse_reshape(parser: OpAsmParser, op: OperationState) -> None:
    """use `[` (`[` integer,* `]`),* `]` attr-dict `:` type `into` type"""

    def group() -> ir.Attribute:
        return ir.integer_list(parser.delimited("[", lambda: int64(parser), "]"))

    source = parser.use()
    op.attributes["reassociation"] = ir.ArrayAttr(tuple(parser.delimited("[", group, "]")))
    parse_conversion(parser, op, source, "into")


def print_reshape(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use array attr-dict `:` type `into` type"""
    printer.write(printer.uses(op.operands), printer.nodes(printer.take_as("reassociation", ir.ArrayAttr)))
    printer.dictionary_and_types(op.operands)
    printer.write("into", printer.types(op.results))


def print_nothing(printer: OpAsmPrinter, *_: object) -> None:
    """For a directive that only works something out."""


def print_conversion(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use attr-dict `:` type `to` type"""
    printer.write(printer.uses(op.operands))
    printer.dictionary_and_types(op.operands)
    printer.write("to", printer.types(op.results))


def print_returned(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use,* attr-dict (`:` type,*)?"""
    printer.write(printer.uses(op.operands))
    printer.dictionary()
    printer.write(f": {printer.types(op.operands)}" if op.operands else "")


def prefetch_hints(printer: OpAsmPrinter) -> str:
    """prefetch-hints ::= (`read` | `write`) `,` `locality` `<` integer `>` `,` (`instr` | `data`)"""
    is_write, locality, is_data = (
        printer.take_as(name, ir.IntegerAttr).value for name in ("isWrite", "localityHint", "isDataCache")
    )
    return f"{'write' if is_write else 'read'}, locality<{locality}>, {'data' if is_data else 'instr'}"
