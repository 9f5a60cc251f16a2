"""The llvm dialect's functions, globals and metadata."""

from __future__ import annotations

import re

from irupgrade import ir
from irupgrade.text.custom.llvm_symbols import THREAD_LOCAL_LAST
from irupgrade.text.llvm_types import VOID, as_signature

from .attributes import case_of, symbol
from .line import Line
from .llvm_keywords import optional_keywords
from .registry import NoPrinter, prints
from .shared import signature


def _name(line: Line) -> str:
    return symbol(line.take_as("sym_name", ir.StringAttr).value)


def _comdat(line: Line) -> None:
    """(`comdat` `(` symbol-reference `)`)?"""
    if line.field("comdat") and (comdat := line.take("comdat")):
        line.write(f"comdat({line.nodes(comdat)})")


def _regions_with_blocks(line: Line) -> None:
    line.write(*(region for region in line.op.regions if region.blocks))


@prints("llvm.func")
def function(line: Line, op: ir.Op) -> None:
    """linkage? visibility? unnamed-addr? convention? symbol-name signature vscale-range comdat attributes region?"""
    optional_keywords(line, "linkage", "visibility_", "unnamed_addr", "CConv")
    type = as_signature(line.take_as("function_type" if line.field("function_type") else "type", ir.TypeAttr).value)
    if type is None:
        raise NoPrinter
    results = [] if type.result == VOID else [type.result]
    line.write(_name(line) + signature(line, type.parameters, results, is_variadic=type.is_variadic))
    if line.field("vscale_range") and line.take("vscale_range"):
        least, most = re.findall(r"= *(\d+)", line.nodes.body(line.take_as("vscale_range", ir.DialectAttr).body))
        line.write(f"vscale_range({least}, {most})")
    _comdat(line)
    line.dictionary("attributes")
    _regions_with_blocks(line)


def _qualifiers(line: Line) -> None:
    """linkage visibility? `thread_local`? unnamed-addr?. LLVM 17 to 20 have the last two the other way round."""
    line.write(case_of(line, "linkage"))
    optional_keywords(line, "visibility_")
    if line.release not in THREAD_LOCAL_LAST:
        line.flag("thread_local", "thread_local_")
    optional_keywords(line, "unnamed_addr")
    if line.release in THREAD_LOCAL_LAST:
        line.flag("thread_local", "thread_local_")


@prints("llvm.mlir.global")
def global_variable(line: Line, op: ir.Op) -> None:
    """qualifiers `constant`? symbol-name `(` attribute? `)` comdat attr-dict (`:` type region?)?"""
    _qualifiers(line)
    line.flag("constant", "constant")
    value, type = line.take("value"), line.take_as("global_type", ir.TypeAttr)
    line.write(f"{_name(line)}({line.nodes(value) if value else ''})")
    _comdat(line)
    line.dictionary()
    if not isinstance(value, ir.StringAttr):
        line.write(":", line.nodes(type))
        _regions_with_blocks(line)


@prints("llvm.mlir.alias")
def alias(line: Line, op: ir.Op) -> None:
    """qualifiers symbol-name attr-dict `:` type region"""
    _qualifiers(line)
    line.write(_name(line))
    line.dictionary()
    line.write(":", line.nodes(line.take_as("alias_type", ir.TypeAttr)), *op.regions)


@prints("llvm.metadata")
def metadata(line: Line, op: ir.Op) -> None:
    """symbol-name attr-dict-with-keyword region"""
    line.write(_name(line))
    line.dictionary("attributes")
    line.write(*op.regions)


@prints("llvm.TBAAMembers")
def tbaa_members(line: Line, types: ir.ArrayAttr, offsets: ir.Attribute) -> None:
    """(`<` symbol-name `,` integer `>`),+"""
    members = zip(types.items, ir.integers_of(offsets) or (), strict=True)
    line.write(", ".join(f"<{line.nodes(type)}, {offset}>" for type, offset in members))
