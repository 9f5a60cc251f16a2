"""irupgrade revisions"""

from __future__ import annotations

import re

import click

from irupgrade.revisions import RELEASES, Revision
from irupgrade.revisions.profile import known_build, known_names

from .console import show_table


@click.command()
def revisions() -> None:
    """List the releases and the known builds that --to and --from accept by name."""
    builds = [build for name in known_names() if (build := known_build(name))]
    rows = [(str(release), Revision.release(release).span, "") for release in RELEASES]
    rows += [(build.name, build.span, build.commit) for build in sorted(builds, key=_order)]
    show_table(("name", "revision", "llvm-project commit"), rows)


def _order(build: Revision) -> tuple[str, int, bool, list[int]]:
    numbers = [int(number) for number in re.findall(r"\d+", build.name)]
    is_dated = bool(numbers) and numbers[0] > 9999  # numbering by date came first
    return build.name.partition("-")[0], build.newest, not is_dated, numbers
