"""The keywords that the llvm dialect's ops share."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.dialects import load_dialect
from irupgrade.dialects.native import native_number
from irupgrade.text.custom.registry import find_implied

from .attributes import case_name, case_of
from .line import Line
from .registry import prints


def optional_keywords(line: Line, *names: str) -> None:
    """keyword?, for each of these attributes that the op has in the release. The usual value is left out."""
    for name in filter(line.field, names):
        if line.take(name) not in (None, find_implied("llvm", name)):
            line.write(case_of(line, name))


@prints("llvm.LLVMLinkage")
def linkage(line: Line, value: ir.Attribute | None) -> None:
    """linkage"""
    line.write(case_name(line, value) if value else "")


@prints("llvm.LLVMOpAttrs")
def op_attributes(line: Line, _: None) -> None:
    """attr-dict"""
    line.dictionary()


def _set_flags(line: Line, value: ir.Attribute | None, enum: str) -> list[str]:
    """A case that stands for several bits comes before the cases for those."""
    bits = native_number(value, line.shape.properties[0], "llvm", line.release) or 0
    names = []
    for name, case in sorted(load_dialect("llvm").enums.of(enum)[line.release].cases.items(), key=_widest_first):
        if case and bits & case == case:
            names.append(name)
            bits &= ~case
    return names


def _widest_first(case: tuple[str, int]) -> tuple[int, int]:
    return -case[1].bit_count(), case[1]


@prints("llvm.OverflowFlags", "llvm.overflowFlags")
def overflow_flags(line: Line, value: ir.Attribute | None) -> None:
    """(`overflow` `<` flag,+ `>`)?"""
    if line.shape.properties:
        flags = ", ".join(_set_flags(line, value, "IntegerOverflowFlags"))
    else:
        flags = case_name(line, value).removeprefix("none") if value else ""
    line.write(flags and f"overflow<{flags}>")


@prints("llvm.noWrapFlags")
def no_wrap_flags(line: Line, value: ir.Attribute | None) -> None:
    """(flag (`|` flag)*)?"""
    line.write("|".join(_set_flags(line, value, "GEPNoWrapFlags")))
