"""One input against one target: upgrade it, and ask of each change whether the consumer needed it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from irupgrade.chain.versions import schemas_written
from irupgrade.errors import BlockedError, Error, Finding, InputError, UsageError
from irupgrade.pipeline.read import Input, deep_recursion
from irupgrade.pipeline.request import Request
from irupgrade.pipeline.result import Result
from irupgrade.pipeline.upgrade import Run, upgrade_input
from irupgrade.revisions import Revision
from irupgrade.revisions.features import FIRST_WITH_BYTECODE
from irupgrade.schema.downstream import using_schemas

from .bytecode_as_is import BytecodeAsIs
from .confirming import confirmed
from .findings import CONSUMER_DISAGREES, INPUT_UNREADABLE, INPUT_UNSUPPORTED, AsIs, Findings, Verdict, as_is_of
from .harm import misleads, step_of
from .text_as_is import TextAsIs

_POSITION = re.compile(r"(?::(\d+)(?::(\d+))?)?(?:: |$)")


def check_input(source: Input, request: Request) -> Findings:
    """Raises only for what is no fault of the input, such as a tool that hangs."""
    runs: list[Run] = []
    try:
        with deep_recursion(source.name), using_schemas(request.schemas):
            try:
                result = upgrade_input(source, request, runs)
            except BlockedError as error:
                as_is = _as_is_of_blocked(source, runs, error.blockers)
                return _blocked(source, request, runs, error.blockers, as_is)
            return _of_upgrade(source, request, runs, result)
    except (InputError, UsageError) as error:
        return unreadable(source.name, request.target, error)


def unreadable(name: str, target: Revision, error: Error) -> Findings:
    text = str(error)
    position = _POSITION.match(text, len(name)) if text.startswith(name) else None
    place, message = (text[: position.end()].removesuffix(": "), text[position.end() :]) if position else (name, text)
    remedy = "Check that the path names MLIR, and which LLVM wrote it, or exclude the file."
    finding = Finding(message, place, remedy=remedy, id=INPUT_UNREADABLE, kind="unreadable")
    return Findings(name, str(target), "unreadable", "unknown").holding(_placed([finding], name))


def _of_upgrade(source: Input, request: Request, runs: list[Run], result: Result) -> Findings:
    target, found = request.target, []
    for run in runs:
        with schemas_written(run.target):
            some = _as_is(source, run).findings()
            found += confirmed(some, request.verifier, run, source) if request.verifier else some
    as_is = as_is_of(each.kind for each in found)
    if found and (source.is_bytecode or request.verifier):
        try:  # some blockers show only when the upgrade is written
            result._encode("generic" if source.is_bytecode and target.newest < FIRST_WITH_BYTECODE else None)
        except BlockedError as error:
            tool = request.verifier.name if request.verifier else None
            ids = [CONSUMER_DISAGREES if tool and each.message.startswith(tool) else "" for each in error.blockers]
            blockers = [replace(each, id=id) for each, id in zip(error.blockers, ids, strict=True)]
            return _blocked(source, request, runs, blockers, as_is)
    report = result.report
    verdict: Verdict = "upgradable" if found else "compatible"
    findings = Findings(source.name, str(target), verdict, as_is, report.source, report.passed_through)
    return findings.holding(_placed(found, source.name))


def _as_is(source: Input, run: Run) -> TextAsIs | BytecodeAsIs:
    source_map, text = run.reading.source_map, run.reading.module.source
    return TextAsIs(run, source_map, text) if source_map and text else BytecodeAsIs(run, source)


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
        elif misleads(step) and any(run.reading.origin.revision.has(step.id, step.release) is None for run in runs):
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
    origin = str(runs[0].reading.origin.revision) if runs else ""
    return Findings(source.name, str(request.target), "blocked", as_is, origin).holding(_placed(found, source.name))


def _placed(findings: Iterable[Finding], name: str) -> list[Finding]:
    """With their ids and positions filled in, each once, and in the order of the file."""
    placed = []
    for each in findings:
        position = _POSITION.fullmatch(each.place, len(name)) if each.place.startswith(name) else None
        line, column = (int(number) if number else None for number in (position.groups() if position else ("", "")))
        placed.append(replace(each, id=each.id or each.step or INPUT_UNSUPPORTED, file=name, line=line, column=column))
    return sorted(dict.fromkeys(placed), key=lambda each: (each.line or 0, each.column or 0))
