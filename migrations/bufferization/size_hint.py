"""`alloc_tensor` gains an operand group."""

from irupgrade import ir
from irupgrade.chain import StepRewriter, step

_GROUPS_WITHOUT_HINT = 2


def _drop_size_hint(op: ir.Op, rewriter: StepRewriter) -> None:
    groups = rewriter.segments(op)
    if any(groups[_GROUPS_WITHOUT_HINT:]):
        rewriter.warn(op, f"the hint `size_hint` is dropped: it first appears in LLVM {rewriter.release}")
    rewriter.set_segments(op, groups[:_GROUPS_WITHOUT_HINT])


@step(
    "bufferization.alloc-tensor-size-hint",
    release=16,
    reason="`alloc_tensor` takes an optional `size_hint`, which its segment sizes have to count.",
    ops=["bufferization.alloc_tensor"],
    covers=["segments"],
    back=_drop_size_hint,
    example="""
        %0 = "bufferization.alloc_tensor"(%n) {operand_segment_sizes = dense<[1, 0]> : vector<2xi32>}
            : (index) -> tensor<?xf32>
    """,
)
def size_hint(op: ir.Op, rewriter: StepRewriter) -> None:
    groups = rewriter.segments(op)
    if len(groups) == _GROUPS_WITHOUT_HINT:
        rewriter.set_segments(op, [*groups, []])
