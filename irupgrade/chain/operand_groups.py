"""An op's operands by the names of their groups, for dialects whose ops keep gaining and reordering them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import islice

from irupgrade import ir
from irupgrade.schema import op_history, segment_sizes_name
from irupgrade.schema.conform import implied_sizes

from .step import Blocked, OnOps
from .step_rewriter import StepRewriter

Groups = dict[str, list[ir.Value]]


class OperandGroups:
    """`aliases` gives one name to a group that the releases call by several."""

    def __init__(self, aliases: Mapping[str, str]) -> None:
        self._aliases = aliases

    def _names(self, op: str, release: int) -> list[str]:
        return [self._aliases.get(group.name, group.name) for group in op_history(op)[release].operands]

    def read(self, op: ir.Op, release: int, rewriter: StepRewriter) -> Groups | None:
        """None if the op has another number of groups than it has in `release`."""
        shape, names = op_history(op.name)[release], self._names(op.name, release)
        has_sizes = any(segment_sizes_name("operand", each) in op.attributes for each in (release, rewriter.release))
        if has_sizes != bool(shape.segmented):
            return None
        if has_sizes:
            groups = rewriter.segments(op)
        else:
            operands = iter(op.operands)
            groups = [list(islice(operands, size)) for size in implied_sizes(shape.operands, len(op.operands))]
        return dict(zip(names, groups, strict=True)) if len(groups) == len(names) else None

    def write(self, op: ir.Op, groups: Groups, release: int, rewriter: StepRewriter, name: str = "") -> None:
        """As `release` orders them for the op, which it may know by another `name`."""
        name = name or op.name
        names = self._names(name, release)
        for group, values in groups.items():
            if values and group not in names:
                raise Blocked(f"LLVM {release} has no `{group}` on this op", "Have the producer do without them.")
        rewriter.set_segments(op, [groups.get(each, []) for each in names])
        if not op_history(name)[release].segmented:
            rewriter.drop_segments(op)
        if name != op.name:
            rewriter.rename(op, name)

    def regroup(self, ops: Sequence[str], source: int, target: int) -> OnOps:
        """For ops whose number of groups differs between the two releases."""

        def rewrite(op: ir.Op, rewriter: StepRewriter) -> None:
            if (groups := self.read(op, source, rewriter)) is not None:
                self.write(op, groups, target, rewriter)

        names = {group.name for op in ops for each in (source, target) for group in op_history(op)[each].operands}
        return OnOps(
            tuple(ops), rewrite, ("segments", *sorted(names)), invert=lambda: self.regroup(ops, target, source)
        )
