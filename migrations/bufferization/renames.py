"""Ops that changed their names."""

from irupgrade import ir
from irupgrade.chain import OnOps, Step, StepRewriter, rename_ops

to_buffer = Step(
    id="bufferization.to-buffer",
    release=21,
    upstream="137180",
    landed="2025-05-14",
    reason="`to_memref` is renamed `to_buffer`.",
    action=rename_ops({"bufferization.to_memref": "bufferization.to_buffer"}),
    example='%0 = "bufferization.to_memref"(%t) : (tensor<4xf32>) -> memref<4xf32>',
)


def _to_copy_tensor(op: ir.Op, rewriter: StepRewriter) -> None:
    """One that writes to a memref is left to the way back of `memref.tensor_store`."""
    source, destination = op.operands
    if not isinstance(destination.type, ir.TensorType):
        return
    if source.type != destination.type:
        op.operands[0] = rewriter.before(op).value("tensor.cast", [source], destination.type)
    rewriter.rename(op, "bufferization.copy_tensor")


materialize_in_destination = Step(
    id="bufferization.materialize-in-destination",
    release=18,
    landed=("2023-07-31", "2023-10-04"),
    reason="`copy_tensor` is renamed `materialize_in_destination`.",
    action=rename_ops({"bufferization.copy_tensor": "bufferization.materialize_in_destination"}),
    back=OnOps(("bufferization.materialize_in_destination",), _to_copy_tensor),
    example='%0 = "bufferization.copy_tensor"(%t, %into) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>',
)
