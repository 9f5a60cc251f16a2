"""The custom syntax of the bufferization dialect."""

from __future__ import annotations

from collections.abc import Mapping

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()

_FIRST_WITH_SIZE_HINT = 16
_FIRST_TO_ANSWER_FOR_THE_RETAINED = 18


@SYNTAX.parses("bufferization.alloc_tensor")
def parse_alloc_tensor(parser: OpAsmParser, op: OperationState) -> None:
    """`(` use,* `)` (`copy` `(` use `)`)? (`size_hint` `=` use)? attr-dict `:` type"""
    sizes, copy, hint = parser.uses("()"), [], []
    if parser.accept_keyword("copy"):
        parser.expect("(")
        copy.append(parser.use())
        parser.expect(")")
    takes_hint = parser.release >= _FIRST_WITH_SIZE_HINT
    if takes_hint and parser.accept_keyword("size_hint"):
        parser.expect("=")
        hint.append(parser.use())
    op.attribute_dictionary()
    type = parser.colon_type()
    op.add_operands(sizes, ir.INDEX)
    op.add_operands(copy, type)
    if takes_hint:
        op.add_operands(hint, ir.INDEX)
    op.add_results([type])


@SYNTAX.prints("bufferization.alloc_tensor")
def print_alloc_tensor(printer: OpAsmPrinter, op: ir.Op) -> None:
    """`(` use,* `)` (`copy` `(` use `)`)? (`size_hint` `=` use)? attr-dict `:` type"""
    sizes, copy, *hint = map(printer.uses, printer.operands)
    printer.attach(f"({sizes})")
    printer.write(copy and f"copy({copy})", *(f"size_hint={each}" for each in hint if each))
    printer.dictionary_and_types(op.results)


@SYNTAX.infers("bufferization.dealloc")
def conditions(parser: OpAsmParser, op: OperationState, types: Mapping[str, list[ir.Type]]) -> dict[str, list[ir.Type]]:
    """One for each memref that it retains, and at first one for each that it may free."""
    memrefs = types.get("retained" if parser.release >= _FIRST_TO_ANSWER_FOR_THE_RETAINED else "memrefs", [])
    return {"updatedConditions": [ir.I1] * len(memrefs)}
