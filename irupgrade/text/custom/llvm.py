"""The llvm dialect: flags and intrinsics here, and the other ops by their kind in the files that this one imports."""

from __future__ import annotations

from collections.abc import Mapping

from irupgrade import ir
from irupgrade.dialects.llvm.types import pointer_to
from irupgrade.schema import load_schema
from irupgrade.schema.native import native_attribute
from irupgrade.text.ops.custom_parser import CustomParser
from irupgrade.text.ops.state import OperationState

from . import llvm_control, llvm_memory, llvm_symbols, llvm_values  # noqa: F401
from .registry import directive, infers

_LAST_WITH_BYTE_POINTERS = 16
_TOKEN = ir.DialectType("llvm", ("token",))
_BYTE_POINTER = pointer_to(ir.I8)
_BYTE_POINTERS = ("mem", "handle", "promise", "coroaddr", "fnaddrs", "type_info", "ptr")
_ARGUMENT_LISTS = ("arg_list", "dest_list", "src_list")
_UNWRITTEN_TYPES = {
    **dict.fromkeys(("token", "id", "save"), _TOKEN),
    **dict.fromkeys(_BYTE_POINTERS + _ARGUMENT_LISTS, _BYTE_POINTER),
}


@directive("llvm.LLVMOpAttrs")
def op_attributes(parser: CustomParser, op: OperationState) -> None:
    """attr-dict"""
    op.attribute_dictionary()


def _cases(parser: CustomParser, enum: str) -> Mapping[str, int]:
    return load_schema("llvm").enums.of(enum)[parser.release].cases


def _flags(parser: CustomParser, cases: Mapping[str, int], separator: str) -> int:
    """flag (separator flag)*"""
    bits = 0
    while True:
        if (word := parser.peek_word()) not in cases:
            raise parser.error(f"expected one of {', '.join(f'`{each}`' for each in cases)}")
        parser.accept(word)
        bits |= cases[word]
        if not parser.accept(separator):
            return bits


@directive("llvm.OverflowFlags", "llvm.overflowFlags")
def overflow_flags(parser: CustomParser, op: OperationState) -> ir.Attribute | None:
    """(`overflow` `<` flag,+ `>`)?"""
    cases, bits = _cases(parser, "IntegerOverflowFlags"), 0
    if parser.accept_keyword("overflow"):
        parser.expect("<")
        bits = _flags(parser, cases, ",")
        parser.expect(">")
    if op.shape.properties:
        return native_attribute(bits, op.shape.properties[0], "llvm", parser.release)
    return ir.enum_attr("llvm", "overflow", ", ".join(name for name, bit in cases.items() if bits & bit) or "none")


@directive("llvm.noWrapFlags")
def no_wrap_flags(parser: CustomParser, op: OperationState) -> ir.Attribute:
    """(flag (`|` flag)*)?"""
    return ir.IntegerAttr(_flags(parser, _cases(parser, "GEPNoWrapFlags"), "|") if parser.peek_word() else 0, ir.I32)


@infers(
    *(f"llvm.intr.coro.{name}" for name in ("begin", "end", "free", "id", "resume", "save", "suspend")),
    *(f"llvm.intr.{name}" for name in ("eh.typeid.for", "stackrestore", "vacopy", "vaend", "vastart")),
)
def tokens_and_pointers(
    parser: CustomParser, op: OperationState, written: Mapping[str, list[ir.Type]]
) -> dict[str, ir.Type]:
    """An operand whose type an intrinsic leaves out is a token, or a pointer to bytes."""
    # Of a typed pointer the schema gives only that it is a pointer.
    is_typed = parser.release <= _LAST_WITH_BYTE_POINTERS
    return {name: type for name, type in _UNWRITTEN_TYPES.items() if is_typed or name not in written}
