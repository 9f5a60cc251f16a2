"""Ops that move to other dialects."""

from dataclasses import replace

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, OnOps, StepRewriter, step

_INTRINSICS = {
    "vector.flat_transpose": "llvm.intr.matrix.transpose",
    "vector.matrix_multiply": "llvm.intr.matrix.multiply",
}


def _warp_to_vector(op: ir.Op, rewriter: StepRewriter) -> None:
    rewriter.rename(op.regions[0].entry.terminator, "vector.yield")
    rewriter.rename(op, "vector.warp_execute_on_lane_0")


@step(
    "vector.warp-to-gpu",
    release=20,
    upstream="116994",
    landed=("2024-11-20", "2024-11-25"),
    reason="`warp_execute_on_lane_0` moves to the gpu dialect.",
    ops=["vector.warp_execute_on_lane_0"],
    back=OnOps(("gpu.warp_execute_on_lane_0",), _warp_to_vector),
    example="""
        %0 = "vector.warp_execute_on_lane_0"(%lane) <{warp_size = 32}> ({
          "vector.yield"(%x) : (f32) -> ()
        }) : (index) -> f32
    """,
)
def warp_to_gpu(op: ir.Op, rewriter: StepRewriter) -> None:
    rewriter.rename(op.regions[0].entry.terminator, "gpu.yield")
    rewriter.rename(op, "gpu.warp_execute_on_lane_0")


@step(
    "vector.matrix-intrinsics",
    release=22,
    upstream="144307",
    landed=("2025-07-15", "2025-09-04"),
    reason="`flat_transpose` and `matrix_multiply` are removed in favour of the LLVM intrinsics that they stood for.",
    ops=_INTRINSICS,
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "vector.flat_transpose"(%v) <{columns = 3 : i32, rows = 2 : i32}> : (vector<6xindex>) -> vector<6xindex>
    """,
)
def matrix_intrinsics(op: ir.Op, rewriter: StepRewriter) -> None:
    type = op.result.shaped_type
    width = ir.integer_width(type.element)
    rewriter.rename(op, _INTRINSICS[op.name])
    if width is None or (signless := ir.IntegerType(width)) == type.element:
        return
    # The LLVM dialect has neither `index` nor signed integers.
    cast = "arith.index_cast" if type.element == ir.INDEX else "vector.bitcast"
    before = rewriter.before(op)
    op.operands = [before.value(cast, [each], replace(each.shaped_type, element=signless)) for each in op.operands]
    rewriter.wrap_result(op, replace(type, element=signless), lambda after, value: after.value(cast, [value], type))
