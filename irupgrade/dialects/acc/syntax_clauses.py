"""The clauses whose operands may differ by the type of device."""

from __future__ import annotations

from functools import partial
from typing import Any

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter, split
from irupgrade.text.ops.common.lists import uses_with_types
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from .attributes import FOR_ANY_DEVICE, array, items_of
from .syntax_parts import (
    Types,
    Values,
    columns,
    device,
    for_devices,
    open_clause,
    print_clause,
    segments,
    segments_text,
    typed,
    typed_use,
)

SYNTAX = Syntax()


@SYNTAX.parses_directive("DeviceTypeOperands")
def parse_operands(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """(use `:` type device),+"""
    uses, types, devices = columns(parser, lambda: (*typed_use(parser), device(parser)))
    return uses, types, array(devices)


def _operands_text(printer: OpAsmPrinter, values: Values, devices: ir.Attribute | None) -> str:
    return for_devices(printer, [typed(printer, [each]) for each in values], devices)


@SYNTAX.prints_directive("DeviceTypeOperands")
def print_operands(printer: OpAsmPrinter, values: Values, types: Types, devices: ir.Attribute) -> None:
    printer.write(_operands_text(printer, values, devices))


@SYNTAX.parses_directive("DeviceTypeOperandsWithKeywordOnly")
def parse_optional_operands(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    bare, has_operands = open_clause(parser)
    if not has_operands:
        return None, None, None, bare
    operands = parse_operands(parser, op)
    parser.expect(")")
    return *operands, bare if bare.items else None


@SYNTAX.prints_directive("DeviceTypeOperandsWithKeywordOnly")
def print_optional_operands(printer: OpAsmPrinter, values: Values, types: Types, devices: Any, bare: Any) -> None:
    print_clause(printer, bare, _operands_text(printer, values, devices))


@SYNTAX.parses_directive("DeviceTypeOperandsWithSegment", "NumGangs")
def parse_segments(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    return segments(parser, partial(typed_use, parser))


@SYNTAX.prints_directive("DeviceTypeOperandsWithSegment", "NumGangs")
def print_segments(printer: OpAsmPrinter, values: Values, types: Types, devices: Any, sizes: Any) -> None:
    printer.write(segments_text(printer, [typed(printer, [each]) for each in values], devices, sizes))


@SYNTAX.parses_directive("WaitClause")
def parse_wait(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """Segments whose first operand may follow `devnum:`"""

    def row() -> tuple[Any, ...]:
        if is_device_number := parser.accept_keyword("devnum"):
            parser.expect(":")
        return *typed_use(parser), is_device_number

    bare, has_operands = open_clause(parser)
    if not has_operands:
        return None, None, None, None, None, bare
    uses, types, marks, devices, sizes = segments(parser, row)
    parser.expect(")")
    has_numbers = array(ir.bool_attr(segment[0]) for segment in split(marks, sizes.values))
    return uses, types, devices, sizes, has_numbers, bare


@SYNTAX.prints_directive("WaitClause")
def print_wait(printer: OpAsmPrinter, values: Values, types: Types, *attributes: Any) -> None:
    devices, sizes, has_numbers, bare = attributes
    rows = []
    for segment, has_number in zip(split(values, ir.integers_of(sizes) or ()), items_of(has_numbers), strict=True):
        rows.append(f"{{{'devnum: ' if has_number == ir.TRUE else ''}{typed(printer, segment)}}}")
    print_clause(printer, bare, for_devices(printer, rows, devices))


@SYNTAX.parses_directive("OperandWithKeywordOnly", "OperandsWithKeywordOnly")
def parse_operands_or_flag(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """(`(` use,+ `:` type,+ `)`)?"""
    return (*uses_with_types(parser), None) if parser.at("(") else (None, None, ir.UNIT)


@SYNTAX.prints_directive("OperandWithKeywordOnly", "OperandsWithKeywordOnly")
def print_operands_or_flag(printer: OpAsmPrinter, values: Values, types: Types, flag: ir.Attribute | None) -> None:
    printer.attach(printer.uses_and_types(values))


@SYNTAX.parses_directive("DeviceTypeArrayAttr")
def parse_devices(parser: OpAsmParser, op: OperationState) -> ir.Attribute:
    devices, has_operands = open_clause(parser)
    if has_operands:
        raise parser.error("expected types of device")
    return devices


@SYNTAX.prints_directive("DeviceTypeArrayAttr")
def print_devices(printer: OpAsmPrinter, devices: ir.Attribute) -> None:
    printer.attach("" if devices == FOR_ANY_DEVICE else f"({printer.nodes(devices)})")


@SYNTAX.parses_directive("RoutineGangClause")
def parse_routine_gang(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """(`dim` `:` attribute device),+ within the clause"""

    def row() -> tuple[Any, ...]:
        parser.expect_keyword("dim")
        parser.expect(":")
        return parser.attribute(), device(parser)

    bare, has_dimensions = open_clause(parser)
    if not has_dimensions:
        return bare, None, None
    dimensions, devices = columns(parser, row)
    parser.expect(")")
    return bare, array(dimensions), array(devices)


@SYNTAX.prints_directive("RoutineGangClause")
def print_routine_gang(printer: OpAsmPrinter, bare: Any, dimensions: Any, devices: Any) -> None:
    rows = [f"dim: {printer.nodes(each)}" for each in items_of(dimensions)]
    print_clause(printer, bare, for_devices(printer, rows, devices))


@SYNTAX.parses_directive("BindName")
def parse_bind(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """(attribute device),+. Later releases hold the symbols apart from the strings."""
    rows = parser.separated(lambda: (parser.attribute(), device(parser)))
    kinds = [ir.Attribute] if op.field("bindName") else [ir.SymbolRefAttr, ir.StringAttr]
    return tuple(array(row[part] for row in rows if isinstance(row[0], kind)) for part in (0, 1) for kind in kinds)


@SYNTAX.prints_directive("BindName")
def print_bind(printer: OpAsmPrinter, *parts: Any) -> None:
    items = [each for part in parts for each in items_of(part)]
    half = len(items) // 2
    printer.write(for_devices(printer, map(printer.nodes, items[:half]), array(items[half:])))
