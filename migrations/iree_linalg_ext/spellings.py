"""Custom syntax that came to keep an op's properties apart from its other attributes."""

from __future__ import annotations

import re

from irupgrade.chain import Step, StepRewriter, respelled
from irupgrade.chain.kept_text import KeptText


def properties_in_brackets(id: str, op: str, attribute: str, *, example: str) -> Step:
    """`op {attribute = ...}` becomes `op <{attribute = ...}>`."""

    def in_text(text: KeptText, rewriter: StepRewriter) -> None:
        found = text.find(rf"{re.escape(op)}\s*(\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}})")
        if found and attribute in found[1]:
            text.insert(found.start(1), "<")
            text.insert(found.end(1), ">")

    reason = f"The custom syntax of `{op.partition('.')[2]}` has `{attribute}` between angle brackets."
    return Step(id=id, reason=reason, action=respelled([op]), example=example, in_kept_text=in_text)
