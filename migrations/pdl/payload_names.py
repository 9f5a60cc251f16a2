"""A pattern names the ops that it matches and creates by strings, which no step follows."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import StepRewriter
from irupgrade.schema import op_history


def warn_of_lost_names(rewriter: StepRewriter, *patterns: str) -> None:
    for op in rewriter.ops(*patterns):
        name = op.attributes.get("opName") or op.attributes.get("name")
        history = op_history(name.value) if isinstance(name, ir.StringAttr) else {}
        if isinstance(name, ir.StringAttr) and history and history.keys().isdisjoint(rewriter.target.schema_releases):
            rewriter.warn(op, f"it names `{name.value}`, which the target does not have, so the pattern needs an edit")
