"""An `affine.if` with results must say what they are on either path."""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, StepRewriter, step


@step(
    "affine.missing-else",
    release=17,
    landed=("2023-05-12", "2023-07-25"),
    reason="An `if` with results needs an `else`, without which they were undefined where the condition fails.",
    ops=["affine.if"],
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "affine.if"(%i) ({
          "affine.yield"(%x) : (f32) -> ()
        }, {}) {condition = affine_set<(i) : (i - 1 >= 0)>} : (index) -> f32
    """,
)
def missing_else(op: ir.Op, rewriter: StepRewriter) -> None:
    if not op.results or op.regions[1].blocks:
        return
    builder = rewriter.at_end(op.regions[1].add_block(), op)
    builder.op("affine.yield", [builder.value("ub.poison", (), result.type) for result in op.results])
    rewriter.warn(op, "it has results and had no `else`, so they are poison where the condition fails")
