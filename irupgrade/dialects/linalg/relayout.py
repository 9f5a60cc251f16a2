"""The custom syntax of `pack` and `unpack`, which C++ parses since they also take memrefs."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.lists import mixed_indices
from irupgrade.text.ops.fields import dense_array
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()


@SYNTAX.parses("linalg.pack", "linalg.unpack")
def parse_relayout(parser: OpAsmParser, op: OperationState) -> None:
    """use padding? (`outer_dims_perm` `=` array)? `inner_dims_pos` `=` array `inner_tiles` `=` indices `into` use
    attr-dict `:` type `->` type, where padding ::= `padding_value` `(` use `:` type `)`
    """
    is_pack = op.shape.name == "linalg.pack"
    source, padding, padding_types = parser.use(), [], []
    if is_pack and parser.accept_keyword("padding_value"):
        parser.expect("(")
        padding, padding_types = [parser.use()], [parser.colon_type()]
        parser.expect(")")
    if parser.peek_word() == "outer_dims_perm":
        _parse_list(parser, op, "outer_dims_perm")
    _parse_list(parser, op, "inner_dims_pos")
    parser.expect_keyword("inner_tiles")
    parser.expect("=")
    tiles, static_tiles = mixed_indices(parser)
    op.attributes["static_inner_tiles"] = ir.i64_array(static_tiles)
    parser.expect_keyword("into")
    destination = parser.use()
    op.attribute_dictionary()
    op.add_operands([source], parser.colon_type())
    parser.expect("->")
    type = parser.type()
    op.add_operands([destination], type)
    if is_pack:
        op.add_operands(padding, padding_types)
    op.add_operands(tiles, ir.INDEX)
    op.add_results([type] if isinstance(type, ir.TensorType) else [])


def _parse_list(parser: OpAsmParser, op: OperationState, name: str) -> None:
    parser.expect_keyword(name)
    parser.expect("=")
    op.attributes[name] = dense_array(parser, ir.I64)


@SYNTAX.prints("linalg.pack", "linalg.unpack")
def print_relayout(printer: OpAsmPrinter, op: ir.Op) -> None:
    source, destination, *padding, tiles = printer.operands
    printer.take("operandSegmentSizes")  # LLVM 23 leaves it on an `unpack` too, and rejects it when it is written
    printer.write(printer.uses(source))
    if any(padding):
        printer.write("padding_value" + printer.uses_and_types(padding[0]))
    if order := ir.integers_of(printer.take("outer_dims_perm")):
        printer.write(f"outer_dims_perm = {order}")
    printer.write(f"inner_dims_pos = {printer.take_integers('inner_dims_pos')}")
    printer.write(f"inner_tiles = [{printer.mixed_indices(tiles, printer.take_integers('static_inner_tiles'))}]")
    printer.write("into", printer.uses(destination))
    printer.dictionary_and_types(source)
    printer.write("->", printer.types(destination))
