"""One input against one target: upgrade it, and ask of each change whether the consumer needed it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from irupgrade.chain.versions import schemas_written
from irupgrade.errors import BlockedError, Error, Finding, InputError, UsageError
from irupgrade.ir.findings import (
    BYTECODE_ENCODING,
    INPUT_UNCHECKED,
    INPUT_UNREADABLE,
    TEST_STALE_CHECK,
    at_offset,
    in_file,
)
from irupgrade.pipeline.input import Input
from irupgrade.pipeline.namesakes import without_namesakes
from irupgrade.pipeline.output import Output
from irupgrade.pipeline.recursion import deep_recursion
from irupgrade.pipeline.request import Request
from irupgrade.pipeline.run import Run
from irupgrade.pipeline.upgrade import upgrade_input
from irupgrade.revisions import Revision
from irupgrade.revisions.features import FIRST_WITH_BYTECODE
from irupgrade.schema.downstream import using_schemas
from irupgrade.text.nodes.scanner import ParseError

from .bytecode_as_is import BytecodeAsIs
from .confirming import confirmed
from .findings import RUN_DOWN, AsIs, Findings, Verdict, as_is_of
from .harm import misleads, step_of
from .own_file import check_own_file
from .text_as_is import TextAsIs


def check_input(source: Input, request: Request) -> Findings:
    """Raises only for what is no fault of the input, such as a tool that hangs."""
    findings = _check(source, replace(request, downgrade=False))
    # Only what `up` cannot mend is left to `down`.
    return _check(source, request) if request.downgrade and findings.verdict == "blocked" else findings


def _check(source: Input, request: Request) -> Findings:
    runs: list[Run] = []
    try:
        with deep_recursion(source.name), using_schemas(request.schemas), without_namesakes(source, request):
            if source.own_file:
                return check_own_file(source, source.own_file, request)
            try:
                output = upgrade_input(source, replace(request, strict=False), runs)
            except BlockedError as error:
                as_is = _as_is_of_blocked(source, runs, error.blockers)
                return _blocked(source, request, runs, error.blockers, as_is)
            return _of_upgrade(source, request, runs, output)
    except (InputError, UsageError) as error:
        return unreadable(source.name, request.target, error)


def unreadable(name: str, target: Revision, error: Error) -> Findings:
    remedy = "Check that the path names MLIR, and which LLVM wrote it, or exclude the file."
    if isinstance(error, ParseError) and error.source.name == name:
        finding = at_offset(
            error.source, error.offset, f"{error.message}\n{error.excerpt}", remedy, id=INPUT_UNREADABLE
        )
    else:
        finding = in_file(name, str(error).removeprefix(f"{name}: "), remedy, id=INPUT_UNREADABLE)
    return Findings(name, str(target), "unreadable", "unknown").holding([replace(finding, kind="unreadable")])


def _of_upgrade(source: Input, request: Request, runs: list[Run], output: Output) -> Findings:
    target, found = request.target, []
    for run in runs:
        with schemas_written(run.target):
            some = _as_is(source, run).findings()
            found += confirmed(some, request.verifier, run, source) if request.verifier else some
    found += [
        replace(each, kind="stale", remedy="Run `irupgrade up --lit` on the file.") for each in output.report.mended
    ]
    if output.report.left:
        left = [replace(each, kind="blocked") for each in output.report.left]
        as_is = as_is_of(each.kind for each in found + left)
        return Findings(source.name, str(target), "blocked", as_is, output.report.source).holding(
            _in_order(found + left)
        )
    if request.downgrade:
        found = [replace(each, remedy=RUN_DOWN) for each in found or _of_newer_bytecode(source, runs, request)]
    as_is = as_is_of(each.kind for each in found)
    if found and (source.is_bytecode or request.verifier):
        try:  # some blockers show only when the upgrade is written
            output.encode("generic" if source.is_bytecode and target.newest < FIRST_WITH_BYTECODE else None)
        except BlockedError as error:
            return _blocked(source, request, runs, error.blockers, as_is)
    report = output.report
    doubts = tuple(replace(each, kind="unchecked") for each in report.warnings if each.id == INPUT_UNCHECKED)
    verdict: Verdict = "upgradable" if found else "compatible"
    if found and request.downgrade:
        verdict = "downgradable"
    if doubts and not found:
        verdict, as_is = "unchecked", "unknown"
    findings = Findings(source.name, str(target), verdict, as_is, report.source, report.passed_through)
    findings.stale = tuple(replace(each, kind="stale") for each in report.warnings if each.id == TEST_STALE_CHECK)
    if request.strict:
        return findings.holding([*_in_order(found), *doubts])
    findings.doubts = doubts
    return findings.holding(_in_order(found))


def _of_newer_bytecode(source: Input, runs: list[Run], request: Request) -> list[Finding]:
    """A later release may have encodings that no step shows."""
    if not source.is_bytecode or request.verifier:
        return []
    message = f"it is from {runs[0].source.origin.revision}, whose bytecode {request.target} may not read"
    return [replace(in_file(source.name, message, id=BYTECODE_ENCODING), kind="unproven")]


def _as_is(source: Input, run: Run) -> TextAsIs | BytecodeAsIs:
    if run.source.stored:
        return BytecodeAsIs(run, source, run.source.stored)
    source_map, text = run.source.source_map, run.source.module.source
    assert source_map and text
    return TextAsIs(run, source_map, text)


def _as_is_of_blocked(source: Input, runs: list[Run], blockers: Sequence[Finding]) -> AsIs:
    for run in runs:
        with schemas_written(run.target):
            if _as_is(source, run).is_rejected():
                return "rejected"
    kinds = []
    for blocker in blockers:
        step = step_of(blocker, runs)
        if step is None:  # the schema rejects nothing, so an op that does not conform has something left over
            kinds.append("misread" if blocker.op and runs else "unproven")
        elif misleads(step) and any(run.source.origin.revision.has(step.id, step.release) is None for run in runs):
            kinds.append("unproven")
        else:
            kinds.append("misread" if misleads(step) else "rejected")
    return as_is_of(kinds)


def _blocked(source: Input, request: Request, runs: list[Run], blockers: Sequence[Finding], as_is: AsIs) -> Findings:
    warning = ". As it is, the consumer would accept the file and misread it" if as_is == "misread" else ""
    remedy = "Have the producer write the file again."
    found = [
        replace(each, message=each.message + warning, remedy=each.remedy or remedy, kind="blocked") for each in blockers
    ]
    origin = str(runs[0].source.origin.revision) if runs else ""
    return Findings(source.name, str(request.target), "blocked", as_is, origin).holding(_in_order(found))


def _in_order(findings: Iterable[Finding]) -> list[Finding]:
    """Each once, as they stand in the file."""
    return sorted(dict.fromkeys(findings), key=lambda each: (each.line or 0, each.column or 0))
