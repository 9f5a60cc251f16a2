"""A HYPOTHETICAL TOSA 2.0. No such version is published: these changes are made up."""

from pathlib import Path

from irupgrade.plugin import Step, StepRewriter, Version, inverted, ir, rename_ops, step

convolution_name = Step(
    id="tosa.hypothetical-convolution-name",
    reason="`conv2d` is renamed `convolution2d`.",
    action=rename_ops({"tosa.conv2d": "tosa.convolution2d"}),
    example="""
        %0 = "tosa.conv2d"(%x, %weights, %bias, %zero, %zero) <{acc_type = f32, dilation = array<i64: 1, 1>,
          pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}> : (tensor<1x4x4x1xf32>, tensor<1x1x1x1xf32>,
          tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
    """,
)


@step(
    "tosa.hypothetical-clamp-bounds",
    reason="`min_val` and `max_val` of `clamp` become one list, `bounds`.",
    ops=["tosa.clamp"],
    covers=["min_val", "max_val", "bounds"],
    example='%0 = "tosa.clamp"(%x) <{min_val = 0 : i8, max_val = 6 : i8}> : (tensor<4xi8>) -> tensor<4xi8>',
)
def join_bounds(op: ir.Op, rewriter: StepRewriter) -> None:
    if "min_val" in op.attributes:
        op.attributes["bounds"] = ir.ArrayAttr((op.attributes.pop("min_val"), op.attributes.pop("max_val")))


@step(
    "tosa.hypothetical-clamp-bounds-undone",
    reason="`bounds` of `clamp` becomes `min_val` and `max_val` again.",
    ops=["tosa.clamp"],
    example='%0 = "tosa.clamp"(%x) <{bounds = [0 : i8, 6 : i8]}> : (tensor<4xi8>) -> tensor<4xi8>',
)
def split_bounds(op: ir.Op, rewriter: StepRewriter) -> None:
    if "min_val" not in op.attributes:
        op.attributes["min_val"], op.attributes["max_val"] = op.attribute("bounds", ir.ArrayAttr).items
        del op.attributes["bounds"]


VERSIONS = [
    Version(
        name="2.0",
        first_release=22,
        schema=Path(__file__).with_name("tosa-2.0.json"),
        up=[convolution_name, join_bounds],
        down=[split_bounds, *inverted([convolution_name])],
    )
]
