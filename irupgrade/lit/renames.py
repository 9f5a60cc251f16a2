"""What a step does to the names of ops, as its combinator or its example shows."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from irupgrade.chain import OnOps, Step
from irupgrade.chain.examples import example_module
from irupgrade.chain.run import step_by_step
from irupgrade.errors import Error
from irupgrade.revisions import LATEST, Revision
from irupgrade.schema import op_history
from irupgrade.schema.registry import find_dialect


class Names(NamedTuple):
    renamed: dict[str, str]
    removed: frozenset[str]  # with no one op that always takes their place


@cache
def names_changed_by(step: Step) -> Names:
    if isinstance(step.action, OnOps) and step.action.renames:
        return Names(dict(step.action.renames), frozenset())
    known = [name for name in step.op_names if op_history(name)]
    if step.release > LATEST:  # no schema says what went
        is_removal = step.rewrites and any(old != new for old, new in _fates_in_example(step).items())
        return Names({}, frozenset(known if is_removal else ()))
    gone = {name for name in known if _ends_before(name, step.release)}
    if not gone or not step.rewrites:
        return Names({}, frozenset(gone if step.only_refuses else ()))
    fates = _fates_in_example(step)
    renamed = {old: new for old, new in fates.items() if old in gone and _is_only_successor(old, new, step.release)}
    return Names(renamed, frozenset(gone - set(renamed)))


def is_new_in(name: str, release: int) -> bool:
    return release - 1 not in op_history(name)


def _is_only_successor(old: str, new: str, release: int) -> bool:
    """An example shows one case. The default dialect's ops were dealt out among the others by their types."""
    dialect = find_dialect(old.partition(".")[0])
    return bool(new) and is_new_in(new, release) and not (dialect and dialect.is_default)


def _ends_before(name: str, release: int) -> bool:
    return max(op_history(name)) == release - 1


def _fates_in_example(step: Step) -> dict[str, str]:
    """The name that each of the step's ops has afterwards. It is empty for one that was erased."""
    try:
        module = example_module(step)
        before = {op: op.name for op in module.root.walk() if op.name in step.op_names}
        list(step_by_step(module, [step], Revision.release(step.release - 1), Revision.release(step.release)))
    except Error:  # a package's example is not ours to judge here
        return {}
    after = set(module.root.walk())
    return {name: op.name if op in after else "" for op, name in before.items()}
