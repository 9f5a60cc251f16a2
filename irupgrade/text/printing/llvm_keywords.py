"""The keywords that the llvm dialect's ops share."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.schema import load_schema
from irupgrade.schema.native import native_number
from irupgrade.text.custom.registry import find_implied
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.field_printer import case_name, case_of

from .registry import prints


def optional_keywords(printer: OpAsmPrinter, *names: str) -> None:
    """keyword?, for each of these attributes that the op has in the release. The usual value is left out."""
    for name in filter(printer.field, names):
        if printer.take(name) not in (None, find_implied("llvm", name)):
            printer.write(case_of(printer, name))


@prints("llvm.LLVMLinkage")
def linkage(printer: OpAsmPrinter, value: ir.Attribute | None) -> None:
    """linkage"""
    printer.write(case_name(printer, value) if value else "")


@prints("llvm.LLVMOpAttrs")
def op_attributes(printer: OpAsmPrinter, _: None) -> None:
    """attr-dict"""
    printer.dictionary()


def _set_flags(printer: OpAsmPrinter, value: ir.Attribute | None, enum: str) -> list[str]:
    """A case that stands for several bits comes before the cases for those."""
    bits = native_number(value, printer.shape.properties[0], "llvm", printer.release) or 0
    names = []
    for name, case in sorted(load_schema("llvm").enums.of(enum)[printer.release].cases.items(), key=_widest_first):
        if case and bits & case == case:
            names.append(name)
            bits &= ~case
    return names


def _widest_first(case: tuple[str, int]) -> tuple[int, int]:
    return -case[1].bit_count(), case[1]


@prints("llvm.OverflowFlags", "llvm.overflowFlags")
def overflow_flags(printer: OpAsmPrinter, value: ir.Attribute | None) -> None:
    """(`overflow` `<` flag,+ `>`)?"""
    if printer.shape.properties:
        flags = ", ".join(_set_flags(printer, value, "IntegerOverflowFlags"))
    else:
        flags = case_name(printer, value).removeprefix("none") if value else ""
    printer.write(flags and f"overflow<{flags}>")


@prints("llvm.noWrapFlags")
def no_wrap_flags(printer: OpAsmPrinter, value: ir.Attribute | None) -> None:
    """(flag (`|` flag)*)?"""
    printer.write("|".join(_set_flags(printer, value, "GEPNoWrapFlags")))
