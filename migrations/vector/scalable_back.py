"""One op after another learned to keep a dimension scalable. Before that, its verifier expected a fixed one."""

from itertools import product

from irupgrade import ir
from irupgrade.chain import Blocked, Step, StepRewriter, expansion

from ..arith.building import same_type
from ..arith.constants import splat_constant
from .unmasking import mask_around

_REMEDY = "Use fixed-length vectors, or name a later target."
_FIRST_WITH_INFERRED_MASKS = 16
_FIRST_WITH_SCALABLE_ROWS = 18


def _is_scalable(value: ir.Value) -> bool:
    return isinstance(value.type, ir.VectorType) and bool(value.type.scalable)


@expansion(
    "vector.expand-scalable-slice",
    release=19,
    reason="An `extract_strided_slice` of a scalable vector becomes an `extract` and an `insert` for each row.",
    ops=["vector.extract_strided_slice"],
    is_relaxation=True,
    example="""
        %0 = "vector.extract_strided_slice"(%v) <{offsets = [1], sizes = [2], strides = [1]}>
            : (vector<4x[4]xf32>) -> vector<2x[4]xf32>
    """,
)
def scalable_slice(op: ir.Op, rewriter: StepRewriter) -> None:
    (source,), type = op.operands, op.result.type
    if not isinstance(type, ir.VectorType) or not type.scalable:
        return
    rows = type.scalable[0]
    if type.shape[rows:] != (source.shaped_type.shape or ())[rows:] or not rewriter.target.has_changes_of(
        _FIRST_WITH_SCALABLE_ROWS
    ):
        raise Blocked(f"its result cannot be scalable before LLVM {rewriter.release}", _REMEDY)
    if not rows:
        rewriter.replace(op, [source])
        return
    build, offsets = rewriter.before(op), op.integers("offsets") + [0] * rows
    row_type = ir.VectorType(type.shape[rows:], type.element, tuple(dim - rows for dim in type.scalable))
    result = splat_constant(build, type, 0)
    for at in product(*map(range, type.shape[:rows])):
        origin = ir.i64_array(index + offset for index, offset in zip(at, offsets, strict=False))
        row = build.value("vector.extract", [source], row_type, static_position=origin)
        result = build.value("vector.insert", [row, result], type, static_position=ir.i64_array(at))
    rewriter.replace(op, [result])


@expansion(
    "vector.expand-scalable-mask",
    release=18,
    reason="A `constant_mask` that sets a scalable dimension becomes `create_mask`.",
    ops=["vector.constant_mask"],
    is_relaxation=True,
    example='%0 = "vector.constant_mask"() <{mask_dim_sizes = [2, 4]}> : () -> vector<4x[4]xi1>',
)
def scalable_mask(op: ir.Op, rewriter: StepRewriter) -> None:
    type, sizes = op.result.type, op.integers("mask_dim_sizes")
    if not isinstance(type, ir.VectorType) or not type.scalable or not any(sizes):
        return
    build = rewriter.before(op)
    scale = build.value("vector.vscale", (), ir.INDEX)
    op.operands = [splat_constant(build, ir.INDEX, size) for size in sizes]
    for dim in type.scalable:
        op.operands[dim] = same_type(build, "arith.muli", op.operands[dim], scale)
    del op.attributes["mask_dim_sizes"]
    rewriter.rename(op, "vector.create_mask")


@expansion(
    "vector.refuse-scalable-results",
    release=18,
    reason="The result of `extract` and `multi_reduction` was never scalable.",
    ops=["vector.extract", "vector.multi_reduction"],
    is_relaxation=True,
    example='%0 = "vector.extract"(%v) <{static_position = array<i64: 0>}> : (vector<2x[4]xf32>) -> vector<[4]xf32>',
)
def scalable_results(op: ir.Op, rewriter: StepRewriter) -> None:
    if _is_scalable(op.result) and op.result.type != op.operands[0].type:
        raise Blocked(f"its result cannot be scalable before LLVM {rewriter.release}", _REMEDY)


@expansion(
    "vector.refuse-scalable-transfer-mask",
    release=17,
    reason="In LLVM 16 the mask of a transfer cannot be scalable.",
    ops=["vector.transfer_read", "vector.transfer_write"],
    is_relaxation=True,
    example="""
        %0 = "vector.transfer_read"(%m, %i, %padding, %mask) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>,
            permutation_map = affine_map<(i) -> (i)>}> : (memref<?xf32>, index, f32, vector<[4]xi1>) -> vector<[4]xf32>
    """,
)
def scalable_transfer_mask(op: ir.Op, rewriter: StepRewriter) -> None:
    mask = mask_around(op)
    lanes = mask.operands[0] if mask else op.operands[-1]
    if _is_scalable(lanes) and rewriter.target.has_changes_of(_FIRST_WITH_INFERRED_MASKS):
        raise Blocked("its mask cannot be scalable in LLVM 16", _REMEDY)


SCALABLE: list[Step] = [scalable_slice, scalable_mask, scalable_results, scalable_transfer_mask]
