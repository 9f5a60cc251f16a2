"""`vector.transfer_read` and `vector.transfer_write`, whose text leaves out the mask's type and the usual map."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()

_FIRST_WITH_MASK_IN_MEMORY_ORDER = 16
_FIRST_WITH_SCALABLE_MASK = 17
_FIRST_WITH_MASK_OF_NO_DIMENSION = 20
_LAST_TO_IMPLY_A_BROADCAST = 20


@SYNTAX.parses("vector.transfer_read")
def parse_transfer_read(parser: OpAsmParser, op: OperationState) -> None:
    """use `[` use,* `]` `,` use (`,` use)? attr-dict `:` type `,` vector-type"""
    source, indices = parser.use(), parser.uses("[]")
    parser.expect(",")
    padding, mask = parser.use(), _mask_and_attributes(parser, op)
    memory = _memory_type(parser)
    parser.expect(",")
    vector = parser.type_of(ir.VectorType, "a vector type")
    op.add_operands([source], memory)
    op.add_operands(indices, ir.INDEX)
    op.add_operands([padding], memory.element)
    _complete(parser, op, mask, memory, vector)
    op.add_results([vector])


@SYNTAX.prints("vector.transfer_read")
def print_transfer_read(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use `[` use,* `]` `,` use (`,` use)? attr-dict `:` type `,` type"""
    source, indices, padding, mask = printer.operands
    printer.write(f"{printer.uses(source)}[{printer.uses(indices)}], {printer.uses(padding + mask)}")
    _transfer_attributes(printer, len(indices))
    printer.write(":", printer.types([*source, op.result]))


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


@SYNTAX.parses("vector.transfer_write")
def parse_transfer_write(parser: OpAsmParser, op: OperationState) -> None:
    """use `,` use `[` use,* `]` (`,` use)? attr-dict `:` vector-type `,` type"""
    value = parser.use()
    parser.expect(",")
    target, indices, mask = parser.use(), parser.uses("[]"), _mask_and_attributes(parser, op)
    vector = parser.type_of(ir.VectorType, "a vector type")
    parser.expect(",")
    memory = _memory_type(parser)
    op.add_operands([value], vector)
    op.add_operands([target], memory)
    op.add_operands(indices, ir.INDEX)
    _complete(parser, op, mask, memory, vector)
    op.add_results([memory] if isinstance(memory, ir.TensorType) else [])


def _mask_and_attributes(parser: OpAsmParser, op: OperationState) -> list[Use]:
    """(`,` use)? attr-dict `:`"""
    mask = [parser.use()] if parser.accept(",") else []
    op.attribute_dictionary()
    parser.expect(":")
    return mask


def _memory_type(parser: OpAsmParser) -> ir.ShapedType:
    start, type = parser.position, parser.type()
    if not isinstance(type, (ir.MemRefType, ir.TensorType)) or type.shape is None:
        raise parser.error("expected a ranked memref or tensor type", start)
    return type


def _complete(
    parser: OpAsmParser, op: OperationState, mask: list[Use], memory: ir.ShapedType, vector: ir.VectorType
) -> None:
    map = op.attributes.get("permutation_map") or _implied_map(parser.release, memory, vector)
    if not isinstance(map, ir.AffineMapAttr):
        raise parser.error("expected an affine map as the `permutation_map` of this op", op.start)
    op.attributes["permutation_map"] = map
    if (in_bounds := op.field("in_bounds")) and not in_bounds.optional:
        op.attributes.setdefault("in_bounds", ir.ArrayAttr((ir.FALSE,) * len(map.results)))
    if mask and (isinstance(memory.element, ir.VectorType) or len(map.results) != len(vector.shape)):
        raise parser.error("a mask needs a map with one result for each dimension of the vector", mask[0].start())
    op.add_operands(mask, [_mask_type(parser.release, map, vector) for _ in mask])


@SYNTAX.prints("vector.transfer_write")
def print_transfer_write(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use `,` use `[` use,* `]` (`,` use)? attr-dict `:` type `,` type"""
    vector, target, indices, mask = printer.operands
    printer.write(", ".join([f"{printer.uses(vector + target)}[{printer.uses(indices)}]", *map(printer.name, mask)]))
    _transfer_attributes(printer, len(indices))
    printer.write(":", printer.types(vector + target))


def _implied_map(release: int, memory: ir.ShapedType, vector: ir.VectorType) -> ir.AffineMapAttr | None:
    """The innermost dimensions of the memory, in order."""
    rank = len(memory.shape or ())
    if rank == 0 and vector.shape == (1,) and release <= _LAST_TO_IMPLY_A_BROADCAST:
        return ir.AffineMapAttr(0, 0, (0,))
    count = len(vector.shape) - (len(memory.element.shape) if isinstance(memory.element, ir.VectorType) else 0)
    return ir.AffineMapAttr.selecting(rank, range(rank - count, rank)) if 0 <= count <= rank else None


def _mask_type(release: int, map: ir.AffineMapAttr, vector: ir.VectorType) -> ir.VectorType:
    """It has the dimensions of the vector that are not broadcast."""
    in_memory = {dim: each.position for dim, each in enumerate(map.results) if isinstance(each, ir.Dim)}
    dims = sorted(in_memory, key=in_memory.__getitem__) if release >= _FIRST_WITH_MASK_IN_MEMORY_ORDER else [*in_memory]
    if not dims and release >= _FIRST_WITH_MASK_OF_NO_DIMENSION:
        return ir.VectorType((1,), ir.I1)
    scalable = vector.scalable if release >= _FIRST_WITH_SCALABLE_MASK else ()
    shape = tuple(vector.shape[dim] for dim in dims)
    return ir.VectorType(shape, ir.I1, tuple(at for at, dim in enumerate(dims) if dim in scalable))
