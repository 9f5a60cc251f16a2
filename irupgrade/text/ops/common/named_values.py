"""A dictionary of values, `{"name" = %value}`, whose names an op keeps in an array."""

from __future__ import annotations

from collections.abc import Sequence

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.state import OperationState


def parse_named_values(parser: OpAsmParser, op: OperationState) -> tuple[list[Use], ir.Attribute]:
    """(`{` (string `=` use),+ `}`)?"""

    def entry() -> tuple[ir.Attribute, Use]:
        name = ir.StringAttr(parser.string())
        parser.expect("=")
        return name, parser.use()

    entries = parser.delimited("{", entry, "}") if parser.at("{") else []
    return [use for _, use in entries], ir.ArrayAttr(tuple(name for name, _ in entries))


def print_named_values(printer: OpAsmPrinter, values: Sequence[ir.Value], names: ir.ArrayAttr) -> None:
    """(`{` (string `=` use),+ `}`)?"""
    entries = [
        f"{printer.nodes(name)} = {printer.name(value)}" for name, value in zip(names.items, values, strict=True)
    ]
    printer.write("{" + ", ".join(entries) + "}" if entries else "")
