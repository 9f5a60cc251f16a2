"""What the commands share: reading standard input, and showing text that may come from a user's file."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Sequence

import click

from irupgrade.errors import BlockedError, Error, Finding
from irupgrade.reading import Input

_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_MOST_PLACES_SHOWN = 3


def open_input(path: str) -> Input:
    return Input.of(sys.stdin.buffer.read(), "<stdin>") if path == "-" else Input.of(path)


def printable(text: str) -> str:
    """Control characters from a file must not reach the terminal."""
    return _UNPRINTABLE.sub(lambda found: f"\\x{ord(found[0]) & 0xFF:02x}", text)


def show(text: str, *, err: bool = False) -> None:
    click.echo(printable(text), err=err)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def show_findings(level: str, findings: Iterable[Finding]) -> None:
    """Every distinct finding, and a few of the places where each recurs."""
    groups: dict[tuple[str, str, str], list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.op, finding.message, finding.step), []).append(finding)
    for first, *others in groups.values():
        show(f"{level}: {first}", err=True)
        if others:
            show(f"  {also_at([each.place for each in others])}", err=True)


def also_at(places: Sequence[str]) -> str:
    rest = len(places) - _MOST_PLACES_SHOWN
    return f"also at {', '.join(places[:_MOST_PLACES_SHOWN])}{f' and {rest:,} more' if rest > 0 else ''}"


def show_error(error: Error) -> int:
    """Returns the exit status."""
    if isinstance(error, BlockedError):
        show_findings("error", error.blockers)
    else:
        show(f"error: {error}", err=True)
    return error.exit_status


def show_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """A table on a terminal, and tab-separated lines for a program."""
    if not sys.stdout.isatty():
        for row in rows:
            click.echo("\t".join(map(printable, row)))
        return
    from rich import box  # slow to import, and only a terminal needs it
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(heading, overflow="fold") for heading in headings), box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    Console().print(table)
