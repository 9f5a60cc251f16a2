"""The vector dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.custom.vector import FIRST_TO_KEEP_BOTH_DICTIONARIES
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.field_printer import case_name, stripped

from .registry import prints
from .shared import index_list

prints("vector.DynamicIndexList")(index_list)


@prints("vector.contract")
def contract(printer: OpAsmPrinter, op: ir.Op) -> None:
    """dictionary use,* attr-dict `:` type `,` type `into` type"""
    trait = {name: value for name in ("indexing_maps", "kind") if (value := printer.take(name))}
    iterators = printer.take_as("iterator_types", ir.ArrayAttr).items
    trait["iterator_types"] = ir.ArrayAttr(tuple(ir.StringAttr(case_name(printer, each)) for each in iterators))
    if printer.release < FIRST_TO_KEEP_BOTH_DICTIONARIES:
        trait |= printer.other_attributes()
        printer.shown.update(trait)
    printer.write(printer.nodes.dictionary(dict(sorted(trait.items()))), printer.uses(op.operands))
    printer.dictionary()
    printer.write(":", printer.types(op.operands[:2]), "into", printer.types(op.results))


@prints("vector.outerproduct")
def outer_product(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use,* attr-dict `:` type `,` type"""
    printer.write(printer.uses(op.operands))
    printer.dictionary_and_types(op.operands[:2])


@prints("vector.reduction")
def reduction(printer: OpAsmPrinter, op: ir.Op) -> None:
    """(string | `<` case `>`) `,` use,* `:` type `into` type"""
    kind = printer.take_as("kind", ir.Attribute)
    printer.write(f"{stripped(printer, kind) if isinstance(kind, ir.DialectAttr) else printer.nodes(kind)},")
    printer.write(printer.uses(op.operands))
    printer.write(":", printer.types(op.operands[:1]), "into", printer.types(op.results))


@prints("vector.extract")
def extract(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use array attr-dict `:` type"""
    printer.write(printer.uses(op.operands) + printer.nodes(printer.take_as("position", ir.ArrayAttr)))
    printer.dictionary_and_types(op.operands)


@prints("vector.shuffle")
def shuffle(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use `,` use array attr-dict `:` type `,` type"""
    printer.write(printer.uses(op.operands), printer.nodes(printer.take_as("mask", ir.ArrayAttr)))
    printer.dictionary_and_types(op.operands)


@prints("vector.transfer_read")
def transfer_read(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use `[` use,* `]` `,` use (`,` use)? attr-dict `:` type `,` type"""
    source, indices, padding, mask = printer.operands
    printer.write(f"{printer.uses(source)}[{printer.uses(indices)}], {printer.uses(padding + mask)}")
    _transfer_attributes(printer, len(indices))
    printer.write(":", printer.types([*source, op.result]))


@prints("vector.transfer_write")
def transfer_write(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use `,` use `[` use,* `]` (`,` use)? attr-dict `:` type `,` type"""
    vector, target, indices, mask = printer.operands
    printer.write(", ".join([f"{printer.uses(vector + target)}[{printer.uses(indices)}]", *map(printer.name, mask)]))
    _transfer_attributes(printer, len(indices))
    printer.write(":", printer.types(vector + target))


def _transfer_attributes(printer: OpAsmPrinter, rank: int) -> None:
    """The parser supplies a map that takes the innermost dimensions in order, and bounds that are not known."""
    permutation = printer.op.attribute("permutation_map", ir.AffineMapAttr)
    count = len(permutation.results)
    if permutation == ir.AffineMapAttr.selecting(rank, range(rank - count, rank)):
        printer.take("permutation_map")
    field = printer.field("in_bounds")
    if field and not field.optional and not any(printer.op.integers("in_bounds")):
        printer.take("in_bounds")
    printer.dictionary()


@prints("vector.mask")
def mask(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use (`,` use)? region attr-dict `:` type (`->` result-types)?"""
    printer.write(printer.uses(op.operands), *op.regions)
    printer.dictionary()
    printer.write(":", printer.types(op.operands[:1]), printer.arrow_types())


@prints("vector.warp_execute_on_lane_0")
def warp_execute(printer: OpAsmPrinter, op: ir.Op) -> None:
    """`(` use `)` `[` integer `]` (`args` uses-with-types)? (`->` result-types)? region attr-dict"""
    lane, *arguments = op.operands
    printer.attach(f"({printer.name(lane)})[{printer.take_as('warp_size', ir.IntegerAttr).value}]")
    printer.write(f"args{printer.uses_and_types(arguments)}" if arguments else "")
    printer.write(printer.arrow_types(parenthesized=True), *op.regions)
    printer.dictionary()
