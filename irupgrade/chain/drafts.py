"""Actions that a tool proposed and nobody has confirmed."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import NoReturn

from irupgrade import ir

from .step import Action, Blocked, Everywhere, NodeRewrite, OnOps


def draft(action: Action) -> Action:
    """Refuses what `action` would apply to, until its author takes this call away."""
    if isinstance(action, Everywhere):
        return replace(action, replace=partial(_refuse_if_replaced, action.replace), per_module=None)
    return OnOps(action.names, _refuse, action.covers if isinstance(action, OnOps) else ())


def is_draft(action: Action) -> bool:
    if isinstance(action, Everywhere):
        return isinstance(action.replace, partial) and action.replace.func is _refuse_if_replaced
    return action.rewrite is _refuse


def _refuse(*_: object) -> NoReturn:
    raise Blocked("the step for this is only a draft", "Its author must check it, and remove `draft(...)`.")


def _refuse_if_replaced(rewrite: NodeRewrite, node: ir.Node) -> None:
    try:
        if rewrite(node) is None:
            return
    except Blocked:
        pass
    _refuse()
