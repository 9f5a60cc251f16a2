"""The ops that only annotated values for a quantizer are removed."""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, StepRewriter, step

_ATTRIBUTES = (
    "axis",
    "axisStats",
    "coupledKey",
    "layerStats",
    "statsKey",
    "input_specs",
    "logical_kernel",
    "output_specs",
)


def _keep_as_annotations(op: ir.Op, rewriter: StepRewriter) -> None:
    for name in _ATTRIBUTES:
        if name in op.attributes:
            op.attributes[f"quant.{name}"] = op.attributes.pop(name)
    rewriter.warn(op, "its hints for a quantizer are kept as discardable attributes, which no upstream pass reads")


@step(
    "quant.statistics",
    release=16,
    reason="`stats`, `stats_ref` and `coupled_ref`, which return their operand, are removed.",
    ops=["quant.coupled_ref", "quant.stats", "quant.stats_ref"],
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "quant.stats"(%x) {layerStats = dense<[-1.0, 1.0]> : tensor<2xf32>} : (tensor<4xf32>) -> tensor<4xf32>
    """,
)
def statistics(op: ir.Op, rewriter: StepRewriter) -> None:
    _keep_as_annotations(op, rewriter)
    rewriter.rename(op, "builtin.unrealized_conversion_cast")  # between equal types it folds away


@step(
    "quant.region",
    release=16,
    reason="`region`, which marked float ops as one kernel to quantize, is removed.",
    ops=["quant.region", "quant.return"],
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "quant.region"(%x) ({
        ^bb0(%y: tensor<4xf32>):
          "quant.return"(%y) : (tensor<4xf32>) -> ()
        }) {input_specs = [f32], logical_kernel = "copy", output_specs = [f32]} : (tensor<4xf32>) -> tensor<4xf32>
    """,
)
def region(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.name == "quant.return":
        rewriter.rename(op, "scf.yield")
        return
    body = op.regions[0].entry
    for argument, operand in list(zip(body.arguments, op.operands, strict=True)):
        rewriter.replace_uses(argument, operand)
    body.arguments, op.operands = [], []
    _keep_as_annotations(op, rewriter)
    rewriter.rename(op, "scf.execute_region")
