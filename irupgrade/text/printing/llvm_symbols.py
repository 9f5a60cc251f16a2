"""The llvm dialect's functions, globals and metadata."""

from __future__ import annotations

import re

from irupgrade import ir
from irupgrade.dialects.llvm.types import VOID, as_signature
from irupgrade.text.custom.llvm_symbols import THREAD_LOCAL_LAST
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.field_printer import case_of, symbol

from .llvm_keywords import optional_keywords
from .registry import NoPrinter, prints
from .shared import signature


def _name(printer: OpAsmPrinter) -> str:
    return symbol(printer.take_as("sym_name", ir.StringAttr).value)


def _comdat(printer: OpAsmPrinter) -> None:
    """(`comdat` `(` symbol-reference `)`)?"""
    if printer.field("comdat") and (comdat := printer.take("comdat")):
        printer.write(f"comdat({printer.nodes(comdat)})")


def _regions_with_blocks(printer: OpAsmPrinter) -> None:
    printer.write(*(region for region in printer.op.regions if region.blocks))


@prints("llvm.func")
def function(printer: OpAsmPrinter, op: ir.Op) -> None:
    """linkage? visibility? unnamed-addr? convention? symbol-name signature vscale-range comdat attributes region?"""
    optional_keywords(printer, "linkage", "visibility_", "unnamed_addr", "CConv")
    type = as_signature(
        printer.take_as("function_type" if printer.field("function_type") else "type", ir.TypeAttr).value
    )
    if type is None:
        raise NoPrinter
    results = [] if type.result == VOID else [type.result]
    printer.write(_name(printer) + signature(printer, type.parameters, results, is_variadic=type.is_variadic))
    if printer.field("vscale_range") and printer.take("vscale_range"):
        least, most = re.findall(r"= *(\d+)", printer.nodes.body(printer.take_as("vscale_range", ir.DialectAttr).body))
        printer.write(f"vscale_range({least}, {most})")
    _comdat(printer)
    printer.dictionary("attributes")
    _regions_with_blocks(printer)


def _qualifiers(printer: OpAsmPrinter) -> None:
    """linkage visibility? `thread_local`? unnamed-addr?. LLVM 17 to 20 have the last two the other way round."""
    printer.write(case_of(printer, "linkage"))
    optional_keywords(printer, "visibility_")
    if printer.release not in THREAD_LOCAL_LAST:
        printer.flag("thread_local", "thread_local_")
    optional_keywords(printer, "unnamed_addr")
    if printer.release in THREAD_LOCAL_LAST:
        printer.flag("thread_local", "thread_local_")


@prints("llvm.mlir.global")
def global_variable(printer: OpAsmPrinter, op: ir.Op) -> None:
    """qualifiers `constant`? symbol-name `(` attribute? `)` comdat attr-dict (`:` type region?)?"""
    _qualifiers(printer)
    printer.flag("constant", "constant")
    value, type = printer.take("value"), printer.take_as("global_type", ir.TypeAttr)
    printer.write(f"{_name(printer)}({printer.nodes(value) if value else ''})")
    _comdat(printer)
    printer.dictionary()
    if not isinstance(value, ir.StringAttr):
        printer.write(":", printer.nodes(type))
        _regions_with_blocks(printer)


@prints("llvm.mlir.alias")
def alias(printer: OpAsmPrinter, op: ir.Op) -> None:
    """qualifiers symbol-name attr-dict `:` type region"""
    _qualifiers(printer)
    printer.write(_name(printer))
    printer.dictionary()
    printer.write(":", printer.nodes(printer.take_as("alias_type", ir.TypeAttr)), *op.regions)


@prints("llvm.metadata")
def metadata(printer: OpAsmPrinter, op: ir.Op) -> None:
    """symbol-name attr-dict-with-keyword region"""
    printer.write(_name(printer))
    printer.dictionary("attributes")
    printer.write(*op.regions)


@prints("llvm.TBAAMembers")
def tbaa_members(printer: OpAsmPrinter, types: ir.ArrayAttr, offsets: ir.Attribute) -> None:
    """(`<` symbol-name `,` integer `>`),+"""
    members = zip(types.items, ir.integers_of(offsets) or (), strict=True)
    printer.write(", ".join(f"<{printer.nodes(type)}, {offset}>" for type, offset in members))
