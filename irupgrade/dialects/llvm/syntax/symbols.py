"""The llvm dialect's functions, globals and metadata."""

from __future__ import annotations

import re

from irupgrade import ir
from irupgrade.dialects.llvm.types import VOID, as_signature, function_of
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.functions import parse_signature, print_signature
from irupgrade.text.ops.common.lists import int64
from irupgrade.text.ops.field_printer import case_of, symbol
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import NoPrinter, Syntax

from .keywords import flag, other_attributes, parse_optional_keywords, print_optional_keywords

SYNTAX = Syntax()

THREAD_LOCAL_LAST = range(17, 21)


def _parse_comdat(parser: OpAsmParser, op: OperationState) -> None:
    """(`comdat` `(` symbol-reference `)`)?"""
    if op.field("comdat") and parser.accept_keyword("comdat"):
        parser.expect("(")
        op.attributes["comdat"] = parser.attribute()
        parser.expect(")")


def _vscale_range(parser: OpAsmParser, op: OperationState) -> None:
    """(`vscale_range` `(` integer `,` integer `)`)?"""
    if op.field("vscale_range") and parser.accept_keyword("vscale_range"):
        parser.expect("(")
        least = int64(parser)
        parser.expect(",")
        bounds = f"minRange = {least} : i32, maxRange = {int64(parser)} : i32"
        op.attributes["vscale_range"] = ir.DialectAttr("llvm", (f"vscale_range<{bounds}>",))
        parser.expect(")")


@SYNTAX.parses("llvm.func")
def parse_function(parser: OpAsmParser, op: OperationState) -> None:
    """linkage? visibility? unnamed-addr? convention? symbol-name signature vscale-range comdat attributes region?"""
    parse_optional_keywords(parser, op, "linkage", "visibility_", "unnamed_addr", "CConv")
    op.attributes["sym_name"] = ir.StringAttr(parser.symbol_name())
    start, found = parser.position, parse_signature(parser, allow_variadic=True)
    if len(found.results) > 1:
        raise parser.error("expected a function with at most one result", start)
    type = function_of(found.inputs, found.results, is_variadic=found.is_variadic)
    op.attributes["function_type" if op.field("function_type") else "type"] = ir.TypeAttr(type)
    found.add_attributes(op)
    _vscale_range(parser, op)
    _parse_comdat(parser, op)
    other_attributes(parser, op, keyword=True)
    op.add_region(parser.region(found.arguments) if parser.at("{") else None)


@SYNTAX.prints("llvm.func")
def print_function(printer: OpAsmPrinter, op: ir.Op) -> None:
    """linkage? visibility? unnamed-addr? convention? symbol-name signature vscale-range comdat attributes region?"""
    print_optional_keywords(printer, "linkage", "visibility_", "unnamed_addr", "CConv")
    type = as_signature(
        printer.take_as("function_type" if printer.field("function_type") else "type", ir.TypeAttr).value
    )
    if type is None:
        raise NoPrinter
    results = [] if type.result == VOID else [type.result]
    printer.write(_name(printer) + print_signature(printer, type.parameters, results, is_variadic=type.is_variadic))
    if printer.field("vscale_range") and printer.take("vscale_range"):
        least, most = re.findall(r"= *(\d+)", printer.nodes.body(printer.take_as("vscale_range", ir.DialectAttr).body))
        printer.write(f"vscale_range({least}, {most})")
    _print_comdat(printer)
    printer.dictionary("attributes")
    _regions_with_blocks(printer)


def _regions_with_blocks(printer: OpAsmPrinter) -> None:
    printer.write(*(region for region in printer.op.regions if region.blocks))


def _print_comdat(printer: OpAsmPrinter) -> None:
    """(`comdat` `(` symbol-reference `)`)?"""
    if printer.field("comdat") and (comdat := printer.take("comdat")):
        printer.write(f"comdat({printer.nodes(comdat)})")


def _name(printer: OpAsmPrinter) -> str:
    return symbol(printer.take_as("sym_name", ir.StringAttr).value)


def _parse_qualifiers(parser: OpAsmParser, op: OperationState) -> None:
    """linkage? visibility? `thread_local`? unnamed-addr?. LLVM 17 to 20 have the last two the other way round."""
    parse_optional_keywords(parser, op, "linkage", "visibility_")
    if parser.release not in THREAD_LOCAL_LAST:
        flag(parser, op, "thread_local", "thread_local_")
    parse_optional_keywords(parser, op, "unnamed_addr")
    if parser.release in THREAD_LOCAL_LAST:
        flag(parser, op, "thread_local", "thread_local_")


