"""Forms that the verifiers of vector ops came to allow."""

import math

from irupgrade import ir
from irupgrade.chain import Step, StepRewriter, expansion

from .lanes import flattened


def _collapses_to(short: tuple[int, ...], long: tuple[int, ...]) -> bool:
    """Whether each size of the one is a product of neighbouring sizes of the other."""
    rest = list(long)
    for at, size in enumerate(short):
        product = 1
        while product < size and rest:
            product *= rest.pop(0)
        if product != size:
            return False
        if math.prod(short[at + 1 :]) == 1 and math.prod(rest) == 1:
            return True
    return math.prod(rest) == 1


@expansion(
    "vector.expand-shape-cast",
    release=21,
    reason="A `shape_cast` that both splits and joins dimensions goes through a vector of one dimension.",
    ops=["vector.shape_cast"],
    example='%0 = "vector.shape_cast"(%v) : (vector<2x3x2xf32>) -> vector<3x4xf32>',
)
def shape_cast(op: ir.Op, rewriter: StepRewriter) -> None:
    short, long = sorted((each.shaped_type.shape or () for each in (op.operands[0], op.result)), key=len)
    if len(short) < len(long) and not _collapses_to(short, long):
        op.operands[0] = flattened(rewriter.before(op), op.operands[0])


@expansion(
    "vector.expand-broadcast-bounds",
    release=20,
    reason="A dimension that a `transfer_read` broadcasts is marked as in bounds.",
    ops=["vector.transfer_read"],
    example="""
        %0 = "vector.transfer_read"(%m, %i, %padding) <{in_bounds = [false, false],
            operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i) -> (0, i)>}>
            : (memref<?xf32>, index, f32) -> vector<2x4xf32>
    """,
)
def broadcast_bounds(op: ir.Op, rewriter: StepRewriter) -> None:
    if "in_bounds" not in op.attributes:
        return
    results = op.attribute("permutation_map", ir.AffineMapAttr).results
    pairs = zip(results, op.attribute("in_bounds", ir.ArrayAttr).items, strict=True)
    op.attributes["in_bounds"] = ir.ArrayAttr(tuple(ir.TRUE if each == 0 else flag for each, flag in pairs))


RELAXED: list[Step] = [shape_cast, broadcast_bounds]
