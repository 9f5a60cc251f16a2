"""The order of the loops of `conv_3d_ncdhw_fcdhw`."""

from irupgrade import ir
from irupgrade.chain import StepRewriter, step

from .structured import MEMOIZED_MAPS, memoized_maps


def _forget_new_order(op: ir.Op, rewriter: StepRewriter) -> None:
    maps = memoized_maps(op)
    if maps and maps[-1].results[1] == ir.Dim(1):
        del op.attributes[MEMOIZED_MAPS]


@step(
    "linalg.conv-3d-loop-order",
    release=21,
    as_is="misread",
    upstream="129547",
    landed=("2025-02-28", "2025-03-06"),
    reason="The loops of `conv_3d_ncdhw_fcdhw` follow the order of its output, so its cached maps are out of date.",
    ops=["linalg.conv_3d_ncdhw_fcdhw"],
    back=_forget_new_order,
    example=f"""
        %0 = "linalg.conv_3d_ncdhw_fcdhw"(%image, %filter, %init) <{{operandSegmentSizes = array<i32: 2, 1>}}> ({{
        ^bb0(%x: f32, %y: f32, %out: f32):
          %product = "arith.mulf"(%x, %y) : (f32, f32) -> f32
          %sum = "arith.addf"(%out, %product) : (f32, f32) -> f32
          "linalg.yield"(%sum) : (f32) -> ()
        }}) {{{MEMOIZED_MAPS} = [
          affine_map<(n, d, h, w, f, kd, kh, kw, c) -> (n, c, d + kd, h + kh, w + kw)>,
          affine_map<(n, d, h, w, f, kd, kh, kw, c) -> (f, c, kd, kh, kw)>,
          affine_map<(n, d, h, w, f, kd, kh, kw, c) -> (n, f, d, h, w)>
        ]}} : (tensor<1x2x4x4x4xf32>, tensor<5x2x2x2x2xf32>, tensor<1x5x3x3x3xf32>) -> tensor<1x5x3x3x3xf32>
    """,
)
def conv_3d_loop_order(op: ir.Op, rewriter: StepRewriter) -> None:
    maps = memoized_maps(op)
    if maps and maps[-1].results[1] != ir.Dim(1):
        del op.attributes[MEMOIZED_MAPS]
