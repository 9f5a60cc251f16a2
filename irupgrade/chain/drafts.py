"""Actions that a tool proposed and nobody has confirmed."""

from __future__ import annotations

from irupgrade import ir

from .step import Action, Blocked, Everywhere, OnOps
from .step_rewriter import StepRewriter


def draft(action: Action) -> OnOps:
    """Refuses what `action` would apply to, until its author takes this call away."""
    names = ("*",) if isinstance(action, Everywhere) else action.names
    return OnOps(names, _refuse, action.covers if isinstance(action, OnOps) else ())


def is_draft(action: Action) -> bool:
    return isinstance(action, OnOps) and action.rewrite is _refuse


def _refuse(op: ir.Op, rewriter: StepRewriter) -> None:
    raise Blocked("the step for this op is only a draft", "Its author must check it, and remove `draft(...)`.")