@SYNTAX.parses("llvm.mlir.global")
def parse_global_variable(parser: OpAsmParser, op: OperationState) -> None:
    """qualifiers `constant`? symbol-name `(` attribute? `)` comdat attr-dict (`:` type region?)?"""
    _parse_qualifiers(parser, op)
    flag(parser, op, "constant", "constant")
    op.attributes["sym_name"] = ir.StringAttr(parser.symbol_name())
    parser.expect("(")
    if not parser.at(")"):
        op.attributes["value"] = parser.attribute()
    parser.expect(")")
    _parse_comdat(parser, op)
    other_attributes(parser, op)
    value = op.attributes.get("value")
    if isinstance(value, ir.StringAttr) and not parser.at(":"):
        size = len(value.value.encode("utf-8", "surrogateescape"))
        op.attributes["global_type"] = ir.TypeAttr(ir.DialectType("llvm", (f"array<{size} x i8>",)))
        op.add_region()
    else:
        op.attributes["global_type"] = ir.TypeAttr(parser.colon_type())
        op.add_region(parser.region() if parser.at("{") else None)


@SYNTAX.prints("llvm.mlir.global")
def print_global_variable(printer: OpAsmPrinter, op: ir.Op) -> None:
    """qualifiers `constant`? symbol-name `(` attribute? `)` comdat attr-dict (`:` type region?)?"""
    _print_qualifiers(printer)
    printer.flag("constant", "constant")
    value, type = printer.take("value"), printer.take_as("global_type", ir.TypeAttr)
    printer.write(f"{_name(printer)}({printer.nodes(value) if value else ''})")
    _print_comdat(printer)
    printer.dictionary()
    if not isinstance(value, ir.StringAttr):
        printer.write(":", printer.nodes(type))
        _regions_with_blocks(printer)


def _print_qualifiers(printer: OpAsmPrinter) -> None:
    """linkage visibility? `thread_local`? unnamed-addr?. LLVM 17 to 20 have the last two the other way round."""
    printer.write(case_of(printer, "linkage"))
    print_optional_keywords(printer, "visibility_")
    if printer.release not in THREAD_LOCAL_LAST:
        printer.flag("thread_local", "thread_local_")
    print_optional_keywords(printer, "unnamed_addr")
    if printer.release in THREAD_LOCAL_LAST:
        printer.flag("thread_local", "thread_local_")


@SYNTAX.parses("llvm.mlir.alias")
def parse_alias(parser: OpAsmParser, op: OperationState) -> None:
    """qualifiers symbol-name attr-dict `:` type region"""
    _parse_qualifiers(parser, op)
    op.attributes["sym_name"] = ir.StringAttr(parser.symbol_name())
    other_attributes(parser, op)
    op.attributes["alias_type"] = ir.TypeAttr(parser.colon_type())
    op.add_region(parser.region())


@SYNTAX.prints("llvm.mlir.alias")
def print_alias(printer: OpAsmPrinter, op: ir.Op) -> None:
    """qualifiers symbol-name attr-dict `:` type region"""
    _print_qualifiers(printer)
    printer.write(_name(printer))
    printer.dictionary()
    printer.write(":", printer.nodes(printer.take_as("alias_type", ir.TypeAttr)), *op.regions)


@SYNTAX.parses("llvm.metadata")
def parse_metadata(parser: OpAsmParser, op: OperationState) -> None:
    """symbol-name attr-dict-with-keyword region"""
    op.attributes["sym_name"] = ir.StringAttr(parser.symbol_name())
    other_attributes(parser, op, keyword=True)
    op.add_body(parser.region())


@SYNTAX.prints("llvm.metadata")
def print_metadata(printer: OpAsmPrinter, op: ir.Op) -> None:
    """symbol-name attr-dict-with-keyword region"""
    printer.write(_name(printer))
    printer.dictionary("attributes")
    printer.write(*op.regions)


@SYNTAX.parses_directive("TBAAMembers")
def parse_tbaa_members(parser: OpAsmParser, op: OperationState) -> tuple[ir.Attribute, ir.Attribute]:
    """(`<` symbol-name `,` integer `>`),+"""

    def member() -> tuple[ir.Attribute, int]:
        parser.expect("<")
        type = ir.SymbolRefAttr(parser.symbol_name())
        parser.expect(",")
        offset = int64(parser)
        parser.expect(">")
        return type, offset

    types, offsets = zip(*parser.separated(member), strict=True)
    return ir.ArrayAttr(types), ir.i64_array(offsets)


@SYNTAX.prints_directive("TBAAMembers")
def print_tbaa_members(printer: OpAsmPrinter, types: ir.ArrayAttr, offsets: ir.Attribute) -> None:
    """(`<` symbol-name `,` integer `>`),+"""
    members = zip(types.items, ir.integers_of(offsets) or (), strict=True)
    printer.write(", ".join(f"<{printer.nodes(type)}, {offset}>" for type, offset in members))
