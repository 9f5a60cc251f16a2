"""Forms that the verifiers of vector ops came to allow."""

import math

from irupgrade import ir
from irupgrade.chain import Blocked, Step, StepRewriter, expansion
from irupgrade.ir.dense import element_count

from ..memref.layouts import strides_of
from .lanes import element_at, flattened
from .unmasking import mask_around

_FIRST_WITH_INFERRED_MASKS = 16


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
    is_relaxation=True,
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
    is_relaxation=True,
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


@expansion(
    "vector.expand-broadcast-of-pointers",
    release=22,
    reason="A `broadcast` of an element that is no number becomes `splat`.",
    ops=["vector.broadcast"],
    is_relaxation=True,
    example='%0 = "vector.broadcast"(%p) : (!llvm.ptr) -> vector<4x!llvm.ptr>',
)
def broadcast_of_pointers(op: ir.Op, rewriter: StepRewriter) -> None:
    if isinstance(op.operands[0].type, ir.DialectType):
        rewriter.rename(op, "vector.splat")


@expansion(
    "vector.expand-strided-element",
    release=20,
    reason="A `load` or `store` of one element, in a memref whose last stride is not 1, becomes that of memref.",
    ops=["vector.load", "vector.store"],
    is_relaxation=True,
    example='%0 = "vector.load"(%m, %i) : (memref<4xf32, strided<[2]>>, index) -> vector<1xf32>',
)
def strided_element(op: ir.Op, rewriter: StepRewriter) -> None:
    is_load = op.name == "vector.load"
    vector, memory = (op.result, op.operands[0]) if is_load else op.operands[:2]
    type, memref = vector.shaped_type, memory.type
    if not isinstance(memref, ir.MemRefType) or memref.element != type.element or element_count(type) != 1:
        return
    if (layout := strides_of(memref)) and layout.strides[-1:] in ((), (1,)):
        return
    if is_load:
        rewriter.wrap_result(op, type.element, lambda build, value: build.value("vector.broadcast", [value], type))
    else:
        op.operands[0] = element_at(rewriter.before(op), vector, [0] * len(type.shape or ()), rewriter.release)
    rewriter.rename(op, "memref.load" if is_load else "memref.store")


@expansion(
    "vector.refuse-mask-of-broadcast",
    release=20,
    reason="From LLVM 16, no mask suited a `transfer_read` that broadcasts one element.",
    ops=["vector.transfer_read"],
    is_relaxation=True,
    example="""
        %0 = "vector.transfer_read"(%m, %i, %padding, %mask) <{in_bounds = [true],
            operandSegmentSizes = array<i32: 1, 1, 1, 1>, permutation_map = affine_map<(i) -> (0)>}>
            : (memref<?xf32>, index, f32, vector<1xi1>) -> vector<4xf32>
    """,
)
def mask_of_broadcast(op: ir.Op, rewriter: StepRewriter) -> None:
    if any(each != 0 for each in op.attribute("permutation_map", ir.AffineMapAttr).results):
        return
    ends_with_padding = op.operands[-1].type == op.operands[0].shaped_type.element
    is_masked = mask_around(op) is not None or not ends_with_padding
    if is_masked and op.result.shaped_type.shape and rewriter.target.has_changes_of(_FIRST_WITH_INFERRED_MASKS):
        raise Blocked(
            f"it broadcasts along every dimension, and cannot then be masked before LLVM {rewriter.release}",
            "Read a vector of one element, and `vector.broadcast` that.",
        )


RELAXED: list[Step] = [shape_cast, broadcast_bounds, broadcast_of_pointers, strided_element, mask_of_broadcast]
