"""Ops that came to demand a rank of their tensor."""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, StepRewriter, step


@step(
    "tensor.ranked-element-access",
    release=16,
    reason="`extract` and `insert` no longer take an unranked tensor. Their indices tell its rank.",
    ops=["tensor.extract", "tensor.insert"],
    covers=["tensor", "dest", "result"],
    back=NOTHING_TO_UNDO,
    example='%0 = "tensor.insert"(%x, %t, %i) : (f32, tensor<*xf32>, index) -> tensor<*xf32>',
)
def ranked_element_access(op: ir.Op, rewriter: StepRewriter) -> None:
    position = 0 if op.name == "tensor.extract" else 1
    unranked = op.operands[position].shaped_type
    if unranked.shape is not None:
        return
    ranked = ir.TensorType((ir.DYNAMIC,) * len(op.operands[position + 1 :]), unranked.element)
    op.operands[position] = rewriter.before(op).value("tensor.cast", [op.operands[position]], ranked)
    if op.name == "tensor.insert":
        rewriter.wrap_result(op, ranked, lambda builder, result: builder.value("tensor.cast", [result], unranked))


@step(
    "tensor.dim-of-rank-zero",
    release=17,
    landed=("2023-01-24", "2023-02-09"),
    reason="`dim` no longer takes a tensor of rank 0, though it takes an unranked one.",
    ops=["tensor.dim"],
    covers=["source"],
    back=NOTHING_TO_UNDO,
    example='%0 = "tensor.dim"(%t, %i) : (tensor<f32>, index) -> index',
)
def dim_of_rank_zero(op: ir.Op, rewriter: StepRewriter) -> None:
    type = op.operands[0].shaped_type
    if type.shape == ():
        op.operands[0] = rewriter.before(op).value("tensor.cast", op.operands[:1], ir.TensorType(None, type.element))
