"""The llvm dialect's functions, globals and metadata."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.dialects.llvm.types import function_of
from irupgrade.text.ops.custom_parser import CustomParser
from irupgrade.text.ops.state import OperationState

from .functions import signature
from .lists import int64
from .llvm_keywords import flag, optional_keywords, other_attributes
from .registry import directive, parses

THREAD_LOCAL_LAST = range(17, 21)


def _comdat(parser: CustomParser, op: OperationState) -> None:
    """(`comdat` `(` symbol-reference `)`)?"""
    if op.field("comdat") and parser.accept_keyword("comdat"):
        parser.expect("(")
        op.attributes["comdat"] = parser.attribute()
        parser.expect(")")


def _vscale_range(parser: CustomParser, op: OperationState) -> None:
    """(`vscale_range` `(` integer `,` integer `)`)?"""
    if op.field("vscale_range") and parser.accept_keyword("vscale_range"):
        parser.expect("(")
        least = int64(parser)
        parser.expect(",")
        bounds = f"minRange = {least} : i32, maxRange = {int64(parser)} : i32"
        op.attributes["vscale_range"] = ir.DialectAttr("llvm", (f"vscale_range<{bounds}>",))
        parser.expect(")")


@parses("llvm.func")
def function(parser: CustomParser, op: OperationState) -> None:
    """linkage? visibility? unnamed-addr? convention? symbol-name signature vscale-range comdat attributes region?"""
    optional_keywords(parser, op, "linkage", "visibility_", "unnamed_addr", "CConv")
    op.attributes["sym_name"] = ir.StringAttr(parser.symbol_name())
    start, found = parser.position, signature(parser, allow_variadic=True)
    if len(found.results) > 1:
        raise parser.error("expected a function with at most one result", start)
    type = function_of(found.inputs, found.results, is_variadic=found.is_variadic)
    op.attributes["function_type" if op.field("function_type") else "type"] = ir.TypeAttr(type)
    found.add_attributes(op)
    _vscale_range(parser, op)
    _comdat(parser, op)
    other_attributes(parser, op, keyword=True)
    op.add_region(parser.region(found.arguments) if parser.at("{") else None)


def _qualifiers(parser: CustomParser, op: OperationState) -> None:
    """linkage? visibility? `thread_local`? unnamed-addr?. LLVM 17 to 20 have the last two the other way round."""
    optional_keywords(parser, op, "linkage", "visibility_")
    if parser.release not in THREAD_LOCAL_LAST:
        flag(parser, op, "thread_local", "thread_local_")
    optional_keywords(parser, op, "unnamed_addr")
    if parser.release in THREAD_LOCAL_LAST:
        flag(parser, op, "thread_local", "thread_local_")


@parses("llvm.mlir.global")
def global_variable(parser: CustomParser, op: OperationState) -> None:
    """qualifiers `constant`? symbol-name `(` attribute? `)` comdat attr-dict (`:` type region?)?"""
    _qualifiers(parser, op)
    flag(parser, op, "constant", "constant")
    op.attributes["sym_name"] = ir.StringAttr(parser.symbol_name())
    parser.expect("(")
    if not parser.at(")"):
        op.attributes["value"] = parser.attribute()
    parser.expect(")")
    _comdat(parser, op)
    other_attributes(parser, op)
    value = op.attributes.get("value")
    if isinstance(value, ir.StringAttr) and not parser.at(":"):
        size = len(value.value.encode("utf-8", "surrogateescape"))
        op.attributes["global_type"] = ir.TypeAttr(ir.DialectType("llvm", (f"array<{size} x i8>",)))
        op.add_region()
    else:
        op.attributes["global_type"] = ir.TypeAttr(parser.colon_type())
        op.add_region(parser.region() if parser.at("{") else None)


@parses("llvm.mlir.alias")
def alias(parser: CustomParser, op: OperationState) -> None:
    """qualifiers symbol-name attr-dict `:` type region"""
    _qualifiers(parser, op)
    op.attributes["sym_name"] = ir.StringAttr(parser.symbol_name())
    other_attributes(parser, op)
    op.attributes["alias_type"] = ir.TypeAttr(parser.colon_type())
    op.add_region(parser.region())


@parses("llvm.metadata")
def metadata(parser: CustomParser, op: OperationState) -> None:
    """symbol-name attr-dict-with-keyword region"""
    op.attributes["sym_name"] = ir.StringAttr(parser.symbol_name())
    other_attributes(parser, op, keyword=True)
    op.add_body(parser.region())


@directive("llvm.TBAAMembers")
def tbaa_members(parser: CustomParser, op: OperationState) -> tuple[ir.Attribute, ir.Attribute]:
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
