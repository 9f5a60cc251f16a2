"""The llvm dialect's ops on memory. Where a pointer is typed, their syntax leaves out what it points to."""

from __future__ import annotations

from collections.abc import Mapping

from irupgrade import ir
from irupgrade.dialects.llvm.types import as_pointer, pointee_of, pointer_to, struct_of
from irupgrade.text.nodes.strings import quote
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.field_printer import case_of
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from .keywords import flag, keyword, other_attributes

SYNTAX = Syntax()

_FIRST_WITH_OPAQUE_POINTERS = 15
DYNAMIC_INDEX = -(1 << 31)


def _pointee(parser: OpAsmParser, type: ir.Type, start: int) -> ir.Type | None:
    if not (pointer := as_pointer(type)):
        raise parser.error("expected a pointer type", start)
    return pointer.pointee


@SYNTAX.parses("llvm.alloca")
def parse_alloca(parser: OpAsmParser, op: OperationState) -> None:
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


@SYNTAX.prints("llvm.alloca")
def print_alloca(printer: OpAsmPrinter, op: ir.Op) -> None:
    """`inalloca`? use `x` type attr-dict `:` function-type"""
    printer.flag("inalloca", "inalloca")
    element = pointee_of(op.result.type) or printer.take_as("elem_type", ir.TypeAttr).value
    printer.write(printer.uses(op.operands), "x", printer.nodes(element))
    printer.dictionary()
    printer.write(":", printer.signature())


@SYNTAX.parses_directive("GEPIndices")
def parse_element_indices(parser: OpAsmParser, op: OperationState) -> tuple[list[Use], ir.Attribute]:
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


@SYNTAX.prints_directive("GEPIndices")
def print_element_indices(printer: OpAsmPrinter, values: list[ir.Value], static: ir.Attribute | None) -> None:
    """(use | integer),+"""
    printer.write(printer.mixed_indices(values, ir.integers_of(static) or (), DYNAMIC_INDEX))


@SYNTAX.parses_directive("LoadType")
def parse_load_types(parser: OpAsmParser, op: OperationState) -> tuple[ir.Type, ir.Type]:
    """typed-pointer | pointer `->` type"""
    start, pointer = parser.position, parser.type()
    pointee = _pointee(parser, pointer, start)
    if pointee:
        return pointer, pointee
    parser.expect("->")
    return pointer, parser.type()


@SYNTAX.prints_directive("LoadType")
def print_load_types(printer: OpAsmPrinter, *_: object) -> None:
    """typed-pointer | pointer `->` type"""
    printer.write(
        printer.types(printer.op.operands), "" if pointee_of(printer.op.operands[0].type) else printer.arrow_types()
    )


@SYNTAX.parses_directive("StoreType")
def parse_store_types(parser: OpAsmParser, op: OperationState) -> tuple[ir.Type, ir.Type]:
    """typed-pointer | type `,` pointer"""
    start, type = parser.position, parser.type()
    if parser.release >= _FIRST_WITH_OPAQUE_POINTERS and parser.accept(","):
        return type, parser.type()
    if not (pointee := _pointee(parser, type, start)):
        raise parser.error("expected the type of the value before that of an opaque pointer", start)
    return pointee, type


@SYNTAX.prints_directive("StoreType")
def print_store_types(printer: OpAsmPrinter, *_: object) -> None:
    """typed-pointer | type `,` pointer"""
    value, address = printer.op.operands
    printer.write(printer.types([address] if pointee_of(address.type) else [value, address]))


@SYNTAX.parses("llvm.load")
def parse_load(parser: OpAsmParser, op: OperationState) -> None:
    """`volatile`? use attr-dict `:` load-types"""
    flag(parser, op, "volatile", "volatile_")
    address = parser.use()
    other_attributes(parser, op)
    parser.expect(":")
    pointer, loaded = parse_load_types(parser, op)
    op.add_operands([address], pointer)
    op.add_results([loaded])


@SYNTAX.parses("llvm.store")
def parse_store(parser: OpAsmParser, op: OperationState) -> None:
    """`volatile`? use `,` use attr-dict `:` store-types"""
    flag(parser, op, "volatile", "volatile_")
    uses = parser.uses()
    other_attributes(parser, op)
    parser.expect(":")
    op.add_operands(uses, parse_store_types(parser, op))


@SYNTAX.prints("llvm.load", "llvm.store")
def print_access(printer: OpAsmPrinter, op: ir.Op) -> None:
    """`volatile`? use,+ attr-dict `:` (load-types | store-types)"""
    printer.flag("volatile", "volatile_")
    printer.write(printer.uses(op.operands))
    printer.dictionary()
    printer.write(":")
    (print_load_types if op.results else print_store_types)(printer)


@SYNTAX.parses("llvm.atomicrmw")
def parse_atomic_update(parser: OpAsmParser, op: OperationState) -> None:
    """operation use `,` use ordering attr-dict `:` type"""
    keyword(parser, op, "bin_op")
    uses = parser.uses()
    keyword(parser, op, "ordering")
    other_attributes(parser, op)
    type = parser.colon_type()
    op.add_operands(uses, [pointer_to(type), type])
    op.add_results([type])


@SYNTAX.prints("llvm.atomicrmw")
def print_atomic_update(printer: OpAsmPrinter, op: ir.Op) -> None:
    """operation use `,` use ordering attr-dict `:` type"""
    printer.write(case_of(printer, "bin_op"), printer.uses(op.operands), case_of(printer, "ordering"))
    printer.dictionary_and_types(op.results)


@SYNTAX.parses("llvm.cmpxchg")
def parse_compare_exchange(parser: OpAsmParser, op: OperationState) -> None:
    """use `,` use `,` use ordering ordering attr-dict `:` type"""
    uses = parser.uses()
    keyword(parser, op, "success_ordering")
    keyword(parser, op, "failure_ordering")
    other_attributes(parser, op)
    type = parser.colon_type()
    op.add_operands(uses, [pointer_to(type), type, type])
    op.add_results([struct_of([type, ir.I1])])


@SYNTAX.prints("llvm.cmpxchg")
def print_compare_exchange(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use `,` use `,` use ordering ordering attr-dict `:` type"""
    printer.write(printer.uses(op.operands), case_of(printer, "success_ordering"), case_of(printer, "failure_ordering"))
    printer.dictionary_and_types(op.operands[-1:])


@SYNTAX.infers("llvm.cmpxchg")
def value_and_success(
    parser: OpAsmParser, op: OperationState, written: Mapping[str, list[ir.Type]]
) -> dict[str, ir.Type]:
    return {"cmp": written["val"][0], "res": struct_of([*written["val"], ir.I1])}


@SYNTAX.parses("llvm.fence")
def parse_fence(parser: OpAsmParser, op: OperationState) -> None:
    """(`syncscope` `(` string `)`)? ordering attr-dict"""
    scope = ""
    if parser.accept_keyword("syncscope"):
        parser.expect("(")
        scope = parser.string()
        parser.expect(")")
    op.attributes["syncscope"] = ir.StringAttr(scope)
    keyword(parser, op, "ordering")
    other_attributes(parser, op)


@SYNTAX.prints("llvm.fence")
def print_fence(printer: OpAsmPrinter, op: ir.Op) -> None:
    """(`syncscope` `(` string `)`)? ordering attr-dict"""
    scope = printer.take_as("syncscope", ir.StringAttr).value
    printer.write(scope and f"syncscope({quote(scope)})", case_of(printer, "ordering"))
    printer.dictionary()
