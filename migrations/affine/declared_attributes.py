"""Attributes that only C++ knew of are declared in TableGen."""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, StepRewriter, step

from .identifiers import FIRST_INDEX


def _undeclare_bounds(op: ir.Op, rewriter: StepRewriter) -> None:
    if "lowerBoundMap" in op.attributes:
        op.attributes["lower_bound"] = op.attributes.pop("lowerBoundMap")
        op.attributes["upper_bound"] = op.attributes.pop("upperBoundMap")
        rewriter.drop_segments(op)


@step(
    "affine.for-bound-maps",
    release=18,
    upstream="67694",
    landed=("2023-09-28", "2023-10-04"),
    reason="`lower_bound` and `upper_bound` become `lowerBoundMap` and `upperBoundMap`, each with its own operands.",
    ops=["affine.for"],
    covers=["operands", "segments", "lowerBoundMap", "upperBoundMap", "step"],
    back=_undeclare_bounds,
    example="""
        "affine.for"(%n) ({
        ^bb0(%i: index):
          "affine.yield"() : () -> ()
        }) {lower_bound = affine_map<() -> (0)>, step = 1 : index, upper_bound = affine_map<()[s0] -> (s0)>}
            : (index) -> ()
    """,
)
def for_bound_maps(op: ir.Op, rewriter: StepRewriter) -> None:
    if "lowerBoundMap" in op.attributes:
        return
    lower, upper = (op.attribute(name, ir.AffineMapAttr) for name in ("lower_bound", "upper_bound"))
    stride = op.attribute("step", ir.IntegerAttr).value
    lower_end = lower.dims + lower.symbols
    upper_end = lower_end + upper.dims + upper.symbols
    del op.attributes["lower_bound"], op.attributes["upper_bound"]
    op.attributes.update(lowerBoundMap=lower, upperBoundMap=upper, step=ir.IntegerAttr(stride, ir.INDEX))
    rewriter.set_segments(op, [op.operands[:lower_end], op.operands[lower_end:upper_end], op.operands[upper_end:]])


@step(
    "affine.required-map",
    release=18,
    landed=("2023-07-31", "2024-01-23"),
    reason="An access needs its `map`, whose absence stood for the identity.",
    ops=FIRST_INDEX,
    covers=["map"],
    back=NOTHING_TO_UNDO,
    example='%0 = "affine.load"(%m, %i) : (memref<4xf32>, index) -> f32',
)
def required_map(op: ir.Op, rewriter: StepRewriter) -> None:
    if "map" not in op.attributes:
        op.attributes["map"] = ir.AffineMapAttr.identity(len(op.operands) - FIRST_INDEX[op.name])
