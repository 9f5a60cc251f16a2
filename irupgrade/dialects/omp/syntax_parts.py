"""The pieces that omp's clauses are made of."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from irupgrade import ir
from irupgrade.text.nodes.strings import BARE_ID
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter

from .attributes import cases_of, enum_case

Values = list[ir.Value]
Types = list[ir.Type]


def keyword(parser: OpAsmParser) -> str:
    return parser.expect_pattern(BARE_ID, "a keyword")[0]


def optional_case(parser: OpAsmParser, *mnemonics: str) -> ir.Attribute | None:
    """A case of the first of these enums that has the next word."""
    for mnemonic in mnemonics:
        if parser.peek_word() in cases_of(mnemonic, parser.release):
            return enum_case(mnemonic, keyword(parser))
    return None


def required_case(parser: OpAsmParser, *mnemonics: str) -> ir.Attribute:
    if found := optional_case(parser, *mnemonics):
        return found
    cases = [f"`{case}`" for mnemonic in mnemonics for case in cases_of(mnemonic, parser.release)]
    raise parser.error(f"expected one of {', '.join(cases)}")


def typed_use(parser: OpAsmParser) -> tuple[Use, ir.Type]:
    """use `:` type"""
    return parser.use(), parser.colon_type()


def typed(printer: OpAsmPrinter, value: ir.Value) -> str:
    return f"{printer.name(value)} : {printer.types([value])}"


def columns(parser: OpAsmParser, row: Callable[[], tuple[Any, ...]]) -> tuple[list[Any], ...]:
    """row (`,` row)*, as one list for each of a row's parts"""
    return tuple(map(list, zip(*parser.separated(row), strict=True)))


def array(elements: Sequence[ir.Attribute]) -> ir.ArrayAttr | None:
    return ir.ArrayAttr(tuple(elements)) if elements else None


def booleans(values: Sequence[bool]) -> ir.Attribute:
    return ir.DenseArrayAttr(ir.I1, tuple(map(int, values)))


def byref_marks(attribute: ir.Attribute | None, count: int) -> list[str]:
    flags = attribute.values if isinstance(attribute, ir.DenseArrayAttr) else [0] * count
    return ["byref " if each else "" for each in flags]
