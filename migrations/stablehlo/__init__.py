"""The history of the stablehlo dialect. Each version is named after the day of its change."""

from irupgrade import ir
from irupgrade.chain import Step, no_equivalent, refuse
from irupgrade.chain.version import Version, inverted

from .arrays import other_arrays, slicing_arrays

removed_ops = Step(
    id="stablehlo.removed-ops",
    reason="`trace`, `compute_reshape_shape` and `cstr_reshapable` are removed.",
    action=no_equivalent(
        ["stablehlo.trace", "stablehlo.compute_reshape_shape", "stablehlo.cstr_reshapable"],
        "Export the model again with a later front end.",
    ),
    example="""
        "stablehlo.trace"(%x) {tag = "x"} : (tensor<f32>) -> ()
    """,
)


def _static_padding(op: ir.Op) -> str | None:
    return (
        "it has a `padding` attribute beside the operand"
        if any(ir.integers_of(op.attributes.get("padding")) or ())
        else None
    )


dynamic_conv_padding = Step(
    id="stablehlo.dynamic-conv-padding",
    reason="`dynamic_conv` takes its padding only as an operand.",
    action=refuse(["stablehlo.dynamic_conv"], _static_padding, "Give all the padding in the operand."),
    example="""
        %0 = "stablehlo.dynamic_conv"(%x, %kernel, %padding) {
          batch_group_count = 1, feature_group_count = 1, padding = dense<1> : tensor<1x2xi64>,
          dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>
        } : (tensor<1x4x1xf32>, tensor<3x1x1xf32>, tensor<1x2xi64>) -> tensor<1x?x1xf32>
    """,
)

VERSIONS = [
    Version(name="2023.1.1"),
    Version(name="2023.12.6", up=[slicing_arrays], down=inverted([slicing_arrays])),
    Version(name="2024.1.25", up=[other_arrays], down=inverted([other_arrays])),
    Version(name="2024.5.13", up=[removed_ops, dynamic_conv_padding], down=[]),
]
