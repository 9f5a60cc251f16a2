"""The ml_program dialect."""

from __future__ import annotations

from irupgrade import ir

from .line import Line
from .registry import NoPrinter, prints
from .shared import function

prints("ml_program.func", "ml_program.subgraph")(function)


@prints("ml_program.SymbolVisibility")
def required_visibility(line: Line, visibility: ir.Attribute | None) -> None:
    """`public` | `private` | `nested`"""
    if not isinstance(visibility, ir.StringAttr):
        raise NoPrinter
    line.write(visibility.value)


@prints("ml_program.TypedInitialValue")
def typed_initial_value(line: Line, type: ir.Attribute | None, value: ir.Attribute | None) -> None:
    """(`(` attribute `)`)? `:` type"""
    if type is None:
        raise NoPrinter
    line.attach("" if value is None else f"({line.nodes(value)})")
    line.write(":", line.nodes(type))


@prints("ml_program.TokenOrdering")
def token_ordering(line: Line, consumed: list[ir.Value], produced: list[ir.Type]) -> None:
    """`ordering` `(` (`(` `)` | use,+) `->` type `)`"""
    line.attach(f" ordering({line.uses(consumed) or '()'} -> {line.nodes.joined(produced)})")
