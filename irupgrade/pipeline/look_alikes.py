"""Look-alikes: forms that are the same before and after a change, so that only a file's revision tells them apart."""

from __future__ import annotations

from collections.abc import Container, Iterable
from dataclasses import replace

from irupgrade import ir
from irupgrade.chain import Step, all_steps
from irupgrade.revisions import Revision, stamp_of


def is_misreadable(printed: str, module: ir.Module, steps: Iterable[Step], applied: Container[str]) -> bool:
    """Whether a second run over the text could take it for its own input, and so change its meaning."""
    names = {op.name for op in module.root.walk()}
    return any(
        any(f'"{name}"' in printed for name in step.op_names)
        if step.named_in_syntax
        else step.id in applied or not names.isdisjoint(step.op_names)
        for step in steps
        if step.look_alike
    )


def stamp_for(target: Revision) -> str:
    """Of a build between releases it records the steps that the IR itself cannot show."""
    unseen = {step.id for step in all_steps() if step.look_alike} if target.taken or target.missing else set()
    return stamp_of(replace(target, taken=target.taken & unseen, missing=target.missing & unseen))
