"""irupgrade schema"""

from __future__ import annotations

import os
import sys
from collections.abc import Collection, Iterator

import click

from irupgrade.authoring import tablegen
from irupgrade.authoring.breaks import KINDS, Break, Kind, breaks
from irupgrade.authoring.coverage import installed_steps_about
from irupgrade.authoring.snapshot import Snapshot, pairs_of
from irupgrade.chain import all_steps
from irupgrade.pipeline.atomic_write import write_file
from irupgrade.schema.history import Record

from .console import counted, show
from .formats import Entry, Level, Subject, exit_status, format_option, render
from .options import timeout_option

_REMEDY = "`irupgrade up` has a step for it: {}"


@click.group()
def schema() -> None:
    """Make the schema of a downstream dialect, and find what breaks between two schemas."""


@schema.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@click.option("-o", "--output", metavar="FILE", help="The schema to write, or to add to. Default: standard output.")
@click.option("-I", "--include", "folders", multiple=True, metavar="DIR", help="A folder to include `.td` files from.")
@click.option("-D", "--define", "macros", multiple=True, metavar="NAME", help="A macro for TableGen.")
@click.option("--tblgen", metavar="TOOL", help="The llvm-tblgen that builds the project. Default: the one on PATH.")
@click.option("--dialect", metavar="NAME", help="Which dialect, where the inputs define several.")
@click.option("--release", type=int, metavar="N", help="The LLVM release that it builds with. Default: llvm-tblgen's.")
@click.option("--dialect-version", metavar="VERSION", help="The dialect's own version, if it has versions.")
@timeout_option
def extract(
    inputs: tuple[str, ...],
    output: str | None,
    folders: tuple[str, ...],
    macros: tuple[str, ...],
    tblgen: str | None,
    dialect: str | None,
    release: int | None,
    dialect_version: str | None,
    timeout: float,
) -> None:
    """Make a dialect's schema from its `.td` files, or from the output of `llvm-tblgen --dump-json`."""
    tool = tablegen.TableGen(tblgen or tablegen.tblgen_on_path(release), folders, macros, timeout)
    found = tablegen.extract(inputs, tool, dialect, release)
    output = None if output == "-" else output
    existing = output if output and os.path.isfile(output) and os.path.getsize(output) else None
    text = tablegen.schema_with(found, dialect_version, existing)
    if output:
        write_file(output, [text.encode()])
    else:
        click.echo(text, nl=False)
    parts = (counted(len(found.record[f"{each}s"]), each) for each in ("op", "attribute", "type", "enum"))
    show(
        f"{' '.join(filter(None, [found.dialect, dialect_version]))} at LLVM {found.release}: {', '.join(parts)}",
        err=True,
    )
    _note("need generic syntax or bytecode, as C++ parses them", [op for op in found.record["ops"] if _is_in_cpp(op)])
    _note("keep their properties unread in bytecode", [op for op in found.record["ops"] if _has_own_encoding(op)])


def _is_in_cpp(op: Record) -> bool:
    return op.get("parsed_in_cpp") or "custom<" in op.get("syntax", "")


def _has_own_encoding(op: Record) -> bool:
    return any("?" in each.get("form", ()) for each in op.get("properties", ()))


def _note(limit: str, ops: list[Record]) -> None:
    if ops:
        show(f"note: these ops {limit}: {', '.join(sorted(op['name'] for op in ops))}", err=True)


@schema.command()
@click.argument("old")
@click.argument("new")
@click.option("--dialect", "dialects", multiple=True, metavar="NAME", help="Compare only this one. May be repeated.")
@click.option(
    "--fail-on",
    type=click.Choice(list(KINDS)),
    multiple=True,
    help="The kinds of break that are errors; others are then warnings. May be repeated. Default: all.",
)
@format_option
def diff(old: str, new: str, dialects: tuple[str, ...], fail_on: tuple[Kind, ...], format: str) -> None:
    """List what breaks when files written under the schema OLD are read under NEW.

    Each is an LLVM release, or a schema file: FILE, FILE@VERSION, FILE@RELEASE or FILE@VERSION@RELEASE.
    Exit status: 0 nothing breaks, 1 something does, 2 wrong usage, 3 an unreadable schema.
    """
    subjects = []
    for before, after in pairs_of(old, new, dialects):
        entries = list(_entries(before, after, fail_on or KINDS))
        verdict = "breaking" if any(each.level == "error" for each in entries) else "compatible"
        subjects.append(Subject(_file(after), new, verdict, entries, {"dialect": after.dialect.name, "old": old}))
    click.echo(render(format, subjects), nl=False)
    kinds = [entry.kind for subject in subjects for entry in subject.entries]
    counts = [f"{words}: {kinds.count(words):,}" for words in KINDS.values()]
    show(f"{old} to {new}: {', '.join(counts) if kinds else 'nothing breaks'}", err=True)
    sys.exit(exit_status(subjects))


def _file(side: Snapshot) -> str:
    return side.path or side.dialect.name


def _entries(old: Snapshot, new: Snapshot, failing: Collection[Kind]) -> Iterator[Entry]:
    found = breaks(old, new)
    for each in found:
        yield _entry(each, old, new, is_error=each.is_certain and each.kind in failing)
    # Upstream has changed meanings in ways that no schema shows. The steps know of those.
    known = [
        step for each in found if each.kind == "meaning" for step in installed_steps_about(each.difference, old, new)
    ]
    for step in () if old.path or new.path else all_steps():
        is_between = old.release < step.release <= new.release and step.id.startswith(f"{old.dialect.name}.")
        if step.look_alike and is_between and step not in known:
            level: Level = "error" if "meaning" in failing else "warning"
            remedy, kind = _REMEDY.format(step.id), KINDS["meaning"]
            yield Entry("look-alike", level, step.reason, _file(new), remedy=remedy, kind=kind, url=step.upstream_url)


def _entry(found: Break, old: Snapshot, new: Snapshot, *, is_error: bool) -> Entry:
    difference = found.difference
    steps = installed_steps_about(difference, old, new) if difference.field or difference.rule == "removed" else []
    return Entry(
        difference.rule,
        "error" if is_error else "warning",
        str(difference).removeprefix(difference.subject).strip(),
        _file(new),
        remedy=_REMEDY.format(", ".join(step.id for step in steps)) if steps else "",
        kind=KINDS[found.kind],
        op=difference.subject,
        url=steps[0].upstream_url if steps else "",
    )
