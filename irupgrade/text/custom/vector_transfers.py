"""`vector.transfer_read` and `vector.transfer_write`, whose text leaves out the mask's type and the usual map."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.custom_parser import CustomParser
from irupgrade.text.ops.state import OperationState, Use

from .registry import parses

_FIRST_WITH_MASK_IN_MEMORY_ORDER = 16
_FIRST_WITH_SCALABLE_MASK = 17
_FIRST_WITH_MASK_OF_NO_DIMENSION = 20
_LAST_TO_IMPLY_A_BROADCAST = 20


@parses("vector.transfer_read")
def transfer_read(parser: CustomParser, op: OperationState) -> None:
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


@parses("vector.transfer_write")
def transfer_write(parser: CustomParser, op: OperationState) -> None:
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


def _mask_and_attributes(parser: CustomParser, op: OperationState) -> list[Use]:
    """(`,` use)? attr-dict `:`"""
    mask = [parser.use()] if parser.accept(",") else []
    op.attribute_dictionary()
    parser.expect(":")
    return mask


def _memory_type(parser: CustomParser) -> ir.ShapedType:
    start, type = parser.position, parser.type()
    if not isinstance(type, (ir.MemRefType, ir.TensorType)) or type.shape is None:
        raise parser.error("expected a ranked memref or tensor type", start)
    return type


def _complete(
    parser: CustomParser, op: OperationState, mask: list[Use], memory: ir.ShapedType, vector: ir.VectorType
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
