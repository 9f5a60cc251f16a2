"""One input, from its bytes to a result."""

from __future__ import annotations

from typing import NamedTuple

from irupgrade import ir
from irupgrade.bytecode import read_header
from irupgrade.bytecode.properties import MOST_READINGS
from irupgrade.chain import Outcome, Step, plan, run_chain
from irupgrade.chain.versions import schemas_read, schemas_written, version_steps
from irupgrade.consumers import Executable
from irupgrade.errors import BlockedError, Finding, InputError
from irupgrade.ir.comparison import same_ops
from irupgrade.revisions import ANY_REVISION, LATEST, Revision
from irupgrade.schema import find_schema, op_history
from irupgrade.schema.downstream import using_schemas
from irupgrade.text.files.chunks import EXPECTED_ERROR

from .manifest import revision_in_manifest
from .read import Input, Origin, SourceModule, deep_recursion, read, read_bytecode, recorded_origin
from .request import Request
from .result import Report, Result
from .source_versions import recorded_revision, with_source_versions

_STATED = "as stated"


class Run(NamedTuple):
    """One module after the steps. `before` has the ops that bytecode held, in order, each with its attributes then."""

    reading: SourceModule
    target: Revision
    outcome: Outcome
    before: dict[ir.Op, dict[str, ir.Attribute]]

    @property
    def steps(self) -> list[Step]:
        return [*plan(self.reading.origin.revision, self.target), *version_steps(self.target)]


def upgrade_input(source: Input, request: Request, runs: list[Run] | None = None) -> Result:
    """What happened to each module is added to `runs`, also if the input turns out to be blocked."""
    with using_schemas(request.schemas):
        return _upgrade(source, request, runs)


def _upgrade(source: Input, request: Request, runs: list[Run] | None) -> Result:
    target, reader = request.target, request.reader
    stated, basis = (
        (request.stated, _STATED) if request.stated else (revision_in_manifest(source), "by the corpus's manifest")
    )
    total = Outcome()
    if reader is not None:
        source = _printed_by(reader, source, total)
    with deep_recursion(source.name):
        if source.is_bytecode:  # before reading it, because what is newer may be unreadable too
            header = read_header(source.data, source.name)
            header.require_known_format(source.name)
            _refuse_if_newer(source, recorded_origin(header.producer), target)
        if request.presumed and not stated and _may_be_from(source, request.presumed):
            stated, basis = request.presumed, "by the settings"
        target = with_source_versions(source, stated, target)
        with schemas_read(target):
            parts = read(source, stated)
        document = [_upgrade_part(part, source, target, stated, total, runs) for part in parts]
    readings = [each for each in document if isinstance(each, SourceModule)]
    origin = readings[0].origin if readings else Origin(stated or ANY_REVISION, "nothing was read")
    if total.blockers:
        if origin.revision.newest > target.newest:
            message = f"the input may be newer than the target: it is from {origin.revision} ({origin.reason})"
            total.blockers.append(Finding(message, source.name))
        raise BlockedError(total.blockers)
    dialects = sorted({name.partition(".")[0] for name in total.op_names})
    needs_stamp = source.is_bytecode or (total.holds_look_alikes and bool(total.changes))
    with schemas_written(target):
        report = Report(
            source=str(origin.revision),
            reason=basis if origin.reason == _STATED else origin.reason,
            target=str(target),
            changes=total.changes,
            warnings=tuple(total.warnings),
            passed_through=tuple(name for name in dialects if not find_schema(name)),
        )
        return Result(source.name, document, target, report, needs_stamp=needs_stamp, verifier=request.verifier)


def _may_be_from(source: Input, presumed: Revision) -> bool:
    """In a tree that is partly upgraded, a file's stamp or its forms rule out the source that the settings give."""
    try:
        found = [recorded] if (recorded := recorded_revision(source)) else []
        found = found or [each.origin.revision for each in read(source) if isinstance(each, SourceModule)]
    except InputError:
        return True
    return all(each.oldest <= presumed.newest <= each.newest for each in found)


