"""The std dialect of LLVM 14."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.asm_printer import OpAsmPrinter

from .registry import prints
from .shared import select, switch_cases

prints("std.SwitchOpCases")(switch_cases)
prints("std.select")(select)


@prints("std.constant")
def constant(printer: OpAsmPrinter, op: ir.Op) -> None:
    """attr-dict attribute (`:` type)?, the type being there for an attribute that has none"""
    value = printer.take_as("value", ir.Attribute)
    printer.dictionary()
    printer.write(
        printer.nodes(value), "" if value == ir.UNIT or hasattr(value, "type") else f": {printer.types(op.results)}"
    )
