"""The llvm dialect: its ops on values and memory here, and the others in the files that this one imports."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.dialects.llvm.types import pointee_of
from irupgrade.text.custom.llvm_memory import DYNAMIC_INDEX
from irupgrade.text.custom.llvm_values import CASTS
from irupgrade.text.nodes.strings import quote
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.field_printer import case_of

from . import llvm_control, llvm_symbols  # noqa: F401
from .registry import prints
from .shared import conversion, nothing, returned

prints(*CASTS)(conversion)
prints("llvm.return")(returned)
prints("llvm.ShuffleType", "llvm.InsertExtractValueElementType")(nothing)


@prints("llvm.icmp", "llvm.fcmp")
def comparison(printer: OpAsmPrinter, op: ir.Op) -> None:
    """string use `,` use attr-dict `:` type"""
    printer.write(quote(case_of(printer, "predicate")), printer.uses(op.operands))
    printer.dictionary_and_types(op.operands[:1])


@prints("llvm.extractelement", "llvm.insertelement")
def lane(printer: OpAsmPrinter, op: ir.Op) -> None:
    """(use `,`)? use `[` use `:` type `]` attr-dict `:` type"""
    *values, position = op.operands
    printer.write(f"{printer.uses(reversed(values))}[{printer.name(position)} : {printer.types([position])}]")
    printer.dictionary_and_types(values[:1])


@prints("llvm.extractvalue", "llvm.insertvalue")
def member(printer: OpAsmPrinter, op: ir.Op) -> None:
    """(use `,`)? use array attr-dict `:` type"""
    printer.write(printer.uses(reversed(op.operands)) + printer.nodes(printer.take_as("position", ir.ArrayAttr)))
    printer.dictionary_and_types(op.operands[:1])


@prints("llvm.shufflevector")
def shuffle(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use `,` use array attr-dict `:` type `,` type"""
    printer.write(printer.uses(op.operands), printer.nodes(printer.take_as("mask", ir.ArrayAttr)))
    printer.dictionary_and_types(op.operands)


@prints("llvm.alloca")
def alloca(printer: OpAsmPrinter, op: ir.Op) -> None:
    """`inalloca`? use `x` type attr-dict `:` function-type"""
    printer.flag("inalloca", "inalloca")
    element = pointee_of(op.result.type) or printer.take_as("elem_type", ir.TypeAttr).value
    printer.write(printer.uses(op.operands), "x", printer.nodes(element))
    printer.dictionary()
    printer.write(":", printer.signature())


@prints("llvm.GEPIndices")
def element_indices(printer: OpAsmPrinter, values: list[ir.Value], static: ir.Attribute | None) -> None:
    """(use | integer),+"""
    printer.write(printer.mixed_indices(values, ir.integers_of(static) or (), DYNAMIC_INDEX))


@prints("llvm.LoadType")
def load_types(printer: OpAsmPrinter, *_: object) -> None:
    """typed-pointer | pointer `->` type"""
    printer.write(
        printer.types(printer.op.operands), "" if pointee_of(printer.op.operands[0].type) else printer.arrow_types()
    )


@prints("llvm.StoreType")
def store_types(printer: OpAsmPrinter, *_: object) -> None:
    """typed-pointer | type `,` pointer"""
    value, address = printer.op.operands
    printer.write(printer.types([address] if pointee_of(address.type) else [value, address]))


@prints("llvm.load", "llvm.store")
def access(printer: OpAsmPrinter, op: ir.Op) -> None:
    """`volatile`? use,+ attr-dict `:` (load-types | store-types)"""
    printer.flag("volatile", "volatile_")
    printer.write(printer.uses(op.operands))
    printer.dictionary()
    printer.write(":")
    (load_types if op.results else store_types)(printer)


@prints("llvm.atomicrmw")
def atomic_update(printer: OpAsmPrinter, op: ir.Op) -> None:
    """operation use `,` use ordering attr-dict `:` type"""
    printer.write(case_of(printer, "bin_op"), printer.uses(op.operands), case_of(printer, "ordering"))
    printer.dictionary_and_types(op.results)


@prints("llvm.cmpxchg")
def compare_exchange(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use `,` use `,` use ordering ordering attr-dict `:` type"""
    printer.write(printer.uses(op.operands), case_of(printer, "success_ordering"), case_of(printer, "failure_ordering"))
    printer.dictionary_and_types(op.operands[-1:])


@prints("llvm.fence")
def fence(printer: OpAsmPrinter, op: ir.Op) -> None:
    """(`syncscope` `(` string `)`)? ordering attr-dict"""
    scope = printer.take_as("syncscope", ir.StringAttr).value
    printer.write(scope and f"syncscope({quote(scope)})", case_of(printer, "ordering"))
    printer.dictionary()
