"""irupgrade probe"""

from __future__ import annotations

import click

from irupgrade.consumers import Executable
from irupgrade.consumers.cache import revision_of_executable
from irupgrade.consumers.probe import steps_in_question
from irupgrade.pipeline.atomic_write import write_file
from irupgrade.revisions.profile import profile_text

from .console import show, show_table
from .options import timeout_option


@click.command()
@click.argument("tool")
@click.option("-o", "--output", metavar="PROFILE.json", help="Save a profile, which --to and --from accept.")
@timeout_option
def probe(tool: str, output: str | None, timeout: float) -> None:
    """Ask an *-opt executable which upstream changes it has taken."""
    if output is not None and not output.endswith(".json"):
        raise click.UsageError("the name of a profile ends in .json")
    build = revision_of_executable(Executable(tool, timeout), refresh=True)
    if output is not None:
        write_file(output, [profile_text(build).encode()])
    show(str(build))
    states = {True: "taken", False: "missing", None: "unknown"}
    rows = [
        (
            str(step.release),
            step.id,
            "assumed" if step.id in build.assumed else states[build.has(step.id, step.release)],
        )
        for step in steps_in_question(build)
    ]
    if rows:
        show_table(("LLVM", "step", "in this build"), rows)
