"""The part of a route that goes down: it undoes what the source has and the target lacks, newest first."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import replace

from irupgrade import ir
from irupgrade.revisions import OLDEST, Revision

from .additions import dropping_additions
from .registry import expansions_near, steps_near
from .step import NOTHING_TO_UNDO, Action, Blocked, Everywhere, NothingToUndo, NoWayBack, OnOps, Step
from .step_rewriter import StepRewriter


def way_down(source: Revision, target: Revision, forms_of: int, dialects: Set[str]) -> Iterator[Step]:
    """`forms_of` is the newest release whose forms the module may hold. Past it, only a meaning can have changed."""
    steps, expansions = steps_near(dialects), expansions_near(dialects)
    newest = max([source.newest, *(step.release for step in steps if step.id in source.taken)])
    for release in range(newest, max(target.oldest - 1, OLDEST), -1):
        is_crossed = target.oldest < release <= forms_of
        if target.oldest < release:
            yield from (each for each in expansions if each.release == release and (is_crossed or each.is_relaxation))
        for step in reversed(steps):
            is_seen = release <= forms_of or step.look_alike or step.as_is == "misread" or step.id in source.taken
            if step.release == release and is_seen and _is_to_be_undone(step, source.of_step(step.id), target):
                yield undoing(step)
        if is_crossed:
            yield dropping_additions(release)
    yield from (step for step in steps if _is_demanded_again(step, source, target))


def _is_to_be_undone(step: Step, source: Revision, target: Revision) -> bool:
    if step.way_back is NOTHING_TO_UNDO or step.id in source.assumed & target.assumed:
        return False
    # As on the way up, a step that the target may or may not have is run to see whether the answer matters.
    return source.has(step.id, step.release) is not False and not target.has(step.id, step.release)


def _is_demanded_again(step: Step, source: Revision, target: Revision) -> bool:
    """A release may have been stricter than those after it."""
    if step.lifted_in is None or target.has_changes_of(step.lifted_in):
        return False
    return bool(target.has(step.id, step.release)) and source.has_changes_of(step.lifted_in) is not False


def undoing(step: Step) -> Step:
    """The step's way back, as a step of its own with the same id."""
    back = step.way_back or NoWayBack("its step has no way back")
    assert not isinstance(back, NothingToUndo)
    action = _refusal(step, back) if isinstance(back, NoWayBack) else back
    return replace(step, reason=f"Undone: {step.reason}", action=action, example="", back=None, in_kept_text=None)


def _refusal(step: Step, back: NoWayBack) -> Action:
    def blocked() -> Blocked:
        return Blocked(f"it cannot be taken back: {back.why}", step.reason)

    def refuse_op(op: ir.Op, rewriter: StepRewriter) -> None:
        raise blocked()

    def refuse_node(node: ir.Node) -> None:
        if isinstance(node, (ir.DialectAttr, ir.DialectType)) and node.dialect == step.id.partition(".")[0]:
            raise blocked()

    return Everywhere(refuse_node) if isinstance(step.action, Everywhere) else OnOps(step.op_names, refuse_op)
