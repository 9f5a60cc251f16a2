"""Look-alikes: forms that are the same before and after a change, so that only a file's revision tells them apart."""

from __future__ import annotations

from collections.abc import Container, Iterable, Set
from dataclasses import replace

from irupgrade import ir
from irupgrade.chain import Step
from irupgrade.chain.registry import steps_near
from irupgrade.revisions import Revision, stamp_of
from irupgrade.schema.registry import built_in_dialects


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


def stamp_for(target: Revision, dialects: Set[str] = frozenset()) -> str:
    """Of a build between releases it records the steps that the IR itself cannot show. `dialects` are the file's."""
    unseen = {step.id for step in steps_near(dialects) if step.look_alike} if target.taken or target.missing else set()
    known = [name for name in dialects if name in built_in_dialects() and not built_in_dialects()[name].is_core]
    return stamp_of(replace(target, taken=target.taken & unseen, missing=target.missing & unseen), known)
