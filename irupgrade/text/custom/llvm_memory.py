"""The llvm dialect's ops on memory. Where a pointer is typed, their syntax leaves out what it points to."""

from __future__ import annotations

from collections.abc import Mapping

from irupgrade import ir
from irupgrade.dialects.llvm.types import as_pointer, pointer_to, struct_of
from irupgrade.text.ops.custom_parser import CustomParser
from irupgrade.text.ops.state import OperationState, Use

from .llvm_keywords import flag, keyword, other_attributes
from .registry import directive, infers, parses

_FIRST_WITH_OPAQUE_POINTERS = 15
DYNAMIC_INDEX = -(1 << 31)


def _pointee(parser: CustomParser, type: ir.Type, start: int) -> ir.Type | None:
    if not (pointer := as_pointer(type)):
        raise parser.error("expected a pointer type", start)
    return pointer.pointee


@parses("llvm.alloca")
def alloca(parser: CustomParser, op: OperationState) -> None:
    """`inalloca`? use `x` type attr-dict `:` function-type"""
    flag(parser, op, "inalloca", "inalloca")
    size = parser.use()
    parser.expect_keyword("x")
    element = parser.type()
    op.attribute_dictionary()
    parser.expect(":")
    start, type = parser.position, parser.function_type()
    if len(type.results) != 1:
        raise parser.error("expected a function type with one result", start)
    op.add_operands([size], type.inputs)
    op.add_results(type.results)
    alignment = op.attributes.get("alignment")
    if isinstance(alignment, ir.IntegerAttr) and alignment.value == 0:
        del op.attributes["alignment"]
    field = op.field("elem_type")
    is_typed = _pointee(parser, type.results[0], start) is not None
    if not (field or is_typed):
        raise parser.error("expected a pointer to the type that is allocated", start)
    if field and not (is_typed and field.optional):
        op.attributes["elem_type"] = ir.TypeAttr(element)


@directive("llvm.GEPIndices")
def element_indices(parser: CustomParser, op: OperationState) -> tuple[list[Use], ir.Attribute]:
    """(use | integer),+"""
    uses: list[Use] = []

    def index() -> int:
        if parser.at("%"):
            uses.append(parser.use())
            return DYNAMIC_INDEX
        start, value = parser.position, parser.integer()
        if not DYNAMIC_INDEX <= value < -DYNAMIC_INDEX:
            raise parser.error("the index does not fit in 32 bits", start)
        return value

    indices = parser.separated(index)
    if not op.field("structIndices"):
        return uses, ir.i32_array(indices)
    return uses, ir.dense_of(ir.TensorType((len(indices),), ir.I32), indices[:1] if len(set(indices)) == 1 else indices)


@directive("llvm.LoadType")
def load_types(parser: CustomParser, op: OperationState) -> tuple[ir.Type, ir.Type]:
    """typed-pointer | pointer `->` type"""
    start, pointer = parser.position, parser.type()
    pointee = _pointee(parser, pointer, start)
    if pointee:
        return pointer, pointee
    parser.expect("->")
    return pointer, parser.type()


@directive("llvm.StoreType")
def store_types(parser: CustomParser, op: OperationState) -> tuple[ir.Type, ir.Type]:
    """typed-pointer | type `,` pointer"""
    start, type = parser.position, parser.type()
    if parser.release >= _FIRST_WITH_OPAQUE_POINTERS and parser.accept(","):
        return type, parser.type()
    if not (pointee := _pointee(parser, type, start)):
        raise parser.error("expected the type of the value before that of an opaque pointer", start)
    return pointee, type


@parses("llvm.load")
def load(parser: CustomParser, op: OperationState) -> None:
    """`volatile`? use attr-dict `:` load-types"""
    flag(parser, op, "volatile", "volatile_")
    address = parser.use()
    other_attributes(parser, op)
    parser.expect(":")
    pointer, loaded = load_types(parser, op)
    op.add_operands([address], pointer)
    op.add_results([loaded])


@parses("llvm.store")
def store(parser: CustomParser, op: OperationState) -> None:
    """`volatile`? use `,` use attr-dict `:` store-types"""
    flag(parser, op, "volatile", "volatile_")
    uses = parser.uses()
    other_attributes(parser, op)
    parser.expect(":")
    op.add_operands(uses, store_types(parser, op))


@parses("llvm.atomicrmw")
def atomic_update(parser: CustomParser, op: OperationState) -> None:
    """operation use `,` use ordering attr-dict `:` type"""
    keyword(parser, op, "bin_op")
    uses = parser.uses()
    keyword(parser, op, "ordering")
    other_attributes(parser, op)
    type = parser.colon_type()
    op.add_operands(uses, [pointer_to(type), type])
    op.add_results([type])


@parses("llvm.cmpxchg")
def compare_exchange(parser: CustomParser, op: OperationState) -> None:
    """use `,` use `,` use ordering ordering attr-dict `:` type"""
    uses = parser.uses()
    keyword(parser, op, "success_ordering")
    keyword(parser, op, "failure_ordering")
    other_attributes(parser, op)
    type = parser.colon_type()
    op.add_operands(uses, [pointer_to(type), type, type])
    op.add_results([struct_of([type, ir.I1])])


@infers("llvm.cmpxchg")
def value_and_success(
    parser: CustomParser, op: OperationState, written: Mapping[str, list[ir.Type]]
) -> dict[str, ir.Type]:
    return {"cmp": written["val"][0], "res": struct_of([*written["val"], ir.I1])}


@parses("llvm.fence")
def fence(parser: CustomParser, op: OperationState) -> None:
    """(`syncscope` `(` string `)`)? ordering attr-dict"""
    scope = ""
    if parser.accept_keyword("syncscope"):
        parser.expect("(")
        scope = parser.string()
        parser.expect(")")
    op.attributes["syncscope"] = ir.StringAttr(scope)
    keyword(parser, op, "ordering")
    other_attributes(parser, op)
