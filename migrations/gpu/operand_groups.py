"""For the ops that gained operands which they may do without."""

from collections.abc import Sequence

from irupgrade import ir
from irupgrade.chain import Blocked, OnOps, StepRewriter


def insert_operand_groups(name: str, groups_before: int, at: int, added: Sequence[str]) -> OnOps:
    """Empty groups at the position `at`, for an op that states the sizes of `groups_before` groups."""
    end = at + len(added)

    def insert(op: ir.Op, rewriter: StepRewriter) -> None:
        groups = rewriter.segments(op)
        if len(groups) == groups_before:
            rewriter.set_segments(op, [*groups[:at], *([] for _ in added), *groups[at:]])

    def remove(op: ir.Op, rewriter: StepRewriter) -> None:
        groups = rewriter.segments(op)
        if len(groups) != groups_before + len(added):
            return
        if any(groups[at:end]):
            release = rewriter.release
            raise Blocked(f"`{added[0]}` first appears in LLVM {release}", f"Name a target from LLVM {release} on.")
        rewriter.set_segments(op, groups[:at] + groups[end:])

    return OnOps((name,), insert, ("segments", *added), invert=lambda: OnOps((name,), remove))
