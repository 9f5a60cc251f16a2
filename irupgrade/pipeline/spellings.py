"""Which release's custom syntax a build between releases has for an op, as far as the steps tell."""

from __future__ import annotations

from functools import cache, lru_cache

from irupgrade.chain.registry import steps_near
from irupgrade.revisions import LATEST, Revision
from irupgrade.schema import op_history
from irupgrade.text.files.op_text import SyntaxReleases


@lru_cache(maxsize=16)
def syntax_releases(target: Revision, *, keeps_undecided: bool = False) -> SyntaxReleases | None:
    """None for a release. Where a change of syntax is not placed, no syntax is safe, unless it `keeps_undecided`."""
    if target.is_release:
        return None
    older, newer = target.schema_releases[0], target.schema_releases[-1]

    @cache
    def releases_of(name: str) -> tuple[int, ...]:
        steps = [
            step for step in steps_near({name.partition(".")[0]}) if step.release > older or step.id in target.missing
        ]
        own = [step for step in steps if name in step.op_names and step.release <= target.newest]
        respelled = {target.has(step.id, step.release) for step in own if step.only_respells}
        if None in respelled or len(respelled) > 1:
            return tuple(dict.fromkeys((older, newer))) if keeps_undecided else ()
        if target.newest > LATEST:
            return () if True in respelled else (LATEST,)
        if older not in op_history(name) or newer not in op_history(name):
            return (older, newer)
        # A step that changes an op may change its syntax along with it.
        states = respelled or {target.has(step.id, step.release) for step in own if step.rewrites}
        if states == {True}:
            return (newer,)
        return (older,) if states == {False} else (older, newer)

    return releases_of
