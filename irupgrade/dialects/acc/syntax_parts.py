"""The pieces that acc's clauses are made of."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter, split
from irupgrade.text.ops.syntax import NoPrinter

from .attributes import ANY_DEVICE, FOR_ANY_DEVICE, array, items_of

Values = list[ir.Value]
Types = list[ir.Type]

_WITH_EMPTY_PARENTHESES = 18  # they set a bare keyword apart from the loop's induction variables


def typed_use(parser: OpAsmParser) -> tuple[Use, ir.Type]:
    """use `:` type"""
    return parser.use(), parser.colon_type()


def typed(printer: OpAsmPrinter, values: Iterable[ir.Value]) -> str:
    return ", ".join(f"{printer.name(each)} : {printer.types([each])}" for each in values)


def columns(parser: OpAsmParser, row: Callable[[], tuple[Any, ...]]) -> tuple[list[Any], ...]:
    """row (`,` row)*, as one list for each of a row's parts"""
    return tuple(map(list, zip(*parser.separated(row), strict=True)))


def device(parser: OpAsmParser) -> ir.Attribute:
    """(`[` attribute `]`)?"""
    if not parser.accept("["):
        return ANY_DEVICE
    found = parser.attribute()
    parser.expect("]")
    return found


def for_devices(printer: OpAsmPrinter, rows: Iterable[str], devices: ir.Attribute | None) -> str:
    pairs = zip(rows, items_of(devices), strict=True)
    return ", ".join(row if each == ANY_DEVICE else f"{row} [{printer.nodes(each)}]" for row, each in pairs)


def segments(parser: OpAsmParser, row: Callable[[], tuple[Any, ...]]) -> tuple[Any, ...]:
    """(`{` row,+ `}` device),+. Gives the rows by column, the devices, and the sizes."""
    rows, devices = columns(parser, lambda: (parser.delimited("{", row, "}"), device(parser)))
    if not all(rows):
        raise parser.error("expected an operand within each pair of braces")
    parts = map(list, zip(*(each for segment in rows for each in segment), strict=True))
    return *parts, array(devices), ir.i32_array([len(each) for each in rows])


def segments_text(printer: OpAsmPrinter, rows: Sequence[str], devices: Any, sizes: Any) -> str:
    groups = split(rows, ir.integers_of(sizes) or ())
    return for_devices(printer, [f"{{{', '.join(each)}}}" for each in groups], devices)


def open_clause(parser: OpAsmParser) -> tuple[ir.ArrayAttr, bool]:
    """(`(` (`[` device,+ `]` `,`?)?)?. Gives the devices that have the bare clause, and whether operands follow."""
    if not parser.accept("("):
        return FOR_ANY_DEVICE, False
    if parser.release == _WITH_EMPTY_PARENTHESES and parser.accept(")"):
        return FOR_ANY_DEVICE, False
    if not parser.at("["):
        return array(()), True
    devices = array(parser.delimited("[", parser.attribute, "]"))
    if parser.accept(")"):
        return devices, False
    parser.expect(",")
    return devices, True


def print_clause(printer: OpAsmPrinter, bare: ir.Attribute | None, operands: str) -> None:
    """The releases do not read back every clause that is bare for some devices only, so those are not printed."""
    if items_of(bare) != (() if operands else (ANY_DEVICE,)):
        raise NoPrinter
    needs_parentheses = printer.release == _WITH_EMPTY_PARENTHESES and printer.op.name == "acc.loop"
    printer.attach(f"({operands})" if operands or needs_parentheses else "")
