"""The options of `apply_registered_pass`, in which an attribute stands for each operand."""

from __future__ import annotations

import re

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()


@SYNTAX.parses_directive("ApplyRegisteredPassOptions")
def parse_options(parser: OpAsmParser, op: OperationState) -> tuple[ir.Attribute, list[Use]]:
    """`{` (name `=` value),* `}`, where value ::= use | `[` value,* `]` | attribute"""
    uses: list[Use] = []

    def value() -> ir.Attribute:
        if parser.at("["):
            return ir.ArrayAttr(tuple(parser.delimited("[", value, "]")))
        if not parser.at("%"):
            return parser.attribute()
        uses.append(parser.use())
        return ir.DialectAttr("transform", (f"param_operand<index = {len(uses) - 1} : i64>",))

    def option() -> tuple[str, ir.Attribute]:
        name = parser.name_or_string()
        parser.expect("=")
        return name, value()

    return ir.DictionaryAttr.of(dict(parser.delimited("{", option, "}"))), uses


@SYNTAX.prints_directive("ApplyRegisteredPassOptions")
def print_options(printer: OpAsmPrinter, options: ir.Attribute | None, operands: list[ir.Value]) -> None:
    def text(value: ir.Attribute) -> str:
        if isinstance(value, ir.ArrayAttr):
            return f"[{', '.join(map(text, value.items))}]"
        written = printer.nodes(value)
        index = re.match(r"#transform\.param_operand<\s*index\s*=\s*(\d+)", written)
        return printer.name(operands[int(index[1])]) if index and int(index[1]) < len(operands) else written

    entries = printer.take_as("options", ir.DictionaryAttr).entries
    printer.write(
        "{" + ", ".join(f"{printer.nodes(ir.StringAttr(name))} = {text(each)}" for name, each in entries) + "}"
    )
