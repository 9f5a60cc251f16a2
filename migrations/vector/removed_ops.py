"""Ops that were removed without ever having had a lowering."""

import math
from collections.abc import Sequence
from itertools import product

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, Step, StepRewriter, no_equivalent, step

from ..arith.constants import constant_integer

_POISON = -1

distribution_maps = Step(
    id="vector.distribution-maps",
    release=16,
    reason="`extract_map` and `insert_map` are removed.",
    action=no_equivalent(
        ["vector.extract_map", "vector.insert_map"],
        "Have the old release fold it into the transfers that it distributes, or transfer each part by itself.",
    ),
    example='%0 = "vector.extract_map"(%v, %id) : (vector<32xf32>, index) -> vector<1xf32>',
)


def _valid_positions(sizes: Sequence[ir.Value], tile: Sequence[int], type: ir.ShapedType) -> list[int]:
    """Where the data of these sizes lies in the flattened vector, whose last dimensions are tiles of it."""
    shape = [size for size in map(constant_integer, sizes) if size is not None]
    if len(shape) != len(sizes):
        raise Blocked("its shapes are not constants", "Write the data to memory, and read it back in the new shape.")
    untiled = len(shape) - len(tile)
    positions = []
    for point in product(*map(range, shape)):
        tiled = [divmod(index, size) for index, size in zip(point[untiled:], tile, strict=True)]
        indices = [*point[:untiled], *(outer for outer, _ in tiled), *(inner for _, inner in tiled)]
        position = 0
        for index, size in zip(indices, type.shape or (), strict=True):
            position = position * size + index
        positions.append(position)
    return positions


@step(
    "vector.reshape",
    release=20,
    upstream="101645",
    landed=("2024-07-29", "2024-08-28"),
    reason="`reshape` is removed; with constant shapes it is a `shuffle`.",
    ops=["vector.reshape"],
    back=NOTHING_TO_UNDO,
    example="""
        %2 = "arith.constant"() <{value = 2 : index}> : () -> index
        %3 = "arith.constant"() <{value = 3 : index}> : () -> index
        %0 = "vector.reshape"(%v, %2, %3, %3, %2)
            <{fixed_vector_sizes = [2], operandSegmentSizes = array<i32: 1, 2, 2>}>
            : (vector<2x2x2xf32>, index, index, index, index) -> vector<3x1x2xf32>
    """,
)
def reshape(op: ir.Op, rewriter: StepRewriter) -> None:
    [source], old_sizes, new_sizes = rewriter.segments(op)
    tile, old, new = op.integers("fixed_vector_sizes"), source.shaped_type, op.result.shaped_type
    origins = dict(zip(_valid_positions(new_sizes, tile, new), _valid_positions(old_sizes, tile, old), strict=True))
    mask = [origins.get(position, _POISON) for position in range(math.prod(new.shape or ()))]
    builder = rewriter.before(op)
    flat = builder.value("vector.shape_cast", [source], ir.VectorType((math.prod(old.shape or ()),), old.element))
    shuffled = ir.VectorType((len(mask),), old.element)
    op.operands = [builder.value("vector.shuffle", [flat, flat], shuffled, mask=ir.i64_array(mask))]
    del op.attributes["fixed_vector_sizes"]
    rewriter.drop_segments(op)
    rewriter.rename(op, "vector.shape_cast")
