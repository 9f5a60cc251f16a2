"""The `strides` and `dilations` of convolutions and poolings, which had no default at first."""

from irupgrade import ir
from irupgrade.chain import StepRewriter, expansion
from irupgrade.schema import op_history

from .structured import shape_of


@expansion(
    "linalg.stated-strides",
    release=15,
    reason="A convolution or a pooling states its `strides` and `dilations`, also where they are 1.",
    ops=["linalg.*"],
    example="""
        %0 = "linalg.conv_1d_nwc_wcf"(%image, %filter, %init) ({
        ^bb0(%x: f32, %y: f32, %out: f32):
          %product = "arith.mulf"(%x, %y) : (f32, f32) -> f32
          %sum = "arith.addf"(%out, %product) : (f32, f32) -> f32
          "linalg.yield"(%sum) : (f32) -> ()
        }) {operand_segment_sizes = dense<[2, 1]> : vector<2xi32>}
          : (tensor<1x4x2xf32>, tensor<2x2x5xf32>, tensor<1x3x5xf32>) -> tensor<1x3x5xf32>
    """,
)
def stated_strides(op: ir.Op, rewriter: StepRewriter) -> None:
    older = op_history(op.name).get(rewriter.release - 1)
    for name in sorted(older.field_names & {"strides", "dilations"}) if older else ():
        spatial = len(shape_of(op.operands[0])) - 2  # all but the batch and the channels
        op.attributes.setdefault(name, ir.dense_of(ir.TensorType((spatial,), ir.I64), [1] * spatial))
