"""`linalg.init_tensor` moves to the tensor dialect."""

from irupgrade import ir
from irupgrade.chain import StepRewriter, step


@step(
    "linalg.init-tensor-to-empty",
    release=16,
    upstream="D135129",
    reason="`init_tensor` becomes `tensor.empty`, which reads the static sizes from its type.",
    ops=["linalg.init_tensor"],
    example='%0 = "linalg.init_tensor"(%n) {static_sizes = [4, -1]} : (index) -> tensor<4x?xf32>',
)
def init_tensor_to_empty(op: ir.Op, rewriter: StepRewriter) -> None:
    op.attributes.pop("static_sizes", None)
    rewriter.rename(op, "tensor.empty")
