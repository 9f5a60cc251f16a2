"""`fully_connected` is removed."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, StepRewriter, step

from .accumulators import convolution_accumulator
from .emitter import Emitter, wrap_result
from .quantization_info import set_quantization_info, take_zero_points
from .tensors import dims_of, first_known, is_float, with_shape


@step(
    "tosa.fully-connected",
    release=21,
    upstream="126152",
    landed=("2025-02-11", "2025-02-14"),
    reason="`fully_connected` is removed: it is a 1x1 `conv2d` between reshapes.",
    ops=["tosa.fully_connected"],
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "tosa.fully_connected"(%x, %w, %b) : (tensor<5x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<5x2xf32>
    """,
)
def fully_connected(op: ir.Op, rewriter: StepRewriter) -> None:
    data, weight, bias = op.operands
    data_dims, weight_dims, result_dims = (dims_of(each, 2) for each in (data, weight, op.result))
    batch = first_known(data_dims[0], result_dims[0])
    inputs = first_known(data_dims[1], weight_dims[1])
    outputs = first_known(weight_dims[0], result_dims[1])

    emit = Emitter.before(op, rewriter)
    op.operands = [emit.reshape(data, (batch, 1, 1, inputs)), emit.reshape(weight, (outputs, 1, 1, inputs)), bias]
    images = with_shape(op.result, (batch, 1, 1, outputs))
    wrap_result(op, rewriter, images, lambda after, value: after.reshape(value, (batch, outputs)))
    offsets = take_zero_points(op)
    if not is_float(data):
        set_quantization_info(op, offsets)
    op.attributes.update(
        acc_type=convolution_accumulator(op),
        dilation=ir.i64_array([1, 1]),
        pad=ir.i64_array([0, 0, 0, 0]),
        stride=ir.i64_array([1, 1]),
    )
    rewriter.rename(op, "tosa.conv2d")
