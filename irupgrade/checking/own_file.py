"""The verdict on a file in a format of a dialect's own. Its consumer is a reader of one version, and not an LLVM."""

from __future__ import annotations

from dataclasses import replace

from irupgrade.errors import BlockedError, Finding
from irupgrade.ir.findings import FILE_VERSION, in_file
from irupgrade.pipeline.input import Input, OwnFile
from irupgrade.pipeline.own_files import version_in, with_a_version
from irupgrade.pipeline.request import Request
from irupgrade.pipeline.upgrade import upgrade_input

from .findings import RUN_DOWN, RUN_UP, AsIs, Findings, as_is_of


def check_own_file(source: Input, own: OwnFile, request: Request) -> Findings:
    origin, target, is_other = f"{own.dialect} {own.version.name}", str(request.target), True
    try:
        request = with_a_version(own.dialect, source, replace(request, verifier=None))
        version = version_in(request.target, own.dialect)
        is_other = version != own.version.name
        output = upgrade_input(source, request)
        if is_other or output.report.changes:
            output.encode()  # some blockers show only when the file is written
    except BlockedError as error:
        as_is: AsIs = "rejected" if is_other else "unknown"
        blockers = [replace(each, kind="blocked") for each in error.blockers]
        return Findings(source.name, target, "blocked", as_is, origin).holding(blockers)
    remedy = RUN_DOWN if request.downgrade else RUN_UP
    found: list[Finding] = []
    if is_other:
        message = f"it is in {origin}, and a reader of {version} takes no other version"
        found.append(replace(in_file(source.name, message, remedy, id=FILE_VERSION), kind="rejected"))
    for step in () if is_other else output.report.changes:
        message = f"it says that it is in {origin}, and has ops that do not conform to that"
        found.append(replace(in_file(source.name, message, remedy, id=step), kind="unproven"))
    findings = Findings(source.name, target, "compatible", as_is_of(each.kind for each in found), origin)
    if found:
        findings.verdict = "downgradable" if request.downgrade else "upgradable"
    return findings.holding(found)
