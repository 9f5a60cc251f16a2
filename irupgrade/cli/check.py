"""irupgrade check"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, get_args

import click

from irupgrade.checking.findings import Findings, Verdict
from irupgrade.checking.verdict import check_input
from irupgrade.errors import Finding
from irupgrade.pipeline.request import Request
from irupgrade.project.batch import check_files
from irupgrade.project.ignoring import ignorer
from irupgrade.project.settings import Ignore
from irupgrade.project.trees import find_files

from .console import counted, emit_contents, interruptible, open_input, printable, show
from .formats import Entry, Subject, exit_status, format_option, render
from .project import Project, project_options
from .workers import with_progress, workers


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1)
@click.option(
    "--to", metavar="REV", multiple=True, help="The consumer's LLVM. Several, or a window ('>=19,<23'), give a matrix."
)
@format_option
@click.option("--allow-upgradable", is_flag=True, help="Fail only on files that are blocked or unreadable.")
@click.option("--verify", metavar="TOOL", help="The consumer's *-opt, to confirm each verdict.")
@click.option("--ignore", metavar="ID", multiple=True, help="Findings that are not to count.")
@project_options
def check(
    paths: tuple[str, ...],
    to: tuple[str, ...],
    format: str,
    allow_upgradable: bool,
    verify: str | None,
    ignore: tuple[str, ...],
    **flags: Any,
) -> None:
    """Tell which files the consumer would reject or misread. PATH is a file, a folder, a glob or `-`; by default `.`.

    Each file is compatible, upgradable, blocked or unreadable. The exit status is 1 unless all are compatible.
    """
    if "-" in paths and len(paths) > 1:
        raise click.UsageError("standard input does not go with other paths")
    project = Project(flags)
    requests = project.requests(to, verify=verify)
    is_ignored = ignorer([Ignore(id) for id in ignore] or project.settings.ignore, project.settings.root)
    with interruptible():
        if requests[0].verifier:
            requests[0].verifier.revision()  # a tool that does not work is one error, and not one for each file
        results = _results(paths or (".",), requests, project)
    subjects = [_subject(each, is_ignored, allow_upgradable) for each in results]
    targets = [str(request.target) for request in requests]
    report, summary = render(format, subjects), [_summary(subjects, target) for target in targets]
    if format == "text":
        table = _matrix(subjects, targets) if len(targets) > 1 else _listing(subjects)
        report = "\n".join(part for part in (report, "".join(table), "".join(f"{each}\n" for each in summary)) if part)
    emit_contents([report.encode()])
    if format != "text":
        show("\n".join(summary), err=True)
    sys.exit(exit_status(subjects))


def _results(paths: Sequence[str], requests: Sequence[Request], project: Project) -> list[Findings]:
    if paths == ("-",):
        source = open_input("-")
        return [check_input(source, request) for request in requests]
    files = find_files(paths, project.selection())
    count = len(files) * len(requests)
    with workers(project.jobs, count) as executor:
        return list(with_progress(check_files(files, requests, executor), count, "Checking"))


def _subject(findings: Findings, is_ignored: Callable[[Finding], bool], allow_upgradable: bool) -> Subject:
    is_allowed = allow_upgradable and findings.verdict == "upgradable"
    entries = [
        Entry(
            each.id,
            "warning" if is_allowed else "error",
            each.message,
            each.file,
            each.line,
            each.column,
            each.remedy,
            each.kind,
            each.op,
            each.upstream,
            each.place,
        )
        for each in findings
        if not is_ignored(each)
    ]
    details = {
        "as_is": findings.as_is,
        "source": findings.source,
        "unchecked": list(findings.unchecked),
        "ignored": len(findings) - len(entries),
    }
    return Subject(findings.file, findings.target, findings.verdict, entries, details)


def _is_misread(subject: Subject) -> bool:
    return bool(subject.details["as_is"] == "misread")


def _is_waived(subject: Subject) -> bool:
    return subject.verdict != "compatible" and not subject.entries


def _cell(subject: Subject) -> str:
    return subject.verdict + ", MISREAD" * _is_misread(subject) + ", ignored" * _is_waived(subject)


def _listing(subjects: Sequence[Subject]) -> Iterator[str]:
    """The files with findings. The worst come last, where the eye falls."""
    listed = sorted((each for each in subjects if each.entries), key=_is_misread)
    return _aligned([[_cell(each), each.file] for each in listed])


def _matrix(subjects: Sequence[Subject], targets: Sequence[str]) -> Iterator[str]:
    rows = [subjects[start : start + len(targets)] for start in range(0, len(subjects), len(targets))]
    return _aligned([[*targets, "file"], *([*map(_cell, row), row[0].file] for row in rows)])


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        line = "  ".join(cell.ljust(width) for cell, width in zip(row[:-1], widths, strict=False))
        yield printable(f"{line}  {row[-1]}".replace("\n", "\\x0a")) + "\n"


def _summary(subjects: Sequence[Subject], target: str) -> str:
    subjects = [each for each in subjects if each.target == target]
    tally = Counter(each.verdict for each in subjects)
    verdicts = ", ".join(f"{tally[verdict]:,} {verdict}" for verdict in get_args(Verdict) if tally[verdict])
    lines = [f"{counted(len(subjects), 'file')} for {target}: {verdicts or 'nothing to check'}"]
    if misread := sum(map(_is_misread, subjects)):
        lines.append(f"  MISREAD: it would accept {counted(misread, 'file')} without an error, and read something else")
    if waived := sum(map(_is_waived, subjects)):
        lines.append(f"  ignored: all findings in {counted(waived, 'file')}")
    if unchecked := sorted({dialect for each in subjects for dialect in each.details["unchecked"]}):
        lines.append(f"  not checked, for lack of a schema: {', '.join(unchecked)}")
    return printable("\n".join(lines))
