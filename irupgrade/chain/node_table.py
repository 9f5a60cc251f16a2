"""One table of a module's attributes and types, so that a step for a kind that it lacks need not walk the module."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable

from irupgrade import ir
from irupgrade.ir.equivalence import nodes_by_holder
from irupgrade.ir.traversal import unseen_within

from .step import NodeRewrite
from .step_rewriter import StepRewriter


class NodeTable:
    """It only grows, and so may also list nodes that steps have replaced."""

    def __init__(self, rewriter: StepRewriter) -> None:
        self._rewriter = rewriter
        self._seen: dict[int, ir.Node] = {}
        self._edits = rewriter.edits
        self.is_stale = True

    def nodes(self) -> Iterable[ir.Node]:
        rewriter = self._rewriter
        if self.is_stale or self._edits != rewriter.edits:
            held = [node for _, nodes in nodes_by_holder(rewriter.forms("*")) for node in nodes]
            held += rewriter.module.aliases.values()
            if pinned := rewriter.module.pinned:
                held += [*pinned.attributes, *pinned.types]
            deque(unseen_within(held, self._seen), maxlen=0)
            self.is_stale, self._edits = False, rewriter.edits
        return self._seen.values()

    def may_hold(self, replace: NodeRewrite) -> bool:
        """Whether there may be a node that `replace` does not keep."""
        nodes = self.nodes()
        try:
            return any(each is not None for each in map(replace, nodes))
        except Exception:  # it is reported for each op that it concerns
            return True
