"""The syntax of `warp_execute_on_lane_0`, which has been in two dialects."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.state import OperationState

from .lists import int64, uses_with_types


def parse_warp_execute(parser: OpAsmParser, op: OperationState) -> None:
    """`(` use `)` `[` integer `]` (`args` uses-with-types)? (`->` result-types)? region attr-dict"""
    op.add_operands(parser.uses("()"), [ir.INDEX])
    parser.expect("[")
    op.attributes["warp_size"] = ir.IntegerAttr(int64(parser), ir.I64)
    parser.expect("]")
    if parser.accept_keyword("args"):
        op.add_operands(*uses_with_types(parser))
    op.add_results(parser.arrow_types())
    op.add_body(parser.region())
    op.attribute_dictionary()


def print_warp_execute(printer: OpAsmPrinter, op: ir.Op) -> None:
    """`(` use `)` `[` integer `]` (`args` uses-with-types)? (`->` result-types)? region attr-dict"""
    lane, *arguments = op.operands
    printer.attach(f"({printer.name(lane)})[{printer.take_as('warp_size', ir.IntegerAttr).value}]")
    printer.write(f"args{printer.uses_and_types(arguments)}" if arguments else "")
    printer.write(printer.arrow_types(parenthesized=True), *op.regions)
    printer.dictionary()
