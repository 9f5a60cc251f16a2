"""Ops that read or write a memref, or ask for its size."""

from dataclasses import replace

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, OnOps, Step, StepRewriter, convert_attributes, step

from ..arith.atomic_kinds import renumber_atomic_kind, restore_atomic_kind


@step(
    "memref.dim-of-rank-zero",
    release=17,
    landed=("2023-01-24", "2023-02-09"),
    reason="`dim` no longer takes a memref of rank 0, though it takes an unranked one.",
    ops=["memref.dim"],
    covers=["source"],
    back=NOTHING_TO_UNDO,
    example='%0 = "memref.dim"(%m, %i) : (memref<f32>, index) -> index',
)
def dim_of_rank_zero(op: ir.Op, rewriter: StepRewriter) -> None:
    type = op.operands[0].type
    if isinstance(type, ir.MemRefType) and type.shape == ():
        op.operands[0] = rewriter.before(op).value(
            "memref.cast", op.operands[:1], replace(type, shape=None, layout=None)
        )


def _to_tensor_store(op: ir.Op, rewriter: StepRewriter) -> None:
    if not isinstance(op.operands[1].type, ir.MemRefType):
        return
    op.attributes.pop("writable", None)
    if op.attributes.pop("restrict", None):
        rewriter.warn(op, "the hint `restrict` is dropped: `memref.tensor_store` has none")
    rewriter.rename(op, "memref.tensor_store")


@step(
    "memref.tensor-store",
    release=18,
    upstream="71010",
    landed="2023-11-05",
    reason="`tensor_store` gives way to `bufferization.materialize_in_destination`.",
    ops=["memref.tensor_store"],
    back=OnOps(("bufferization.materialize_in_destination",), _to_tensor_store),
    example='"memref.tensor_store"(%t, %m) : (tensor<4xf32>, memref<4xf32>) -> ()',
)
def tensor_store(op: ir.Op, rewriter: StepRewriter) -> None:
    rewriter.rename(op, "bufferization.materialize_in_destination")
    op.attributes["writable"] = ir.UNIT


renumber_atomic_kinds = Step(
    id="memref.renumber-atomic-kinds",
    release=22,
    upstream="151701",
    landed=("2025-08-11", "2025-09-04"),
    reason="The `kind` of `atomic_rmw`, which is stored as an integer, is renumbered in alphabetical order.",
    action=convert_attributes(["memref.atomic_rmw"], ["kind"], renumber_atomic_kind),
    look_alike=True,
    named_in_syntax=True,
    back=convert_attributes(["memref.atomic_rmw"], ["kind"], restore_atomic_kind),
    example='%0 = "memref.atomic_rmw"(%x, %m) <{kind = 3 : i64}> : (f32, memref<f32>) -> f32',
)
