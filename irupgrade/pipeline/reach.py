"""How far down a file can go."""

from __future__ import annotations

from typing import NamedTuple

from irupgrade.errors import Finding
from irupgrade.revisions import LATEST, OLDEST, Revision

from .document import SourceModule
from .input import Input
from .origin import Origin
from .run import run_module


class Reach(NamedTuple):
    release: int | None  # the oldest that it can be taken to; None if there is none
    obstacle: Finding | None  # what keeps it from the release before


def reach_of(source: Input, modules: list[SourceModule]) -> Reach:
    """The modules are taken down a release at a time, and are of no use afterwards."""
    # Forms tell the oldest release that fits a text, and a producer the newest that a build has changes of.
    known = [each.origin.revision for each in modules]
    start = min(max(each.oldest if each.inferred else each.newest for each in known), LATEST)
    reached = None
    for release in range(start, OLDEST - 1, -1):
        target = Revision.release(release)
        for each in modules:
            if blockers := run_module(source, each, target, downgrade=True).outcome.blockers:
                return Reach(reached, blockers[0])
            each.origin, each.ambiguous = Origin(target, ""), {}
            each.module.read_as.clear()
        reached = release
    return Reach(reached, None)
