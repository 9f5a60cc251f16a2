"""irupgrade schema"""

from __future__ import annotations

import os

import click

from irupgrade.consumers import DEFAULT_TIMEOUT
from irupgrade.dialects import tablegen
from irupgrade.dialects.history import Record
from irupgrade.writing import write_file

from .console import counted, show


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
@click.option("--timeout", type=click.FloatRange(0, min_open=True), default=DEFAULT_TIMEOUT, metavar="SECONDS")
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
