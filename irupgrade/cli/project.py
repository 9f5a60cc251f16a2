"""The options that `up` and `check` share."""

from __future__ import annotations

import click

from .options import CommandT, llvm_repo_option, schema_option, settings_options, timeout_option, tosa_option

_OPTIONS = (
    click.option("--from", "from_", metavar="REV", help="The LLVM that wrote the input. Detected when left out."),
    click.option(
        "--include",
        metavar="PATTERN",
        multiple=True,
        help="What to take from folders.  [default: *.mlir, *.mlirbc, *.tosa]",
    ),
    click.option("--exclude", metavar="PATTERN", multiple=True, help="Paths to leave out, written as in .gitignore."),
    click.option("-j", "--jobs", type=click.IntRange(min=1), metavar="N", help="Processes.  [default: one a core]"),
    click.option("--strict/--no-strict", default=None, help="Fail on anything that cannot be checked."),
    click.option(
        "--lit/--no-lit", default=None, help="Mend CHECK, RUN and expected-* lines too, and write what can be."
    ),
    tosa_option,
    click.option(
        "--dialect-version",
        "dialect_versions",
        metavar="NAME=VERSION",
        multiple=True,
        help="A dialect's own version to go to. May be repeated.",
    ),
    schema_option,
    llvm_repo_option,
    timeout_option,
    settings_options,
)


def project_options(command: CommandT) -> CommandT:
    """The command takes them as `**flags`, and hands those to `Project`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
