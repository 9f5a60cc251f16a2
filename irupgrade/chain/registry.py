"""The steps that are installed, and which of them lie between two revisions."""

from __future__ import annotations

from functools import cache

from irupgrade.entry_points import entry_points
from irupgrade.errors import Error
from irupgrade.revisions import Revision

from .step import Step

_ENTRY_POINT_GROUP = "irupgrade.migrations"


@cache
def all_steps() -> tuple[Step, ...]:
    """In the order that they run: by release, and within one as each entry point lists them."""
    providers = sorted(entry_points(_ENTRY_POINT_GROUP), key=lambda each: (each.name != "upstream", each.name))
    if not providers:
        raise Error("no migration steps were found: irupgrade must be installed, with pip, and not only on the path")
    return tuple(sorted((step for provider in providers for step in provider.load()), key=lambda step: step.release))


def plan(source: Revision, target: Revision) -> list[Step]:
    """The steps that the target has taken and the source may not have."""
    return [step for step in all_steps() if _is_demanded(step, target) and _may_be_needed(step, source)]


def _is_demanded(step: Step, target: Revision) -> bool:
    is_lifted = step.lifted_in is not None and target.has_changes_of(step.lifted_in)
    has = target.has(step.id, step.release)
    # A look-alike that the target may or may not have is run to see whether the answer matters.
    return (step.look_alike if has is None else has) and not is_lifted


def _may_be_needed(step: Step, source: Revision) -> bool:
    if step.lingers:
        return True
    if step.id in source.taken - source.assumed or step.id in source.missing:
        return step.id in source.missing
    # Only a release surely has its own changes: some are backports that the main branch got later, and a file whose
    # forms fit a release may be from shortly before it. Steps that recognise their input can see for themselves.
    if (source.inferred or source.oldest != source.newest) and step.release == source.oldest:
        return not step.look_alike
    return not source.has_changes_of(step.release)
