"""Findings in the formats that people and CI systems read. Whatever came from a user's file stays mere text in each."""

from __future__ import annotations

import json
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, get_args

from irupgrade.pipeline.wording import also_at, printable

Level = Literal["error", "warning", "note"]

_JSON_VERSION = 1
_SARIF_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_MOST_SARIF_RESULTS = 25_000  # GitHub refuses a run with more
_UNDECODED = re.compile("[\ud800-\udfff]")
_GITHUB_LEVELS = {"error": "error", "warning": "warning", "note": "notice"}


@dataclass(frozen=True)
class Entry:
    """One finding. `kind` is the command's own word for it, and `place` says where it is if a line cannot."""

    id: str
    level: Level
    message: str
    file: str = ""
    line: int | None = None
    column: int | None = None
    remedy: str = ""
    kind: str = ""
    op: str = ""
    url: str = ""
    place: str = ""

    @property
    def where(self) -> str:
        numbered = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        return _one_line(self.place or numbered)

    @property
    def headline(self) -> str:
        return ": ".join(part for part in (self.kind, self.op, self.message) if part)

    @property
    def advice(self) -> list[str]:
        return [part for part in (self.remedy, self.url) if part]


@dataclass(frozen=True)
class Subject:
    """What was judged: a file against a target. It has failed if an entry is an error. `details` go into JSON."""

    file: str
    target: str
    verdict: str
    entries: Sequence[Entry] = ()
    details: Mapping[str, Any] = field(default_factory=dict)
    notes: Sequence[Entry] = ()  # no findings: they say what was not checked

    @property
    def has_failed(self) -> bool:
        return any(entry.level == "error" for entry in self.entries)


def render(format: str, subjects: Sequence[Subject]) -> str:
    """The whole report. It is empty, or ends with a line break."""
    return "".join(f"{line}\n" for line in FORMATS[format](subjects))


def exit_status(subjects: Sequence[Subject]) -> int:
    return int(any(subject.has_failed for subject in subjects))


def _one_line(text: str) -> str:
    return printable(text).replace("\n", "\\x0a")


def _target_notes(subjects: Sequence[Subject]) -> Iterator[tuple[Subject, str]]:
    """A finding names its target only where there are several."""
    are_several = len({subject.target for subject in subjects}) > 1
    return ((subject, f" (for {subject.target})" if are_several else "") for subject in subjects)


def _paragraphs(entries: Sequence[Entry], note: str = "") -> Iterator[str]:
    groups: dict[tuple[str, str], list[Entry]] = {}
    for entry in entries:
        groups.setdefault((entry.id, entry.headline), []).append(entry)
    for first, *others in groups.values():
        head, *rest = first.headline.split("\n")
        lines = [": ".join(part for part in (first.where, first.level, f"{head} [{first.id}]{note}") if part), *rest]
        lines += [also_at([each.where for each in others])] if others else []
        yield printable("\n  ".join(lines + first.advice))


def _text(subjects: Sequence[Subject]) -> Iterator[str]:
    for subject, note in _target_notes(subjects):
        yield from _paragraphs(subject.entries, note)


def _json(subjects: Sequence[Subject]) -> Iterator[str]:
    results = [
        {
            "file": subject.file,
            "target": subject.target,
            "verdict": subject.verdict,
            **subject.details,
            "findings": [asdict(entry) for entry in subject.entries],
        }
        for subject in subjects
    ]
    summary = dict(sorted(Counter(subject.verdict for subject in subjects).items()))
    yield _dumped(
        {"format": _JSON_VERSION, "passed": not exit_status(subjects), "summary": summary, "results": results}
    )


def _dumped(document: object) -> str:
    """Bytes that are no UTF-8 are spelled out, since strict parsers refuse half a surrogate pair."""
    text = json.dumps(document, indent=1, ensure_ascii=False)
    text = _UNDECODED.sub(lambda found: f"\\{printable(found[0])}", text)
    return re.sub("[^\x00-\x7e]+", lambda found: json.dumps(found[0])[1:-1], text)


