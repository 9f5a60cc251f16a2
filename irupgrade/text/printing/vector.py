"""The vector dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.custom.vector import FIRST_TO_KEEP_BOTH_DICTIONARIES

from .attributes import case_name, stripped
from .line import Line
from .registry import prints
from .shared import index_list

prints("vector.DynamicIndexList")(index_list)


@prints("vector.contract")
def contract(line: Line, op: ir.Op) -> None:
    """dictionary use,* attr-dict `:` type `,` type `into` type"""
    trait = {name: value for name in ("indexing_maps", "kind") if (value := line.take(name))}
    iterators = line.take_as("iterator_types", ir.ArrayAttr).items
    trait["iterator_types"] = ir.ArrayAttr(tuple(ir.StringAttr(case_name(line, each)) for each in iterators))
    if line.release < FIRST_TO_KEEP_BOTH_DICTIONARIES:
        trait |= line.other_attributes()
        line.shown.update(trait)
    line.write(line.nodes.dictionary(dict(sorted(trait.items()))), line.uses(op.operands))
    line.dictionary()
    line.write(":", line.types(op.operands[:2]), "into", line.types(op.results))


@prints("vector.outerproduct")
def outer_product(line: Line, op: ir.Op) -> None:
    """use,* attr-dict `:` type `,` type"""
    line.write(line.uses(op.operands))
    line.dictionary_and_types(op.operands[:2])


@prints("vector.reduction")
def reduction(line: Line, op: ir.Op) -> None:
    """(string | `<` case `>`) `,` use,* `:` type `into` type"""
    kind = line.take_as("kind", ir.Attribute)
    line.write(f"{stripped(line, kind) if isinstance(kind, ir.DialectAttr) else line.nodes(kind)},")
    line.write(line.uses(op.operands))
    line.write(":", line.types(op.operands[:1]), "into", line.types(op.results))


@prints("vector.extract")
def extract(line: Line, op: ir.Op) -> None:
    """use array attr-dict `:` type"""
    line.write(line.uses(op.operands) + line.nodes(line.take_as("position", ir.ArrayAttr)))
    line.dictionary_and_types(op.operands)


@prints("vector.shuffle")
def shuffle(line: Line, op: ir.Op) -> None:
    """use `,` use array attr-dict `:` type `,` type"""
    line.write(line.uses(op.operands), line.nodes(line.take_as("mask", ir.ArrayAttr)))
    line.dictionary_and_types(op.operands)


@prints("vector.transfer_read")
def transfer_read(line: Line, op: ir.Op) -> None:
    """use `[` use,* `]` `,` use (`,` use)? attr-dict `:` type `,` type"""
    source, indices, padding, mask = line.operands
    line.write(f"{line.uses(source)}[{line.uses(indices)}], {line.uses(padding + mask)}")
    _transfer_attributes(line, len(indices))
    line.write(":", line.types([*source, op.result]))


@prints("vector.transfer_write")
def transfer_write(line: Line, op: ir.Op) -> None:
    """use `,` use `[` use,* `]` (`,` use)? attr-dict `:` type `,` type"""
    vector, target, indices, mask = line.operands
    line.write(", ".join([f"{line.uses(vector + target)}[{line.uses(indices)}]", *map(line.name, mask)]))
    _transfer_attributes(line, len(indices))
    line.write(":", line.types(vector + target))


def _transfer_attributes(line: Line, rank: int) -> None:
    """The parser supplies a map that takes the innermost dimensions in order, and bounds that are not known."""
    permutation = line.op.attribute("permutation_map", ir.AffineMapAttr)
    count = len(permutation.results)
    if permutation == ir.AffineMapAttr.selecting(rank, range(rank - count, rank)):
        line.take("permutation_map")
    field = line.field("in_bounds")
    if field and not field.optional and not any(line.op.integers("in_bounds")):
        line.take("in_bounds")
    line.dictionary()


@prints("vector.mask")
def mask(line: Line, op: ir.Op) -> None:
    """use (`,` use)? region attr-dict `:` type (`->` result-types)?"""
    line.write(line.uses(op.operands), *op.regions)
    line.dictionary()
    line.write(":", line.types(op.operands[:1]), line.arrow_types())


@prints("vector.warp_execute_on_lane_0")
def warp_execute(line: Line, op: ir.Op) -> None:
    """`(` use `)` `[` integer `]` (`args` uses-with-types)? (`->` result-types)? region attr-dict"""
    lane, *arguments = op.operands
    line.attach(f"({line.name(lane)})[{line.take_as('warp_size', ir.IntegerAttr).value}]")
    line.write(f"args{line.uses_and_types(arguments)}" if arguments else "")
    line.write(line.arrow_types(parenthesized=True), *op.regions)
    line.dictionary()
