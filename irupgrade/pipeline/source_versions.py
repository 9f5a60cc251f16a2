"""Which of a dialect's own versions an input is in. That decides the schema that it is read with."""

from __future__ import annotations

from dataclasses import replace
from itertools import product
from typing import NamedTuple

from irupgrade import ir
from irupgrade.bytecode import read_header
from irupgrade.chain import plan, run_chain
from irupgrade.chain.versions import find_version, schemas_read, state_the_source, versions_of
from irupgrade.errors import BlockedError, Finding, InputError, UsageError
from irupgrade.ir.comparison import same_ops
from irupgrade.revisions import STAMP_COMMENT, STAMP_PREFIX, DialectVersion, Revision, revision_of_producer
from irupgrade.schema import op_history
from irupgrade.schema.conform import fits_release, group_equivalent

from .read import Input, SourceModule, read


class _Trial(NamedTuple):
    """The input, read as being in some versions."""

    target: Revision
    readings: list[SourceModule]
    misfits: int


def with_source_versions(source: Input, stated: Revision | None, target: Revision) -> Revision:
    """The target for one input: its versions have their `sources`, and those in the input's stamp are kept."""
    recorded = recorded_revision(source)
    asked = {each.dialect: each for each in target.versions}
    for dialect, name, _ in recorded.versions if recorded else ():
        version = find_version(dialect, name)
        if dialect in asked:
            if version is None:
                raise InputError(f"{source.name} is in {dialect} {name}, which no installed package declares")
            if asked[dialect].sources not in ((), (version.name,)):
                raise UsageError(f"{source.name} is stamped {dialect} {name}, not {asked[dialect].sources[0]}")
            asked[dialect] = asked[dialect]._replace(sources=(version.name,))
        elif version is None or version.is_held_by(target):
            asked[dialect] = DialectVersion(dialect, version.name if version else name, (name,))
    if not asked:
        return target
    target = replace(target, versions=tuple(sorted(asked.values())))
    choices = list(product(*(_by_schema(each, stated or recorded) for each in target.versions)))
    targets = [replace(target, versions=each) for each in choices]
    return targets[0] if len(targets) == 1 else _best_fit(source, stated, targets)


def recorded_revision(source: Input) -> Revision | None:
    if source.is_bytecode:
        return revision_of_producer(read_header(source.data, source.name).producer)
    text = source.text().text
    stamp = STAMP_COMMENT.search(text) if STAMP_PREFIX in text else None
    return stamp and revision_of_producer(stamp[1])


def _by_schema(asked: DialectVersion, producer: Revision | None) -> list[DialectVersion]:
    """What the input may be in. Versions without a schema cannot be told apart, and are one choice."""
    if asked.sources:
        return [asked]
    versions = versions_of(asked.dialect)
    groups: dict[str, list[str]] = {}
    for version in [each for each in versions if producer is None or each.is_held_by(producer)] or versions[:1]:
        groups.setdefault(version.name if version.schema else "", []).append(version.name)
    return [asked._replace(sources=tuple(names)) for names in groups.values()]


def _best_fit(source: Input, stated: Revision | None, targets: list[Revision]) -> Revision:
    trials, errors = [], []
    for target in targets:
        try:
            trials.append(_try(source, stated, target))
        except InputError as error:
            errors.append(error)
    if not trials:
        raise errors[0]
    fewest = min(each.misfits for each in trials)
    first, *others = best = [each for each in trials if each.misfits == fewest]
    if all(_alike(first, each) for each in others):
        by_dialect = zip(*(each.target.versions for each in best), strict=True)
        return replace(first.target, versions=tuple(map(_any_of, by_dialect)))
    # Bytecode and custom syntax do not name attributes, so each version's schema may see others in the same input.
    blocked = [_upgrade(each) for each in best]
    if len(set(blocked)) == 1 and all(_alike(first, each) for each in others):
        return first.target
    unsure = next(each for each in first.target.versions if each not in others[0].target.versions)
    message = f"it can be read as more than one version of {unsure.dialect}, with different results"
    raise BlockedError([Finding(message, source.name, remedy=state_the_source(unsure))])


def _try(source: Input, stated: Revision | None, target: Revision) -> _Trial:
    dialects = {each.dialect for each in target.versions}
    with schemas_read(target):
        readings = [each for each in read(source, stated) if isinstance(each, SourceModule)]
        ops = [op for each in readings for op in each.module.root.walk() if op.dialect in dialects]
        return _Trial(target, readings, sum(len(alike) for alike in group_equivalent(ops) if not _fits(alike[0])))


def _fits(op: ir.Op) -> bool:
    return any(fits_release(op, release) for release in reversed(list(op_history(op.name))))


def _alike(one: _Trial, other: _Trial) -> bool:
    return len(one.readings) == len(other.readings) and all(
        same_ops(left.module.root, right.module.root) for left, right in zip(one.readings, other.readings, strict=True)
    )


def _any_of(choices: tuple[DialectVersion, ...]) -> DialectVersion:
    names = {name for each in choices for name in each.sources}
    ordered = [each.name for each in versions_of(choices[0].dialect) if each.name in names]
    return choices[0]._replace(sources=tuple(ordered or names))


def _upgrade(trial: _Trial) -> bool:
    """Whether it is blocked."""
    outcomes = [
        run_chain(each.module, plan(each.origin.revision, trial.target), each.origin.revision, trial.target)
        for each in trial.readings
    ]
    return any(each.blockers for each in outcomes)
