"""The look-alikes that are none in custom syntax, which names what generic syntax gives by number or by position."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import replace

from irupgrade import ir
from irupgrade.chain import all_steps, plan
from irupgrade.revisions import Revision
from irupgrade.text.files.releases import ParsedText


def settled_by_syntax(revision: Revision, parsed: ParsedText) -> Revision:
    """Where such ops are all in custom syntax, they have the form of the release that they were read as."""
    if revision.oldest == revision.newest or not parsed.custom_ops:
        return revision
    custom = set(parsed.custom_ops)
    generic = {op.name for op in parsed.module.root.walk() if op not in custom}
    only_custom = {op.name for op in custom} - generic
    pending = {
        step.id
        for step in all_steps()
        if step.named_in_syntax
        and only_custom.issuperset(step.op_names)
        and revision.has(step.id, step.release) is None
        and parsed.release < step.release
    }
    return replace(revision, missing=revision.missing | pending)


def is_misreadable(
    printed: str, module: ir.Module, source: Revision, target: Revision, applied: Container[str]
) -> bool:
    """Whether a second run over the text could take it for its own input, and so change its meaning."""
    names = {op.name for op in module.root.walk()}
    return any(
        any(f'"{name}"' in printed for name in step.op_names)
        if step.named_in_syntax
        else step.id in applied or not names.isdisjoint(step.op_names)
        for step in plan(source, target)
        if step.look_alike
    )
