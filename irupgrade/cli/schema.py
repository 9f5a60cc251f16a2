"""irupgrade schema"""

from __future__ import annotations

import os
import sys

import click

from irupgrade.authoring import tablegen
from irupgrade.authoring.breaks import KINDS, Kind
from irupgrade.authoring.comparison import compare
from irupgrade.checking.formats import exit_status, render
from irupgrade.pipeline.atomic_write import write_file
from irupgrade.pipeline.wording import counted
from irupgrade.schema.history import Record

from .console import show
from .format_option import format_option
from .options import timeout_option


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
    _note(
        "need generic syntax or bytecode, as C++ parses them",
        [op for op in found.record["ops"] if tablegen.is_in_cpp(op)],
    )
    _note(
        "keep their properties unread in bytecode", [op for op in found.record["ops"] if tablegen.has_own_encoding(op)]
    )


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
    subjects = compare(old, new, dialects, fail_on or KINDS)
    click.echo(render(format, subjects), nl=False)
    kinds = [entry.kind for subject in subjects for entry in subject.entries]
    counts = [f"{words}: {kinds.count(words):,}" for words in KINDS.values()]
    show(f"{old} to {new}: {', '.join(counts) if kinds else 'nothing breaks'}", err=True)
    sys.exit(exit_status(subjects))
