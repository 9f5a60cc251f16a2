"""irupgrade steps"""

from __future__ import annotations

import os

import click

from irupgrade.chain import plan
from irupgrade.errors import OutputError, UsageError
from irupgrade.pipeline.resolving import resolve_revision
from irupgrade.revisions import OLDEST

from .console import counted, show, show_table
from .options import chosen_settings, llvm_repo_option, settings_options, timeout_option


@click.group(invoke_without_command=True, subcommand_metavar="[new ...]")
@click.option("--from", "from_", metavar="REV", default=str(OLDEST), show_default=True)
@click.option("--to", "to", metavar="REV", default="latest", show_default=True)
@llvm_repo_option
@timeout_option
@settings_options
@click.pass_context
def steps(
    context: click.Context,
    from_: str,
    to: str,
    llvm_repo: str | None,
    timeout: float,
    config: str | None,
    no_config: bool,
) -> None:
    """List the steps between two revisions, in the order that they run."""
    if context.invoked_subcommand:
        return
    settings = chosen_settings(config, no_config)
    llvm_repo = llvm_repo or settings.llvm_repo
    source, target = (resolve_revision(name, timeout, llvm_repo, settings.pin_files) for name in (from_, to))
    if source.oldest > target.newest:
        raise UsageError(f"{source} is newer than the target, {target}")
    rows = [
        (str(step.release), step.id, step.upstream, "(not placed) " * is_unplaced + step.reason)
        for step in plan(source, target)
        for is_unplaced in [target.has(step.id, step.release) is None]
    ]
    show_table(("LLVM", "step", "upstream", "what changed"), rows)


@steps.command()
@click.argument("old")
@click.argument("new")
@click.option("-o", "--output", "folder", metavar="DIR", default=os.curdir, help="The folder for the steps.")
@click.option("--tests", metavar="DIR", help="The folder for the test. Default: that of the steps.")
@click.option("--dialect", metavar="NAME", help="The dialect, if OLD and NEW are releases.")
@click.option("--only", multiple=True, metavar="NAME", help="An op, #attribute or !type. May be repeated.")
def new(old: str, new: str, folder: str, tests: str | None, dialect: str | None, only: tuple[str, ...]) -> None:
    """Draft steps and their test from what differs between two schemas, named as for `schema diff`.

    Guesses, such as a likely rename, are wrapped in draft(...), and do nothing but refuse until you unwrap them.
    """
    from irupgrade.authoring import drafting  # a plain `irupgrade steps` needs none of these
    from irupgrade.authoring.breaks import needing_steps
    from irupgrade.authoring.snapshot import pairs_of
    from irupgrade.pipeline.atomic_write import write_file

    dialects = [dialect] if dialect else [name.lstrip("#!").partition(".")[0] for name in only]
    (before, after), *others = pairs_of(old, new, tuple(dialects))
    if others:
        raise UsageError("steps are drafted for one dialect at a time: give --dialect")
    differences = [each for each in needing_steps(before, after) if not only or each.subject in only]
    if unchanged := [name for name in only if name not in {each.subject for each in differences}]:
        raise UsageError(f"nothing about {unchanged[0]} needs a step between {old} and {new}")
    found = drafting.proposals(before, after, differences)
    if not found:
        show(f"nothing between {old} and {new} needs a step", err=True)
        return
    name, tests = drafting.module_name(before, after), tests or folder
    texts = {
        os.path.join(folder, f"{name}.py"): drafting.steps_text(found, before, after),
        os.path.join(tests, f"test_{name}.py"): drafting.text_of_test(_importable(folder, name), before, after, tests),
    }
    if existing := [path for path in texts if os.path.lexists(path)]:
        raise OutputError(f"{existing[0]} exists, and is left as it is: choose another folder with -o")
    for path, text in texts.items():
        os.makedirs(os.path.dirname(path) or os.curdir, exist_ok=True)
        write_file(path, [text.encode()])
    show(f"drafted {counted(len(found), 'step')} in {', with a test in '.join(texts)}", err=True)
    for each in found:
        show(f"  draft {before.dialect.name}.{each.slug}: {each.reason}", err=True)


def _importable(folder: str, name: str) -> str:
    """The module's name, after those of the packages that it is in."""
    folder = os.path.abspath(folder)
    parent, package = os.path.split(folder)
    is_package = package and os.path.exists(os.path.join(folder, "__init__.py"))
    return _importable(parent, f"{package}.{name}") if is_package else name
