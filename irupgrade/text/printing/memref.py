"""The memref dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.affine import print_map_or_set

from .line import Line
from .registry import prints
from .shared import index_list, old_size_list

prints("memref.DynamicIndexList", "memref.OperandsOrIntegersOffsetsOrStridesList")(index_list)
prints("memref.OperandsOrIntegersSizesList")(old_size_list)


@prints("memref.alloca_scope")
def alloca_scope(line: Line, op: ir.Op) -> None:
    """(`->` result-types)? region attr-dict"""
    line.write(line.arrow_types(parenthesized=True), *op.regions)
    line.dictionary()


@prints("memref.generic_atomic_rmw")
def generic_atomic_rmw(line: Line, op: ir.Op) -> None:
    """use `[` use,* `]` `:` type region attr-dict"""
    memref, *indices = op.operands
    line.write(f"{line.name(memref)}[{line.uses(indices)}] : {line.types([memref])}", *op.regions)
    line.dictionary()


@prints("memref.transpose")
def transpose(line: Line, op: ir.Op) -> None:
    """use affine-map attr-dict `:` type `to` type"""
    permutation = print_map_or_set(line.take_as("permutation", ir.AffineMapAttr))
    line.write(line.uses(op.operands), permutation.removeprefix("affine_map<")[:-1])
    line.dictionary()
    line.write(":", line.types(op.operands), "to", line.types(op.results))


@prints("memref.GlobalMemrefOpTypeAndInitialValue")
def type_and_initial_value(line: Line, type: ir.Attribute, value: ir.Attribute | None) -> None:
    """type (`=` (`uninitialized` | elements))?, the elements without their type"""
    line.write(line.nodes(type))
    if value is not None:
        line.write("=", "uninitialized" if value == ir.UNIT else line.nodes(value).rpartition(" : ")[0])
