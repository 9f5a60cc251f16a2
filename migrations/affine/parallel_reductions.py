"""The kinds of reduction of `affine.parallel`."""

from irupgrade import ir
from irupgrade.chain import StepRewriter, step

from ..arith.atomic_kinds import renumber_atomic_kind, restore_atomic_kind


def _restore_numbers(op: ir.Op, rewriter: StepRewriter) -> None:
    kinds = op.attribute("reductions", ir.ArrayAttr).items
    op.attributes["reductions"] = ir.ArrayAttr(tuple(map(restore_atomic_kind, kinds)))


@step(
    "affine.renumber-reductions",
    release=22,
    upstream="151701",
    landed=("2025-08-11", "2025-09-04"),
    reason="The kinds in `reductions`, which are stored as integers, are renumbered in alphabetical order.",
    ops=["affine.parallel"],
    covers=["reductions"],
    look_alike=True,
    named_in_syntax=True,
    same_change_as="memref.renumber-atomic-kinds",
    back=_restore_numbers,
    example="""
        %0 = "affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>,
            reductions = [9], steps = [1], upperBoundsGroups = dense<1> : tensor<1xi32>,
            upperBoundsMap = affine_map<() -> (4)>}> ({
        ^bb0(%i: index):
          "affine.yield"(%x) : (f32) -> ()
        }) : () -> f32
    """,
)
def renumber_reductions(op: ir.Op, rewriter: StepRewriter) -> None:
    kinds = op.attribute("reductions", ir.ArrayAttr).items
    op.attributes["reductions"] = ir.ArrayAttr(tuple(map(renumber_atomic_kind, kinds)))
