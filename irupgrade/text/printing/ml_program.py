"""The ml_program dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.asm_printer import OpAsmPrinter

from .registry import NoPrinter, prints
from .shared import function

prints("ml_program.func", "ml_program.subgraph")(function)


@prints("ml_program.SymbolVisibility")
def required_visibility(printer: OpAsmPrinter, visibility: ir.Attribute | None) -> None:
    """`public` | `private` | `nested`"""
    if not isinstance(visibility, ir.StringAttr):
        raise NoPrinter
    printer.write(visibility.value)


@prints("ml_program.TypedInitialValue")
def typed_initial_value(printer: OpAsmPrinter, type: ir.Attribute | None, value: ir.Attribute | None) -> None:
    """(`(` attribute `)`)? `:` type"""
    if type is None:
        raise NoPrinter
    printer.attach("" if value is None else f"({printer.nodes(value)})")
    printer.write(":", printer.nodes(type))


@prints("ml_program.TokenOrdering")
def token_ordering(printer: OpAsmPrinter, consumed: list[ir.Value], produced: list[ir.Type]) -> None:
    """`ordering` `(` (`(` `)` | use,+) `->` type `)`"""
    printer.attach(f" ordering({printer.uses(consumed) or '()'} -> {printer.nodes.joined(produced)})")
