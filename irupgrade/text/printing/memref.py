"""The memref dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.nodes.affine import print_map_or_set
from irupgrade.text.ops.asm_printer import OpAsmPrinter

from .registry import prints
from .shared import index_list, old_size_list, reshape

prints("memref.DynamicIndexList", "memref.OperandsOrIntegersOffsetsOrStridesList")(index_list)
prints("memref.OperandsOrIntegersSizesList")(old_size_list)
prints("memref.collapse_shape", "memref.expand_shape")(reshape)


def _indexed(printer: OpAsmPrinter, values: list[ir.Value]) -> str:
    """indexed ::= use `[` use,* `]`"""
    return f"{printer.name(values[0])}[{printer.uses(values[1:])}]"


def prefetch_hints(printer: OpAsmPrinter) -> str:
    """prefetch-hints ::= (`read` | `write`) `,` `locality` `<` integer `>` `,` (`instr` | `data`)"""
    is_write, locality, is_data = (
        printer.take_as(name, ir.IntegerAttr).value for name in ("isWrite", "localityHint", "isDataCache")
    )
    return f"{'write' if is_write else 'read'}, locality<{locality}>, {'data' if is_data else 'instr'}"


@prints("memref.prefetch")
def prefetch(printer: OpAsmPrinter, op: ir.Op) -> None:
    """indexed `,` prefetch-hints `:` type"""
    printer.write(f"{_indexed(printer, op.operands)},", prefetch_hints(printer), ":", printer.types(op.operands[:1]))


@prints("memref.dma_start")
def dma_start(printer: OpAsmPrinter, op: ir.Op) -> None:
    """indexed `,` indexed `,` use `,` indexed (`,` use `,` use)? `:` type `,` type `,` type"""
    parts, rest = [], op.operands
    while rest:
        type = rest[0].type
        if isinstance(type, ir.MemRefType):
            size = 1 + len(type.shape or ())
            parts.append(_indexed(printer, rest[:size]))
        else:
            size = 1
            parts.append(printer.name(rest[0]))
        rest = rest[size:]
    printer.write(", ".join(parts), ":", printer.types(each for each in op.operands if each.type != ir.INDEX))


@prints("memref.view")
def view(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use `[` use `]` `[` use,* `]` attr-dict `:` type `to` type"""
    printer.write(f"{_indexed(printer, op.operands[:2])}[{printer.uses(op.operands[2:])}]")
    printer.dictionary_and_types(op.operands[:1])
    printer.write("to", printer.types(op.results))


@prints("memref.alloca_scope")
def alloca_scope(printer: OpAsmPrinter, op: ir.Op) -> None:
    """(`->` result-types)? region attr-dict"""
    printer.write(printer.arrow_types(parenthesized=True), *op.regions)
    printer.dictionary()


@prints("memref.generic_atomic_rmw")
def generic_atomic_rmw(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use `[` use,* `]` `:` type region attr-dict"""
    printer.write(_indexed(printer, op.operands), ":", printer.types(op.operands[:1]), *op.regions)
    printer.dictionary()


@prints("memref.transpose")
def transpose(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use affine-map attr-dict `:` type `to` type"""
    permutation = print_map_or_set(printer.take_as("permutation", ir.AffineMapAttr))
    printer.write(printer.uses(op.operands), permutation.removeprefix("affine_map<")[:-1])
    printer.dictionary()
    printer.write(":", printer.types(op.operands), "to", printer.types(op.results))


@prints("memref.GlobalMemrefOpTypeAndInitialValue")
def type_and_initial_value(printer: OpAsmPrinter, type: ir.Attribute, value: ir.Attribute | None) -> None:
    """type (`=` (`uninitialized` | elements))?, the elements without their type"""
    printer.write(printer.nodes(type))
    if value is not None:
        printer.write("=", "uninitialized" if value == ir.UNIT else printer.nodes(value).rpartition(" : ")[0])
