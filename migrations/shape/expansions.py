"""What the shape dialect gained, in the ops of older releases."""

from irupgrade import ir
from irupgrade.chain import Step, StepRewriter, expansion


@expansion(
    "shape.dim-to-extent",
    release=16,
    reason="`dim` becomes `get_extent` of `shape_of`.",
    ops=["shape.dim"],
    example='%0 = "shape.dim"(%t, %i) : (tensor<?x4xf32>, index) -> index',
)
def dim(op: ir.Op, rewriter: StepRewriter) -> None:
    shape = op.operands[0].shaped_type.shape
    extents = ir.TensorType((ir.DYNAMIC if shape is None else len(shape),), ir.INDEX)
    op.operands[0] = rewriter.before(op).value("shape.shape_of", op.operands[:1], extents)
    rewriter.rename(op, "shape.get_extent")


EXPANSIONS: list[Step] = [dim]
