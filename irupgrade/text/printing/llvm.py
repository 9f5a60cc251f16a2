"""The llvm dialect: its ops on values and memory here, and the others in the files that this one imports."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.custom.llvm_memory import DYNAMIC_INDEX
from irupgrade.text.custom.llvm_values import CASTS
from irupgrade.text.llvm_types import pointee_of
from irupgrade.text.strings import quote

from . import llvm_control, llvm_symbols  # noqa: F401
from .attributes import case_of
from .line import Line
from .registry import prints
from .shared import conversion, nothing, returned

prints(*CASTS)(conversion)
prints("llvm.return")(returned)
prints("llvm.ShuffleType", "llvm.InsertExtractValueElementType")(nothing)


@prints("llvm.icmp", "llvm.fcmp")
def comparison(line: Line, op: ir.Op) -> None:
    """string use `,` use attr-dict `:` type"""
    line.write(quote(case_of(line, "predicate")), line.uses(op.operands))
    line.dictionary_and_types(op.operands[:1])


@prints("llvm.extractelement", "llvm.insertelement")
def lane(line: Line, op: ir.Op) -> None:
    """(use `,`)? use `[` use `:` type `]` attr-dict `:` type"""
    *values, position = op.operands
    line.write(f"{line.uses(reversed(values))}[{line.name(position)} : {line.types([position])}]")
    line.dictionary_and_types(values[:1])


@prints("llvm.extractvalue", "llvm.insertvalue")
def member(line: Line, op: ir.Op) -> None:
    """(use `,`)? use array attr-dict `:` type"""
    line.write(line.uses(reversed(op.operands)) + line.nodes(line.take_as("position", ir.ArrayAttr)))
    line.dictionary_and_types(op.operands[:1])


@prints("llvm.shufflevector")
def shuffle(line: Line, op: ir.Op) -> None:
    """use `,` use array attr-dict `:` type `,` type"""
    line.write(line.uses(op.operands), line.nodes(line.take_as("mask", ir.ArrayAttr)))
    line.dictionary_and_types(op.operands)


@prints("llvm.alloca")
def alloca(line: Line, op: ir.Op) -> None:
    """`inalloca`? use `x` type attr-dict `:` function-type"""
    line.flag("inalloca", "inalloca")
    element = pointee_of(op.result.type) or line.take_as("elem_type", ir.TypeAttr).value
    line.write(line.uses(op.operands), "x", line.nodes(element))
    line.dictionary()
    line.write(":", line.signature())


@prints("llvm.GEPIndices")
def element_indices(line: Line, values: list[ir.Value], static: ir.Attribute | None) -> None:
    """(use | integer),+"""
    line.write(line.mixed_indices(values, ir.integers_of(static) or (), DYNAMIC_INDEX))


@prints("llvm.LoadType")
def load_types(line: Line, *_: object) -> None:
    """typed-pointer | pointer `->` type"""
    line.write(line.types(line.op.operands), "" if pointee_of(line.op.operands[0].type) else line.arrow_types())


@prints("llvm.StoreType")
def store_types(line: Line, *_: object) -> None:
    """typed-pointer | type `,` pointer"""
    value, address = line.op.operands
    line.write(line.types([address] if pointee_of(address.type) else [value, address]))


@prints("llvm.load", "llvm.store")
def access(line: Line, op: ir.Op) -> None:
    """`volatile`? use,+ attr-dict `:` (load-types | store-types)"""
    line.flag("volatile", "volatile_")
    line.write(line.uses(op.operands))
    line.dictionary()
    line.write(":")
    (load_types if op.results else store_types)(line)


@prints("llvm.atomicrmw")
def atomic_update(line: Line, op: ir.Op) -> None:
    """operation use `,` use ordering attr-dict `:` type"""
    line.write(case_of(line, "bin_op"), line.uses(op.operands), case_of(line, "ordering"))
    line.dictionary_and_types(op.results)


@prints("llvm.cmpxchg")
def compare_exchange(line: Line, op: ir.Op) -> None:
    """use `,` use `,` use ordering ordering attr-dict `:` type"""
    line.write(line.uses(op.operands), case_of(line, "success_ordering"), case_of(line, "failure_ordering"))
    line.dictionary_and_types(op.operands[-1:])


@prints("llvm.fence")
def fence(line: Line, op: ir.Op) -> None:
    """(`syncscope` `(` string `)`)? ordering attr-dict"""
    scope = line.take_as("syncscope", ir.StringAttr).value
    line.write(scope and f"syncscope({quote(scope)})", case_of(line, "ordering"))
    line.dictionary()