def _printed_by(reader: Executable, source: Input, total: Outcome) -> Input:
    text = None if source.is_bytecode else source.text()
    if text and "//" in text.text:
        total.warnings.append(Finding("comments and value names do not survive the reader", source.name))
    return Input(source.name, reader.generic_print(text or bytes(source.data)))


def _upgrade_part(
    part: SourceModule | ir.SourceText,
    source: Input,
    target: Revision,
    stated: Revision | None,
    total: Outcome,
    runs: list[Run] | None,
) -> SourceModule | ir.SourceText:
    if isinstance(part, ir.SourceText):
        place = f"{part.name}:{part.location(part.text.index(EXPECTED_ERROR)).line}"
        total.warnings.append(Finding(f"this chunk is marked `{EXPECTED_ERROR}`, and is left as it is", place))
        return part
    _refuse_if_newer(source, part.origin, target)
    run = _run(part, target, remember=runs is not None and source.is_bytecode)
    if part.ambiguous:
        run = _settle_layouts(source, stated, run)
    total.add(run.outcome)
    if runs is not None:
        runs.append(run)
    return run.reading


def _refuse_if_newer(source: Input, origin: Origin | None, target: Revision) -> None:
    if origin is None:
        return
    # Past the last schema no check would notice what is newer, so a later major version is never let through.
    is_later_build = origin.revision.newest > max(target.newest, LATEST) and (
        source.is_bytecode or target.newest > LATEST
    )
    if is_later_build or origin.revision.oldest > target.newest:
        message = f"the input is newer than the target, {target}: it is from {origin.revision} ({origin.reason})"
        doubt = " If an earlier release wrote it, give that to --from." if origin.revision.inferred else ""
        raise BlockedError([Finding(message, source.name, remedy=f"irupgrade does not downgrade.{doubt}")])


def _run(reading: SourceModule, target: Revision, remember: bool) -> Run:
    source = reading.origin.revision
    before = {op: op.attributes.copy() for op in reading.module.root.walk()} if remember else {}
    with schemas_written(target):
        return Run(reading, target, run_chain(reading.module, plan(source, target), source, target), before)


def _settle_layouts(source: Input, stated: Revision | None, best: Run) -> Run:
    """Where an op's properties can be read in several ways, all that make a valid op must upgrade to the same."""
    first, choices = best.reading, dict.fromkeys(best.reading.ambiguous, 0)
    undecided: list[str] = []
    for name, count in first.ambiguous.items():
        if count > MOST_READINGS:
            raise _ambiguous(source, name, first.origin)
        agree = True
        for choice in range(1, count):
            with schemas_read(best.target):
                reading = read_bytecode(source, stated, {**choices, name: choice})
            other = _run(reading, best.target, remember=bool(best.before))
            if other.outcome.invalid_ops < best.outcome.invalid_ops:
                best, choices[name], agree = other, choice, True
            elif other.outcome.invalid_ops == best.outcome.invalid_ops:
                as_blocked = len(other.outcome.blockers) == len(best.outcome.blockers)
                agree = agree and as_blocked and same_ops(best.reading.module.root, other.reading.module.root)
                # The report should hold no change that may not have been needed.
                if agree and sum(other.outcome.changes.values()) < sum(best.outcome.changes.values()):
                    best, choices[name] = other, choice
        if not agree:
            undecided.append(name)
    if undecided and not best.outcome.invalid_ops:
        raise _ambiguous(source, undecided[0], first.origin)
    return best


def _ambiguous(source: Input, name: str, origin: Origin) -> BlockedError:
    message = f"its properties can be read in more than one way, and the producer is somewhere in {origin.revision}"
    shapes = [op_history(name).get(release) for release in (origin.revision.oldest, origin.revision.newest)]
    older, newer = (shape.field_names if shape else frozenset() for shape in shapes)
    change = ", ".join(
        f"{verb} {' and '.join(f'`{each}`' for each in sorted(names))}"
        for verb, names in (("lost", older - newer), ("gained", newer - older))
        if names
    )
    remedy = (
        f"Pass --from with the later release if the producer has the op as it is there{change and f' (it {change})'},"
        " and the earlier if it has not. Or have the producer print generic syntax."
    )
    return BlockedError([Finding(message, source.name, name, remedy=remedy)])
