"""The report of a check: its findings in a format, and a summary for people."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import get_args

from irupgrade.errors import Finding
from irupgrade.pipeline.wording import counted, printable

from .findings import Findings, Verdict
from .formats import Entry, Level, Subject, render


def report_of(format: str, subjects: Sequence[Subject], targets: Sequence[str]) -> str:
    """The text format ends with the files that have findings, and the summary."""
    report = render(format, subjects)
    if format != "text":
        return report
    table = _matrix(subjects, targets) if len(targets) > 1 else _listing(subjects)
    return "\n".join(filter(None, [report, "".join(table), summary_of(subjects, targets) + "\n"]))


def summary_of(subjects: Sequence[Subject], targets: Sequence[str]) -> str:
    return "\n".join(_summary(subjects, target) for target in targets)


def subject_of(findings: Findings, is_ignored: Callable[[Finding], bool], allow_upgradable: bool) -> Subject:
    is_allowed = allow_upgradable and findings.verdict in ("upgradable", "downgradable")
    entries = [
        _entry(each, "warning" if is_allowed and each.kind != "unchecked" else "error")
        for each in findings
        if not is_ignored(each)
    ]
    ignored = len(findings) - len(entries)
    entries += [_entry(each, "warning") for each in findings.stale if not is_ignored(each)]
    notes = [_entry(each, "note") for each in findings.doubts if not is_ignored(each)]
    details = {
        "as_is": findings.as_is,
        "source": findings.source,
        "unchecked": list(findings.unchecked),
        "ignored": ignored,
    }
    return Subject(findings.file, findings.target, findings.verdict, entries, details, notes)


def _entry(finding: Finding, level: Level) -> Entry:
    where = (finding.file, finding.line, finding.column)
    about = (finding.remedy, finding.kind, finding.op, finding.upstream, finding.place)
    return Entry(finding.id, level, finding.message, *where, *about)


def _is_misread(subject: Subject) -> bool:
    return bool(subject.details["as_is"] == "misread")


def _is_waived(subject: Subject) -> bool:
    return bool(subject.details["ignored"]) and not subject.entries


def _cell(subject: Subject) -> str:
    return subject.verdict + ", MISREAD" * _is_misread(subject) + ", ignored" * _is_waived(subject)


def _listing(subjects: Sequence[Subject]) -> Iterator[str]:
    """The files with findings or doubts. The worst come last, where the eye falls."""
    listed = sorted((each for each in subjects if each.entries or each.notes), key=_is_misread)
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
