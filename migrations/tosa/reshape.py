"""The `new_shape` of `reshape` comes to be checked against its result."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, StepRewriter, step

from .tensors import first_known, read_sizes, shape_of, shapes_agree, written_sizes


@step(
    "tosa.reshape-matches-result",
    release=19,
    reason="The `new_shape` of `reshape` must agree with the result's type, and leave at most one size open.",
    ops=["tosa.reshape"],
    back=NOTHING_TO_UNDO,
    example='%0 = "tosa.reshape"(%x) <{new_shape = array<i64: 1>}> : (tensor<1x1xf32>) -> tensor<f32>',
)
def reshape_matches_result(op: ir.Op, rewriter: StepRewriter) -> None:
    if "new_shape" not in op.attributes:
        return
    stated, result = read_sizes(op.integers("new_shape")), shape_of(op.result)
    sizes = stated
    if result is not None and not shapes_agree(stated, result):
        sizes = result  # which is all that lowerings looked at
    elif result is not None and stated.count(ir.DYNAMIC) > 1:
        sizes = tuple(map(first_known, stated, result))
    if sizes.count(ir.DYNAMIC) > 1:
        raise Blocked(
            "it leaves more than one size open, which is now an error",
            "Give all but one of the sizes, or use `tensor.reshape`.",
        )
    op.attributes["new_shape"] = ir.i64_array(written_sizes(sizes))
