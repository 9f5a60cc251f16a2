"""The flags of the llvm dialect's ops, and the types that its intrinsics leave out."""

from __future__ import annotations

from collections.abc import Mapping

from irupgrade import ir
from irupgrade.dialects.llvm.types import pointer_to
from irupgrade.schema import load_schema
from irupgrade.schema.native import native_attribute, native_number
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.field_printer import case_name
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()

_LAST_WITH_BYTE_POINTERS = 16
_TOKEN = ir.DialectType("llvm", ("token",))
_BYTE_POINTER = pointer_to(ir.I8)
_BYTE_POINTERS = ("mem", "handle", "promise", "coroaddr", "fnaddrs", "type_info", "ptr")
_ARGUMENT_LISTS = ("arg_list", "dest_list", "src_list")
_UNWRITTEN_TYPES = {
    **dict.fromkeys(("token", "id", "save"), _TOKEN),
    **dict.fromkeys(_BYTE_POINTERS + _ARGUMENT_LISTS, _BYTE_POINTER),
}


@SYNTAX.parses_directive("LLVMOpAttrs")
def parse_op_attributes(parser: OpAsmParser, op: OperationState) -> None:
    """attr-dict"""
    op.attribute_dictionary()


@SYNTAX.prints_directive("LLVMOpAttrs")
def print_op_attributes(printer: OpAsmPrinter, _: None) -> None:
    """attr-dict"""
    printer.dictionary()


def _cases(parser: OpAsmParser, enum: str) -> Mapping[str, int]:
    return load_schema("llvm").enums.of(enum)[parser.release].cases


def _flags(parser: OpAsmParser, cases: Mapping[str, int], separator: str) -> int:
    """flag (separator flag)*"""
    bits = 0
    while True:
        if (word := parser.peek_word()) not in cases:
            raise parser.error(f"expected one of {', '.join(f'`{each}`' for each in cases)}")
        parser.accept(word)
        bits |= cases[word]
        if not parser.accept(separator):
            return bits


@SYNTAX.parses_directive("OverflowFlags", "overflowFlags")
def parse_overflow_flags(parser: OpAsmParser, op: OperationState) -> ir.Attribute | None:
    """(`overflow` `<` flag,+ `>`)?"""
    cases, bits = _cases(parser, "IntegerOverflowFlags"), 0
    if parser.accept_keyword("overflow"):
        parser.expect("<")
        bits = _flags(parser, cases, ",")
        parser.expect(">")
    if op.shape.properties:
        return native_attribute(bits, op.shape.properties[0], "llvm", parser.release)
    return ir.enum_attr("llvm", "overflow", ", ".join(name for name, bit in cases.items() if bits & bit) or "none")


@SYNTAX.prints_directive("OverflowFlags", "overflowFlags")
def print_overflow_flags(printer: OpAsmPrinter, value: ir.Attribute | None) -> None:
    """(`overflow` `<` flag,+ `>`)?"""
    if printer.shape.properties:
        flags = ", ".join(_set_flags(printer, value, "IntegerOverflowFlags"))
    else:
        flags = case_name(printer, value).removeprefix("none") if value else ""
    printer.write(flags and f"overflow<{flags}>")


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


@SYNTAX.parses_directive("noWrapFlags")
def parse_no_wrap_flags(parser: OpAsmParser, op: OperationState) -> ir.Attribute:
    """(flag (`|` flag)*)?"""
    return ir.IntegerAttr(_flags(parser, _cases(parser, "GEPNoWrapFlags"), "|") if parser.peek_word() else 0, ir.I32)


@SYNTAX.prints_directive("noWrapFlags")
def print_no_wrap_flags(printer: OpAsmPrinter, value: ir.Attribute | None) -> None:
    """(flag (`|` flag)*)?"""
    printer.write("|".join(_set_flags(printer, value, "GEPNoWrapFlags")))


@SYNTAX.infers(
    *(f"llvm.intr.coro.{name}" for name in ("begin", "end", "free", "id", "resume", "save", "suspend")),
    *(f"llvm.intr.{name}" for name in ("eh.typeid.for", "stackrestore", "vacopy", "vaend", "vastart")),
)
def tokens_and_pointers(
    parser: OpAsmParser, op: OperationState, written: Mapping[str, list[ir.Type]]
) -> dict[str, ir.Type]:
    """An operand whose type an intrinsic leaves out is a token, or a pointer to bytes."""
    # Of a typed pointer the schema gives only that it is a pointer.
    is_typed = parser.release <= _LAST_WITH_BYTE_POINTERS
    return {name: type for name, type in _UNWRITTEN_TYPES.items() if is_typed or name not in written}


@SYNTAX.infers("llvm.mlir.metadata_as_value")
def metadata_type(parser: OpAsmParser, op: OperationState, written: Mapping[str, list[ir.Type]]) -> dict[str, ir.Type]:
    return {"res": ir.DialectType("llvm", ("metadata",))}
