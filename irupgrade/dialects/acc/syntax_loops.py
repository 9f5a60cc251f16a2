"""The clauses and the header of a loop."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.lists import typed_arguments, uses_with_types
from irupgrade.text.ops.field_printer import case_name
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from .attributes import array, gang_argument, items_of
from .syntax_parts import Types, Values, open_clause, print_clause, segments, segments_text, typed, typed_use

SYNTAX = Syntax()

GANG_ARGUMENTS = ("num", "dim", "static")
_FIRST_WITH_DEVICE_TYPES = 18
_FIRST_WITH_CONTROL_KEYWORD = 19
_FIRST_WITH_COMBINED_IN_FORMAT = 21


def _gang_argument(parser: OpAsmParser) -> tuple[Use, ir.Type, str]:
    """kind `=` use `:` type"""
    kind = next(filter(parser.accept_keyword, GANG_ARGUMENTS), None)
    if kind is None:
        raise parser.error("expected `num`, `dim` or `static`")
    parser.expect("=")
    return *typed_use(parser), kind


def parse_gang_arguments(parser: OpAsmParser) -> dict[str, tuple[list[Use], Types]]:
    """(`(` argument,+ `)`)?, by kind"""
    rows = parser.delimited("(", partial(_gang_argument, parser), ")") if parser.at("(") else []
    if parser.text[parser.last_end - 2 : parser.last_end] == "()":
        raise parser.error("expected an argument")
    return {kind: ([use], [type]) for use, type, kind in rows}


def gang_arguments_text(printer: OpAsmPrinter, groups: Sequence[Values]) -> str:
    rows = [f"{kind}={typed(printer, each)}" for kind, each in zip(GANG_ARGUMENTS, groups, strict=True) if each]
    return f"({', '.join(rows)})" if rows else ""


@SYNTAX.parses_directive("GangClause")
def parse_gang(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    if parser.release < _FIRST_WITH_DEVICE_TYPES:
        arguments = parse_gang_arguments(parser)
        return *(part for kind in GANG_ARGUMENTS for part in arguments.get(kind, (None, None))), ir.UNIT
    bare, has_operands = open_clause(parser)
    if not has_operands:
        return None, None, None, None, None, bare
    uses, types, kinds, devices, sizes = segments(parser, partial(_gang_argument, parser))
    parser.expect(")")
    return uses, types, array(map(gang_argument, kinds)), devices, sizes, bare


@SYNTAX.prints_directive("GangClause")
def print_gang(printer: OpAsmPrinter, *parts: Any) -> None:
    if printer.release < _FIRST_WITH_DEVICE_TYPES:
        printer.attach(gang_arguments_text(printer, parts[:-1:2]))
        return
    values, _, kinds, devices, sizes, bare = parts
    pairs = zip(items_of(kinds), values, strict=True)
    rows = [f"{case_name(printer, kind).lower()}={typed(printer, [each])}" for kind, each in pairs]
    print_clause(printer, bare, segments_text(printer, rows, devices, sizes))


@SYNTAX.parses_directive("WorkerClause", "VectorClause")
def parse_level(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """(`(` use `:` type `)`)?"""
    return *(uses_with_types(parser) if parser.at("(") else (None, None)), ir.UNIT


@SYNTAX.prints_directive("WorkerClause", "VectorClause")
def print_level(printer: OpAsmPrinter, values: Values, types: Types, flag: ir.Attribute | None) -> None:
    printer.attach(printer.uses_and_types(values))


@SYNTAX.parses_directive("CombinedConstructsLoop")
def parse_combined(parser: OpAsmParser, op: OperationState) -> ir.Attribute | None:
    """(`combined` `(` construct `)`)?, of which the format later has all but the construct"""
    has_keyword = parser.release < _FIRST_WITH_COMBINED_IN_FORMAT
    if has_keyword and not (parser.accept_keyword("combined") and parser.accept("(")):
        return None
    construct = next(filter(parser.accept_keyword, ("kernels", "parallel", "serial")), None)
    if construct is None:
        raise parser.error("expected `kernels`, `parallel` or `serial`")
    if has_keyword:
        parser.expect(")")
    return ir.enum_attr("acc", "combined_constructs", f"{construct}_loop")


@SYNTAX.prints_directive("CombinedConstructsLoop")
def print_combined(printer: OpAsmPrinter, combined: ir.Attribute | None) -> None:
    if combined:
        construct = case_name(printer, combined).removesuffix("_loop")
        printer.write(f"combined({construct})" if printer.release < _FIRST_WITH_COMBINED_IN_FORMAT else construct)


@SYNTAX.parses_directive("LoopControl")
def parse_loop_control(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """(`control` `(` (name `:` type),+ `)` `=` bounds `to` bounds `step` bounds)? region"""
    if not (parser.accept_keyword("control") if parser.release >= _FIRST_WITH_CONTROL_KEYWORD else parser.at("(")):
        return parser.region(), *[None] * 6
    variables = parser.delimited("(", lambda: (parser.argument_name(), parser.colon_type()), ")")
    bounds: list[Any] = []
    for separator in ("=", "to", "step"):
        parser.expect(separator)
        bounds += uses_with_types(parser)
    arguments = typed_arguments(parser, [name for name, _ in variables], [type for _, type in variables])
    return parser.region(arguments), *bounds


@SYNTAX.prints_directive("LoopControl")
def print_loop_control(printer: OpAsmPrinter, regions: list[ir.Region], *parts: Any) -> None:
    lower, upper, steps = map(printer.uses_and_types, parts[::2])
    if lower:
        keyword = "control" if printer.release >= _FIRST_WITH_CONTROL_KEYWORD else ""
        printer.write(f"{keyword}({typed(printer, regions[0].entry.arguments)}) = {lower} to {upper} step {steps}")
    printer.write(*regions)
