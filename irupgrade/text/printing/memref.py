"""The memref dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.affine import print_map_or_set

from .line import Line
from .registry import prints
from .shared import index_list, old_size_list, reshape

prints("memref.DynamicIndexList", "memref.OperandsOrIntegersOffsetsOrStridesList")(index_list)
prints("memref.OperandsOrIntegersSizesList")(old_size_list)
prints("memref.collapse_shape", "memref.expand_shape")(reshape)


def _indexed(line: Line, values: list[ir.Value]) -> str:
    """indexed ::= use `[` use,* `]`"""
    return f"{line.name(values[0])}[{line.uses(values[1:])}]"


def prefetch_hints(line: Line) -> str:
    """prefetch-hints ::= (`read` | `write`) `,` `locality` `<` integer `>` `,` (`instr` | `data`)"""
    is_write, locality, is_data = (
        line.take_as(name, ir.IntegerAttr).value for name in ("isWrite", "localityHint", "isDataCache")
    )
    return f"{'write' if is_write else 'read'}, locality<{locality}>, {'data' if is_data else 'instr'}"


@prints("memref.prefetch")
def prefetch(line: Line, op: ir.Op) -> None:
    """indexed `,` prefetch-hints `:` type"""
    line.write(f"{_indexed(line, op.operands)},", prefetch_hints(line), ":", line.types(op.operands[:1]))


@prints("memref.dma_start")
def dma_start(line: Line, op: ir.Op) -> None:
    """indexed `,` indexed `,` use `,` indexed (`,` use `,` use)? `:` type `,` type `,` type"""
    parts, rest = [], op.operands
    while rest:
        type = rest[0].type
        if isinstance(type, ir.MemRefType):
            size = 1 + len(type.shape or ())
            parts.append(_indexed(line, rest[:size]))
        else:
            size = 1
            parts.append(line.name(rest[0]))
        rest = rest[size:]
    line.write(", ".join(parts), ":", line.types(each for each in op.operands if each.type != ir.INDEX))


@prints("memref.view")
def view(line: Line, op: ir.Op) -> None:
    """use `[` use `]` `[` use,* `]` attr-dict `:` type `to` type"""
    line.write(f"{_indexed(line, op.operands[:2])}[{line.uses(op.operands[2:])}]")
    line.dictionary_and_types(op.operands[:1])
    line.write("to", line.types(op.results))


@prints("memref.alloca_scope")
def alloca_scope(line: Line, op: ir.Op) -> None:
    """(`->` result-types)? region attr-dict"""
    line.write(line.arrow_types(parenthesized=True), *op.regions)
    line.dictionary()


@prints("memref.generic_atomic_rmw")
def generic_atomic_rmw(line: Line, op: ir.Op) -> None:
    """use `[` use,* `]` `:` type region attr-dict"""
    line.write(_indexed(line, op.operands), ":", line.types(op.operands[:1]), *op.regions)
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
