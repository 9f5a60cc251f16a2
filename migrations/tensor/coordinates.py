"""The coordinates that `gather` and `scatter` take."""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, StepRewriter, step

from ..builtin.reshapes import ranked_shape


@step(
    "tensor.coordinate-count",
    release=20,
    landed=("2024-07-23", "2024-11-04"),
    reason="The last dimension of the indices of `gather` and `scatter` must be static, and count the dimensions.",
    ops=["tensor.gather", "tensor.scatter"],
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "tensor.gather"(%t, %at) <{gather_dims = array<i64: 0, 1>}>
            : (tensor<4x4xf32>, tensor<3x?xindex>) -> tensor<3xf32>
    """,
)
def coordinate_count(op: ir.Op, rewriter: StepRewriter) -> None:
    count = len(op.integers("gather_dims" if op.name == "tensor.gather" else "scatter_dims"))
    indices = op.operands[-1]
    *outer, last = ranked_shape(indices)
    if last == count:
        return
    if last != ir.DYNAMIC:
        raise Blocked(
            f"its indices hold {last} coordinates for each element, and it names {count} dimensions",
            "Give it one coordinate for each dimension that it names.",
        )
    type = ir.TensorType((*outer, count), indices.shaped_type.element)
    op.operands[-1] = rewriter.before(op).value("tensor.cast", [indices], type)
