"""irupgrade steps"""

from __future__ import annotations

import click

from irupgrade.chain import plan
from irupgrade.errors import UsageError
from irupgrade.resolving import resolve_revision
from irupgrade.revisions import OLDEST

from .console import show_table


@click.command()
@click.option("--from", "from_", metavar="REV", default=str(OLDEST), show_default=True)
@click.option("--to", "to", metavar="REV", default="latest", show_default=True)
def steps(from_: str, to: str) -> None:
    """List the steps between two revisions, in the order that they run."""
    source, target = resolve_revision(from_), resolve_revision(to)
    if source.oldest > target.newest:
        raise UsageError(f"{source} is newer than the target, {target}")
    rows = [(str(step.release), step.id, step.upstream, step.reason) for step in plan(source, target)]
    show_table(("LLVM", "step", "upstream", "what changed"), rows)
