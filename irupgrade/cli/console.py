"""What the commands share: reading standard input, and showing text that may come from a user's file."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO, TypeVar

import click

from irupgrade.errors import BlockedError, Error, Finding, OutputError
from irupgrade.ir.data import Data
from irupgrade.pipeline.atomic_write import write_stream
from irupgrade.pipeline.input import Input
from irupgrade.pipeline.report import Report
from irupgrade.pipeline.wording import also_at, counted, printable

_INTERRUPTED = 130

ResultT = TypeVar("ResultT")


def open_input(path: str) -> Input:
    return Input.of(sys.stdin.buffer.read(), "<stdin>") if path == "-" else Input.of(path)


def clear_progress() -> None:
    """Wipe the line that a progress bar may be on."""
    if sys.stderr.isatty():
        _write("\r\x1b[K", sys.stderr)


@contextmanager
def interruptible() -> Iterator[None]:
    """A request to terminate unwinds as an interrupt does, so that nothing half written is left."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        clear_progress()
        show("interrupted", err=True)
        os._exit(_INTERRUPTED)  # a pool whose workers were stopped may never finish tidying up
    finally:
        signal.signal(signal.SIGTERM, before)


def show(text: str, *, err: bool = False) -> None:
    _write(printable(text) + "\n", sys.stderr if err else sys.stdout)


def _write(text: str, stream: TextIO) -> None:
    """What the stream's encoding lacks is escaped."""
    encoding = stream.encoding or "utf-8"
    stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
    stream.flush()


def emit_contents(contents: list[Data]) -> None:
    """To standard output: byte for byte, unless that is a terminal."""
    if sys.stdout.isatty():
        text = b"".join(map(bytes, contents)).decode("utf-8", "surrogateescape")
        _write(printable(text.replace("\r\n", "\n").expandtabs()), sys.stdout)
        return
    try:
        # A file object of our own, so that nothing is left for the interpreter to flush into a closed pipe.
        with open(sys.stdout.fileno(), "wb", closefd=False) as stream:
            write_stream(stream, contents)
    except OSError as error:
        raise OutputError(f"cannot write to standard output: {error.strerror}") from None


def show_findings(level: str, findings: Iterable[Finding]) -> None:
    """Every distinct finding, and a few of the places where each recurs."""
    groups: dict[tuple[str, str, str], list[Finding]] = {}
    for finding in findings:
        groups.setdefault((finding.op, finding.message, finding.step), []).append(finding)
    for first, *others in groups.values():
        show(f"{level}: {first}", err=True)
        if others:
            show(f"  {also_at([each.place for each in others])}", err=True)


def show_report(name: str, report: Report, *, quiet: bool, is_respelled: bool) -> None:
    show_findings("warning", report.warnings)
    show_findings("error", report.left)
    if quiet:
        return
    show(f"{name}: from {report.source} ({report.reason}) to {report.target}", err=True)
    width = max(map(len, report.changes), default=0)
    for step, count in report.changes.items():
        show(f"  {step:{width}}  {counted(count, 'op')}", err=True)
    if report.mended:
        show(f"  CHECK and RUN lines mended: {len(report.mended):,}", err=True)
    if report.reencoded:
        show(f"  properties re-encoded for the target: {counted(report.reencoded, 'op')}", err=True)
    elif not report.changes and not report.mended:
        show(f"  {'only the spelling changed' if is_respelled else 'no step changed anything'}", err=True)
    if report.passed_through:
        show(f"  passed through, with no schema: {', '.join(report.passed_through)}", err=True)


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
            _write("\t".join(map(printable, row)) + "\n", sys.stdout)
        return
    from rich import box  # slow to import, and only a terminal needs it
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(*(Column(heading, overflow="fold") for heading in headings), box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    Console().print(table)


def with_progress(results: Iterable[ResultT], count: int, label: str) -> Iterator[ResultT]:
    if count < 2 or not sys.stderr.isatty():
        yield from results
        return
    with click.progressbar(results, count, label, show_pos=True, file=sys.stderr) as bar:
        yield from bar
        clear_progress()
