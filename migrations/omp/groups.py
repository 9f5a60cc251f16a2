"""An op's operands by clause. Most releases add clauses or reorder them, and the schemas say how."""

from collections.abc import Sequence

from irupgrade import ir
from irupgrade.chain import Blocked, OnOps, StepRewriter
from irupgrade.schema import op_history, segment_sizes_name

Clauses = dict[str, list[ir.Value]]

# Groups go by the names that LLVM 20 gave them.
_NAMES = {
    "allocators_vars": "allocator_vars",
    "chunk_size": "dist_schedule_chunk_size",
    "final_expr": "final",
    "grain_size": "grainsize",
    "has_device_addr": "has_device_addr_vars",
    "if_expr_var": "if_expr",
    "is_device_ptr": "is_device_ptr_vars",
    "map_operands": "map_vars",
    "motion_operands": "map_vars",
    "num_teams_upper_vars": "num_teams_upper",
    "num_threads_var": "num_threads",
    "num_threads_vars": "num_threads",
    "schedule_chunk_var": "schedule_chunk",
    "thread_limit_vars": "thread_limit",
    "use_device_addr": "use_device_addr_vars",
    "use_device_ptr": "use_device_ptr_vars",
}


def _group_names(op: str, release: int) -> list[str]:
    return [_NAMES.get(group.name, group.name) for group in op_history(op)[release].operands]


def clauses_of(op: ir.Op, release: int, rewriter: StepRewriter) -> Clauses | None:
    """None if the op has another number of groups than it has in `release`."""
    names = _group_names(op.name, release)
    has_sizes = any(segment_sizes_name("operand", each) in op.attributes for each in (release, rewriter.release))
    if has_sizes != bool(op_history(op.name)[release].segmented):
        return None
    groups = rewriter.segments(op) if has_sizes else [list(op.operands)]
    return dict(zip(names, groups, strict=True)) if len(groups) == len(names) else None


def set_clauses(op: ir.Op, clauses: Clauses, release: int, rewriter: StepRewriter, name: str = "") -> None:
    """As `release` orders them for the op, which it may know by another `name`."""
    name = name or op.name
    names = _group_names(name, release)
    for clause, values in clauses.items():
        if values and clause not in names:
            raise Blocked(f"LLVM {release} has no `{clause}` on this op", "Have the producer do without that clause.")
    rewriter.set_segments(op, [clauses.get(each, []) for each in names])
    if not op_history(name)[release].segmented:
        rewriter.drop_segments(op)
    if name != op.name:
        rewriter.rename(op, name)


def regroup(ops: Sequence[str], source: int, target: int) -> OnOps:
    """For ops whose number of groups differs between the two releases."""

    def rewrite(op: ir.Op, rewriter: StepRewriter) -> None:
        if (clauses := clauses_of(op, source, rewriter)) is not None:
            set_clauses(op, clauses, target, rewriter)

    names = {group.name for op in ops for release in (source, target) for group in op_history(op)[release].operands}
    return OnOps(tuple(ops), rewrite, ("segments", *sorted(names)), invert=lambda: regroup(ops, target, source))
