"""The custom syntax of the xegpu dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common import lists
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()


@SYNTAX.parses_directive("OptionalDynamicIndexList")
def parse_optional_indices(parser: OpAsmParser, op: OperationState) -> tuple[list[Use], ir.Attribute | None]:
    """(`[` (use | integer),* `]`)?"""
    return lists.parse_dynamic_index_list(parser, op) if parser.at("[") else ([], None)


@SYNTAX.prints_directive("OptionalDynamicIndexList")
def print_optional_indices(printer: OpAsmPrinter, values: list[ir.Value], static: ir.Attribute | None) -> None:
    """(`[` (use | integer),* `]`)?"""
    if static is not None:
        printer.attach(f"[{printer.mixed_indices(values, ir.integers_of(static) or ())}]")
