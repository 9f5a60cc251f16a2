"""`vector.fma` is for floats alone."""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, StepRewriter, step


@step(
    "vector.integer-fma",
    release=16,
    reason="`fma` no longer takes integers, for which it is a product and a sum.",
    ops=["vector.fma"],
    covers=["lhs", "rhs", "acc", "result"],
    back=NOTHING_TO_UNDO,
    example='%0 = "vector.fma"(%a, %b, %c) : (vector<4xi32>, vector<4xi32>, vector<4xi32>) -> vector<4xi32>',
)
def integer_fma(op: ir.Op, rewriter: StepRewriter) -> None:
    if ir.integer_width(op.result.shaped_type.element) is None:
        return
    op.operands[:2] = [rewriter.before(op).value("arith.muli", op.operands[:2], op.result.type)]
    rewriter.rename(op, "arith.addi")
