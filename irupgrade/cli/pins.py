"""irupgrade pins"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

import click

from irupgrade.chain import all_steps
from irupgrade.pins import Comparison, Green, compare_pins, find_green
from irupgrade.pins.comparison import Project
from irupgrade.pins.green import listed
from irupgrade.pipeline.wording import counted
from irupgrade.project.settings import chosen_settings

from . import console
from .options import CommandT, settings_options, timeout_option

_JSON_VERSION = 1
_WHERE = {
    "release": "on a release branch, which left the main branch at {base}",
    "fork": "on a fork, which left the main branch at {base}",
    "ahead": "ahead of the main branch: on a fork, or newer than the last fetch of that branch",
}


def _shared_options(command: CommandT) -> CommandT:
    """Besides `form`, these are for `_keywords`."""
    options = (
        click.option("--llvm-repo", metavar="PATH", help="A clone of llvm-project."),
        click.option("--branch", metavar="NAME", help="LLVM's main branch in that clone.  [default: found]"),
        click.option("--pin-file", metavar="PATH", multiple=True, help="Where a project keeps its pin. Repeatable."),
        click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True),
        timeout_option,
    )
    command = settings_options(command)
    for option in reversed(options):
        command = option(command)
    return command


def _keywords(
    llvm_repo: str | None, pin_file: tuple[str, ...], config: str | None, no_config: bool, **others: Any
) -> dict[str, Any]:
    settings = chosen_settings(config, no_config)
    return {"llvm_repo": llvm_repo or settings.llvm_repo, "pin_files": pin_file or settings.pin_files, **others}


@click.group()
def pins() -> None:
    """Choose an LLVM commit: one as new as your projects' pins, and one that builds."""


@pins.command()
@click.argument("repositories", metavar="REPO...", nargs=-1, required=True)
@_shared_options
def show(repositories: tuple[str, ...], form: str, **shared: Any) -> None:
    """Show each project's LLVM pin, and the newest commit that all of them ever pinned.

    With --llvm-repo, order the pins, name the oldest commit that can consume them all, and list the steps to it.
    """
    comparison = compare_pins(repositories, **_keywords(**shared))
    if form == "json":
        _show_json(comparison)
    else:
        console.show("\n".join(_describe(comparison)))
        _show_notes(comparison.notes)


@pins.command()
@click.argument("results", metavar="RESULTS...", nargs=-1, required=True)
@click.option("--builder", metavar="NAME", multiple=True, help="One that must be green. Repeatable.  [default: all]")
@click.option("--consume", metavar="REPO", multiple=True, help="Keep to commits that consume its pin. Repeatable.")
@click.option("--daily", is_flag=True, help="One commit a day, newest first, instead of the ranges.")
@_shared_options
def green(
    results: tuple[str, ...], builder: tuple[str, ...], consume: tuple[str, ...], daily: bool, form: str, **shared: Any
) -> None:
    """Rank the ranges of commits in which builders are green, from Buildbot's JSON or a CSV. Exit 1 if none is."""
    keywords = _keywords(**shared)
    if keywords["llvm_repo"] is None:
        raise click.UsageError("--llvm-repo is needed, to put the commits in order")
    found = find_green(results, builders=builder, consume=consume, **keywords)
    if form == "json":
        _show_json(found)
    else:
        _show_notes(found.notes)
        if found.ranges:
            _show_green(found, daily)
    if not found.ranges:
        which = "no commit that consumes those pins" if consume else "no commit"
        advice = " Choose fewer with --builder." if found.chosen[1:] else ""
        console.show(f"{which} is known to be green on every one of: {listed(found.chosen)}.{advice}", err=True)
        sys.exit(1)


def _show_json(answer: Comparison | Green) -> None:
    click.echo(json.dumps({"format": _JSON_VERSION, **asdict(answer)}, indent=2))


def _show_notes(notes: Iterable[str]) -> None:
    for note in notes:
        console.show(f"warning: {note}", err=True)


def _describe(comparison: Comparison) -> Iterable[str]:
    for project in comparison.projects:
        yield f"{project.path} pins {project.pin} since {project.pinned_on} ({project.pin_path})"
        yield from (f"  {fact}" for fact in _facts(project))
    if len(comparison.projects) < 2:
        return
    if common := comparison.common:
        yield f"\nThe newest commit that all of them ever pinned is {common.pin}. Check out:"
        yield from (f"  {each.commit} of {each.path} ({each.date})" for each in common.checkouts)
    else:
        yield "\nThere is no commit that all of them ever pinned."
    if comparison.consumer:
        yield f"\nThe oldest commit that can consume them all is {comparison.consumer}."
        for project in comparison.projects:
            yield from _steps(project)


def _facts(project: Project) -> Iterable[str]:
    if project.llvm_date:
        yield f"a commit of {project.llvm_date}" + (f", {project.revision}" if project.revision else "")
    if project.where in _WHERE and project.base:
        yield _WHERE[project.where].format(base=project.base[:12])
    if project.fork_url:
        yield f"the submodule points at a fork, {project.fork_url}"


def _steps(project: Project) -> Iterable[str]:
    if project.steps is None or project.possible_steps is None:
        return
    reasons = {step.id: step.reason for step in all_steps()}
    more = f", and perhaps {len(project.possible_steps)} that the history does not place (?)"
    count = counted(len(project.steps), "step")
    yield f"  The output of {project.path} needs {count}{more if project.possible_steps else ''}."
    yield from (f"    {step}: {reasons[step]}" for step in project.steps)
    yield from (f"  ? {step}: {reasons[step]}" for step in project.possible_steps)


def _show_green(found: Green, daily: bool) -> None:
    if daily:
        console.show_table(("day", "commit"), ((day.date, day.commit) for day in found.daily))
        return
    total = len(found.builders)
    rows = (
        (each.last, each.last_date, each.first, each.first_date, str(each.commits), f"{len(each.builders)}/{total}")
        for each in found.ranges
    )
    console.show_table(("newest commit", "date", "oldest commit", "date", "commits", "green builders"), rows)
