"""irupgrade revisions"""

from __future__ import annotations

import click

from irupgrade.revisions import RELEASES, Revision
from irupgrade.revisions.profile import known_build, known_names

from .console import show_table


@click.command()
def revisions() -> None:
    """List the releases and the known builds that --to and --from accept by name."""
    rows = [(str(release), Revision.release(release).span, "") for release in RELEASES]
    rows += [(build.name, build.span, build.commit) for build in map(known_build, known_names()) if build]
    show_table(("name", "revision", "llvm-project commit"), rows)
