"""irupgrade check"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any

import click

from irupgrade.checking.findings import Findings
from irupgrade.checking.formats import exit_status
from irupgrade.checking.report import report_of, subject_of, summary_of
from irupgrade.checking.verdict import check_input
from irupgrade.pipeline.request import Request
from irupgrade.project.batch import check_files
from irupgrade.project.ignoring import ignorer
from irupgrade.project.options import Project
from irupgrade.project.settings import Ignore
from irupgrade.project.trees import empty_folders, find_files
from irupgrade.project.workers import workers

from .console import emit_contents, interruptible, open_input, show, with_progress
from .format_option import format_option
from .project import project_options


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1)
@click.option(
    "--to", metavar="REV", multiple=True, help="The consumer's LLVM. Several, or a window ('>=19,<23'), give a matrix."
)
@format_option
@click.option("--allow-upgradable", is_flag=True, help="Fail only on files that are blocked or unreadable.")
@click.option("--allow-downgrade", is_flag=True, help="Call a newer file downgradable, if `down` can mend it.")
@click.option("--verify", metavar="TOOL", help="The consumer's *-opt, to confirm each verdict.")
@click.option("--ignore", metavar="ID", multiple=True, help="Findings that are not to count.")
@project_options
def check(
    paths: tuple[str, ...],
    to: tuple[str, ...],
    format: str,
    allow_upgradable: bool,
    allow_downgrade: bool,
    verify: str | None,
    ignore: tuple[str, ...],
    **flags: Any,
) -> None:
    """Tell which files the consumer would reject or misread. PATH is a file, a folder, a glob or `-`; by default `.`.

    Each file is compatible, unchecked, upgradable, blocked or unreadable. The last three give exit status 1.
    """
    if "-" in paths and len(paths) > 1:
        raise click.UsageError("standard input does not go with other paths")
    project = Project(flags)
    requests = project.requests(to, verify=verify, downgrade=allow_downgrade or project.settings.allow_downgrade)
    is_ignored = ignorer([Ignore(id) for id in ignore] or project.settings.ignore, project.settings.root)
    with interruptible():
        if requests[0].verifier:
            requests[0].verifier.revision()  # a tool that does not work is one error, and not one for each file
        results = _results(paths or (".",), requests, project)
    subjects = [subject_of(each, is_ignored, allow_upgradable) for each in results]
    targets = [str(request.target) for request in requests]
    emit_contents([report_of(format, subjects, targets).encode()])
    if format != "text":
        show(summary_of(subjects, targets), err=True)
    empty = [] if "-" in paths else empty_folders(paths or (".",), project.selection())
    for path in empty:
        show(f"{'error' if project.strict else 'warning'}: {path}: it holds no file to check", err=True)
    sys.exit(exit_status(subjects) or int(project.strict and bool(empty)))


def _results(paths: Sequence[str], requests: Sequence[Request], project: Project) -> list[Findings]:
    if paths == ("-",):
        source = open_input("-")
        return [check_input(source, request) for request in requests]
    files = find_files(paths, project.selection())
    count = len(files) * len(requests)
    with workers(project.jobs, count) as executor:
        return list(with_progress(check_files(files, requests, executor), count, "Checking"))
