"""irupgrade up"""

from __future__ import annotations

import gc
import re
import sys

import click

from irupgrade.errors import Error, OutputError, UsageError
from irupgrade.ir.data import Data
from irupgrade.reading import Input
from irupgrade.request import Request
from irupgrade.result import Form, Report, Result
from irupgrade.text import Syntax
from irupgrade.upgrading import upgrade_input
from irupgrade.writing import write_stream

from .console import counted, open_input, printable, show, show_error, show_findings
from .options import llvm_repo_option, schema_option, timeout_option, tosa_option


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option(
    "--to",
    "to",
    metavar="REV",
    required=True,
    help="A release (22), a known build, or the path of the consumer's *-opt.",
)
@click.option("--from", "from_", metavar="REV", help="The LLVM that wrote the input. Detected when left out.")
@click.option("-o", "--output", metavar="OUT", help="The file to write. Standard output when left out.")
@click.option("--in-place", is_flag=True, help="Replace each input.")
@click.option(
    "--emit",
    type=click.Choice(["bytecode", "generic", "custom"]),
    help="By default as OUT's suffix, else as the input.",
)
@click.option("--diff", is_flag=True, help="Show what would change in text, and write nothing.")
@click.option("--reader", metavar="TOOL", help="The producer's *-opt, to print the input in generic syntax first.")
@click.option("--verify", metavar="TOOL", help="The consumer's *-opt, which must read the output as it was meant.")
@tosa_option
@schema_option
@llvm_repo_option
@timeout_option
@click.option("-q", "--quiet", is_flag=True, help="Print no summary. Warnings and errors are still printed.")
def up(
    inputs: tuple[str, ...],
    to: str,
    from_: str | None,
    output: str | None,
    in_place: bool,
    emit: Form | None,
    diff: bool,
    reader: str | None,
    verify: str | None,
    tosa: str | None,
    schemas: tuple[str, ...],
    llvm_repo: str | None,
    timeout: float,
    quiet: bool,
) -> None:
    """Upgrade bytecode or text. `-` is standard input or output."""
    if in_place and (output is not None or "-" in inputs):
        raise click.UsageError("--in-place goes with neither -o nor standard input")
    if diff and (in_place or output is not None or emit == "bytecode"):
        raise click.UsageError("--diff writes nothing, so it goes with neither -o, --in-place nor --emit bytecode")
    if len(inputs) > 1 and not (in_place or diff):
        raise click.UsageError("several inputs need --in-place or --diff")
    versions = {} if tosa is None else {"tosa": tosa}
    request = Request.of(
        to,
        from_,
        versions=versions,
        schemas=schemas,
        llvm_repo=llvm_repo,
        reader=reader,
        verify=verify,
        timeout=timeout,
    )
    status = 0
    for position, path in enumerate(inputs):
        if position:
            gc.collect()
        try:
            source = open_input(path)
            result = upgrade_input(source, request)
            if diff:
                _emit([_diff(source, result.to_text(_syntax(emit)))])
            elif in_place:
                result.write(path, emit or ("bytecode" if source.is_bytecode else result._input_form))
            elif output in (None, "-"):
                _write_to_standard_output(result, emit)
            else:
                result.write(str(output), emit)
        except Error as error:
            status = max(status, show_error(error))
            continue
        show_findings("warning", result.report.warnings)
        if not quiet:
            _summarize(source.name, result.report)
    sys.exit(status)


def _syntax(emit: Form | None) -> Syntax | None:
    return None if emit == "bytecode" else emit


def _diff(source: Input, new: str) -> bytes:
    from difflib import unified_diff

    if source.is_bytecode:
        raise UsageError(f"{source.name} is bytecode, and --diff is for text")
    old_lines, new_lines = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (source.text().text, new))
    lines = unified_diff(old_lines, new_lines, source.name, source.name)
    text = "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
    return text.encode("utf-8", "surrogateescape")


def _write_to_standard_output(result: Result, emit: Form | None) -> None:
    if not sys.stdout.isatty():
        _emit(result._encode(emit))
    elif emit == "bytecode":
        raise click.UsageError("bytecode is not written to a terminal: give -o, or redirect the output")
    else:
        _emit(result._encode(emit or result._syntax))


def _emit(contents: list[Data]) -> None:
    if sys.stdout.isatty():
        text = b"".join(map(bytes, contents)).decode("utf-8", "surrogateescape")
        click.echo(printable(text.replace("\r\n", "\n").expandtabs()), nl=False)
        return
    try:
        # A file object of our own, so that nothing is left for the interpreter to flush into a closed pipe.
        with open(sys.stdout.fileno(), "wb", closefd=False) as stream:
            write_stream(stream, contents)
    except OSError as error:
        raise OutputError(f"cannot write to standard output: {error.strerror}") from None


def _summarize(name: str, report: Report) -> None:
    show(f"{name}: from {report.source} ({report.reason}) to {report.target}", err=True)
    width = max(map(len, report.changes), default=0)
    for step, count in report.changes.items():
        show(f"  {step:{width}}  {counted(count, 'op')}", err=True)
    if not report.changes:
        show("  no step changed anything", err=True)
    if report.passed_through:
        show(f"  passed through, with no schema: {', '.join(report.passed_through)}", err=True)
