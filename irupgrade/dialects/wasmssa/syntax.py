"""The custom syntax of the wasmssa dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.nodes.printer import NodePrinter
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Inferred, Syntax, Written

SYNTAX = Syntax()


def _reference(parser: OpAsmParser, held: ir.Type) -> ir.Type:
    return ir.DialectType("wasmssa", (f"local ref to {NodePrinter(parser.release)(held)}",))


@SYNTAX.infers("wasmssa.local")
def reference_type(parser: OpAsmParser, op: OperationState, types: Written) -> Inferred:
    return {"result": _reference(parser, op.op.attribute("type", ir.TypeAttr).value)}


@SYNTAX.parses("wasmssa.local_get", "wasmssa.local_set", "wasmssa.local_tee", despite_schema=True)
def parse_access(parser: OpAsmParser, op: OperationState) -> None:
    """use `:` `ref` `to` type (`to` use `:` type)? attr-dict"""
    local = parser.use()
    parser.expect(":")
    parser.expect_keyword("ref")
    parser.expect_keyword("to")
    held = parser.type()
    op.add_operands([local], _reference(parser, held))
    if len(op.shape.operands) > 1:
        parser.expect_keyword("to")
        op.add_operands([parser.use()], parser.colon_type())
    op.attribute_dictionary()
    if op.shape.results:
        op.add_results([held])
