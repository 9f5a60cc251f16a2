"""How the hand-written syntax of the spirv dialect shows an enum: as a string, or as a bare word."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.state import OperationState

from .enums import spelled, stored


def set_case(op: OperationState, name: str, case: str) -> None:
    field = op.field(name)
    if field is None:
        raise ir.Malformed(f"the op has no `{name}`")
    op.attributes[name] = stored(field, op.parser.release, case)


def parse_quoted(parser: OpAsmParser, op: OperationState, *names: str) -> None:
    """string-literal, for each attribute"""
    for name in names:
        set_case(op, name, parser.string())


def bare(printer: OpAsmPrinter, name: str) -> str:
    field = printer.field(name)
    if field is None:
        raise ir.Malformed(name)
    return spelled(field, printer.release, printer.take(name))


def quoted(printer: OpAsmPrinter, *names: str) -> str:
    return " ".join(f'"{bare(printer, name)}"' for name in names)