def _junit(subjects: Sequence[Subject]) -> Iterator[str]:
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    def counts(some: Sequence[Subject]) -> dict[str, str]:
        failures, skipped = sum(each.has_failed for each in some), sum(map(_is_skipped, some))
        return {"tests": str(len(some)), "failures": str(failures), "errors": "0", "skipped": str(skipped)}

    root = Element("testsuites", {"name": "irupgrade", **counts(subjects)})
    for target in dict.fromkeys(subject.target for subject in subjects):
        cases, name = [subject for subject in subjects if subject.target == target], _one_line(target)
        suite = SubElement(root, "testsuite", {"name": name, **counts(cases)})
        for subject in cases:
            case = SubElement(suite, "testcase", name=_one_line(subject.file), classname=name)
            text = "\n".join(_paragraphs(subject.entries))
            if first := next((entry for entry in subject.entries if entry.level == "error"), None):
                SubElement(case, "failure", type=subject.verdict, message=printable(first.headline)).text = text
            elif _is_skipped(subject):
                skipped = SubElement(case, "skipped", message=subject.verdict)
                skipped.text = "\n".join(_paragraphs(subject.notes))
            elif text:
                SubElement(case, "system-out").text = text
    indent(root)
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield tostring(root, encoding="us-ascii").decode()


def _is_skipped(subject: Subject) -> bool:
    return bool(subject.notes) and not subject.entries


def _full_message(entry: Entry, note: str) -> str:
    where = [f"At {entry.where}"] if entry.place and not entry.line and entry.place != entry.file else []
    return printable("\n".join([entry.headline + note, *where, *entry.advice]))


def _github(subjects: Sequence[Subject]) -> Iterator[str]:
    def escaped(text: object, special: str) -> str:
        return "".join(f"%{ord(each):02X}" if each in special else each for each in printable(str(text)))

    for subject, note in _target_notes(subjects):
        for entry in (*subject.entries, *subject.notes):
            fields = {"file": entry.file, "line": entry.line, "col": entry.column, "title": f"irupgrade {entry.id}"}
            listed = ",".join(f"{key}=" + escaped(value, "%\n:,") for key, value in fields.items() if value)
            yield f"::{_GITHUB_LEVELS[entry.level]} {listed}::" + escaped(_full_message(entry, note), "%\n")


def _sarif(subjects: Sequence[Subject]) -> Iterator[str]:
    from importlib.metadata import version

    urls = {entry.id: entry.url for subject in subjects for entry in (*subject.entries, *subject.notes)}
    rules = [{"id": id, **({"helpUri": url} if url else {})} for id, url in sorted(urls.items())]
    results = [
        {
            "ruleId": entry.id,
            "level": entry.level,
            "message": {"text": _sarif_text(_full_message(entry, note))},
            "locations": [{"physicalLocation": _sarif_location(entry)}] if entry.file else [],
            "properties": {"kind": entry.kind, "target": subject.target, "verdict": subject.verdict},
        }
        for subject, note in _target_notes(subjects)
        for entry in (*subject.entries, *subject.notes)
    ]
    driver = {"name": "irupgrade", "version": version("irupgrade"), "rules": rules}
    run: dict[str, object] = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    if len(results) > _MOST_SARIF_RESULTS:
        run |= _within_sarif_limit(results)
    yield _dumped({"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]})


def _within_sarif_limit(results: Sequence[Mapping[str, object]]) -> dict[str, object]:
    """The gravest are kept, and the run says how many are not."""
    gravest_first = sorted(results, key=lambda each: get_args(Level).index(each["level"]))
    text = f"{len(results) - _MOST_SARIF_RESULTS:,} of {len(results):,} results are left out. The format json has all."
    notification = {"level": "warning", "message": {"text": text}}
    invocation = {"executionSuccessful": True, "toolExecutionNotifications": [notification]}
    return {"results": gravest_first[:_MOST_SARIF_RESULTS], "invocations": [invocation]}


def _sarif_text(text: str) -> str:
    """In a SARIF message `{0}` is a placeholder, and `[text](address)` a link."""
    text = text.replace("{", "{{").replace("}", "}}")
    return re.sub(r"[\\\[\]]", r"\\\g<0>", text) if "](" in text else text


def _sarif_location(entry: Entry) -> dict[str, object]:
    from pathlib import Path
    from urllib.parse import quote

    path = Path(entry.file)
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    region = {key: value for key, value in (("startLine", entry.line), ("startColumn", entry.column)) if value}
    return {"artifactLocation": {"uri": uri}, **({"region": region} if entry.line else {})}


FORMATS: dict[str, Callable[[Sequence[Subject]], Iterator[str]]] = {
    "text": _text,
    "json": _json,
    "junit": _junit,
    "github": _github,
    "sarif": _sarif,
}
