"""Holding the result of the steps against what the target has. What fails is a blocker."""

from __future__ import annotations

from collections.abc import Container

from irupgrade import ir
from irupgrade.ir.findings import at_op, in_file
from irupgrade.revisions import LATEST, OLDEST, Revision
from irupgrade.schema import op_history
from irupgrade.schema.conform import nonconforming
from irupgrade.schema.registry import quirks_of

from .outcome import Outcome
from .registry import all_steps
from .step_rewriter import StepRewriter


def check_result(rewriter: StepRewriter, outcome: Outcome, blocked: Container[ir.Op], *, goes_down: bool) -> None:
    """The ops that steps have `blocked` are not reported again."""
    source, target = rewriter.source, rewriter.target
    _refuse_lacking_dialects(rewriter, outcome)
    sources = range(min(source.oldest, target.newest), max(source.newest, target.newest) + 1)
    for op, problem in nonconforming(rewriter.forms("*"), target, sources, _unsettled_ops(target), goes_down=goes_down):
        if _may_be_newer_than_every_schema(op, source) and target.newest > LATEST:
            outcome.newer_ops.add(op.name)
        elif op not in blocked:
            outcome.blockers.append(at_op(rewriter.module, op, *_explained(op, problem, source, target)))
            outcome.invalid_ops += 1


def _refuse_lacking_dialects(rewriter: StepRewriter, outcome: Outcome) -> None:
    target = rewriter.target
    for dialect in sorted(outcome.dialects.intersection(target.lacks)):
        if not outcome.dialects.isdisjoint(target.lacks[dialect]):
            continue
        message = f"{target} does not have the dialect `{dialect}`"
        remedy = "Lower that dialect with the tools that wrote the file, or register it in the consumer."
        found = [at_op(rewriter.module, op, message, remedy) for op in rewriter.ops(f"{dialect}.*")]
        outcome.blockers += found or [in_file(rewriter.module.name, message, remedy)]


def _may_be_newer_than_every_schema(op: ir.Op, source: Revision) -> bool:
    """The forms in a text cannot show that it is from after the last schema, but for an op that no release has."""
    if source.newest > LATEST:
        return True
    return source.inferred and source.newest == LATEST and not op_history(op.name)


def _explained(op: ir.Op, problem: str, source: Revision, target: Revision) -> tuple[str, str]:
    """A message and a remedy."""
    if quirks_of(op.dialect).had_op_before_oldest(op.name):
        message = f"this op is from LLVM {OLDEST - 1} or before, which is too old: irupgrade starts at {OLDEST}"
        return message, f"Bring the file to LLVM {OLDEST} by hand first."
    if not op_history(op.name) and _may_be_newer_than_every_schema(op, source):
        message = f"no release up to LLVM {LATEST} has this op, so it is newer than the target, or misspelt"
        return message, "Name a consumer that has the op, or export the model without it."
    if "first appears in" in problem:
        return f"not valid in {target}: {problem}", "Name a later target, or have the producer do without it."
    remedy = f"No step leads from this form to {target}. Check that the input is valid in {source}."
    return f"not valid in {target}: {problem}", remedy


def _unsettled_ops(target: Revision) -> set[str]:
    """The ops that a build between releases may have in a form that no schema has."""
    steps = () if target.is_release else all_steps()
    unsettled = (step for step in steps if step.release > min(target.oldest, LATEST) or step.id in target.missing)
    reached = (step for step in unsettled if step.release <= target.newest or step.id in target.taken)
    return {name for step in reached for name in (*step.op_names, *step.covers)}
