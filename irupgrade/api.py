"""The library: `upgrade`, which is all that the `up` command does."""

from __future__ import annotations

from .bytecode import read_header
from .bytecode.properties import MOST_READINGS
from .chain import Outcome, plan, run_chain
from .dialects import find_dialect
from .errors import BlockedError, Finding
from .ir.comparison import same_ops
from .reading import Input, Origin, Reading, Source, deep_recursion, read, recorded_origin
from .result import Report, Result
from .revisions import LATEST, Revision, parse_revision


def upgrade(source: Source, to: str | int = "latest", from_: str | int | None = None) -> Result:
    """Take MLIR to the revision `to`. `source` is a path, or bytes that hold bytecode or text.

    `from_` is the revision that wrote it, and is detected when left out. Raises `irupgrade.Error`.
    """
    target, stated = parse_revision(str(to)), None if from_ is None else parse_revision(str(from_))
    return upgrade_input(Input.of(source), target, stated)


def upgrade_input(source: Input, target: Revision, stated: Revision | None) -> Result:
    with deep_recursion(source.name):
        if source.form == "bytecode":  # before reading it, because what is newer may be unreadable too
            header = read_header(source.data, source.name)
            header.require_known_format(source.name)
            _refuse_if_newer(source, recorded_origin(header.producer), target)
        reading = read(source, stated)
        _refuse_if_newer(source, reading.origin, target)
        outcome = _run(reading, target)
        if reading.ambiguous:
            reading, outcome = _settle_layouts(source, stated, target, reading, outcome)
    origin = reading.origin
    if outcome.blockers:
        if origin.revision.newest > target.newest:
            message = f"the input may be newer than the target: it is from {origin.revision} ({origin.reason})"
            outcome.blockers.append(Finding(message, source.name))
        raise BlockedError(outcome.blockers)
    foreign = sorted({op.dialect for op in reading.module.root.walk()})
    report = Report(
        source=str(origin.revision),
        reason=origin.reason,
        target=str(target),
        changes=outcome.changes,
        warnings=tuple(outcome.warnings),
        passed_through=tuple(name for name in foreign if not find_dialect(name)),
    )
    stamp_text = origin.is_recorded or outcome.holds_look_alikes
    return Result(reading.module, target, source.form, report, stamp_text=stamp_text)


def _refuse_if_newer(source: Input, origin: Origin | None, target: Revision) -> None:
    # A build between releases may be no further than the one before it, but then its schema must be known.
    if origin and (origin.revision.oldest > target.newest or origin.revision.newest > LATEST):
        message = f"the input is newer than the target, {target}: it is from {origin.revision} ({origin.reason})"
        raise BlockedError([Finding(message, source.name, remedy="irupgrade does not downgrade.")])


def _run(reading: Reading, target: Revision) -> Outcome:
    source = reading.origin.revision
    return run_chain(reading.module, plan(source, target), source, target)


def _settle_layouts(
    source: Input, stated: Revision | None, target: Revision, first: Reading, first_outcome: Outcome
) -> tuple[Reading, Outcome]:
    """Where an op's properties can be read in several ways, all that make a valid op must upgrade to the same."""
    reading, outcome, choices = first, first_outcome, dict.fromkeys(first.ambiguous, 0)
    undecided: list[str] = []
    for name, count in first.ambiguous.items():
        if count > MOST_READINGS:
            raise _ambiguous(source, name, first.origin)
        agree = True
        for choice in range(1, count):
            other = read(source, stated, {**choices, name: choice})
            result = _run(other, target)
            if result.invalid_ops < outcome.invalid_ops:
                reading, outcome, choices[name], agree = other, result, choice, True
            elif result.invalid_ops == outcome.invalid_ops:
                as_blocked = len(result.blockers) == len(outcome.blockers)
                agree = agree and as_blocked and same_ops(reading.module.root, other.module.root)
        if not agree:
            undecided.append(name)
    if undecided and not outcome.invalid_ops:
        raise _ambiguous(source, undecided[0], first.origin)
    return reading, outcome


def _ambiguous(source: Input, name: str, origin: Origin) -> BlockedError:
    message = f"its properties can be read in more than one way, and the producer is somewhere in {origin.revision}"
    remedy = "Pass --from with the release that the producer is closest to, or have it print generic syntax."
    return BlockedError([Finding(message, source.name, name, remedy=remedy)])
