"""The findings that a project has chosen to live with."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase

from irupgrade.chain import all_expansions, all_steps
from irupgrade.chain.additions import ADDITIONS
from irupgrade.chain.versions import versioned_dialects, versions_of
from irupgrade.errors import Finding, UsageError
from irupgrade.ir.findings import GENERAL_IDS

from .settings import Ignore, nearest
from .trees import matcher


def ignorer(ignores: Sequence[Ignore], root: str) -> Callable[[Finding], bool]:
    """An id that no finding can have is a mistake, which would otherwise go unnoticed."""
    known = _known_ids() if ignores else []
    rules = []
    for pattern, paths in ignores:
        ids = {id for id in known if fnmatchcase(id, pattern)}
        if not ids:
            raise UsageError(f"no finding has the id `{pattern}` that is to be ignored. {nearest(pattern, known)}")
        rules.append((ids, matcher(paths, root) if paths else None))
    return lambda finding: any(finding.id in ids and (not within or within(finding.file)) for ids, within in rules)


def _known_ids() -> list[str]:
    versions = [version for dialect in versioned_dialects() for version in versions_of(dialect)]
    steps = [*all_steps(), *all_expansions(), *(step for each in versions for step in (*each.up, *(each.down or ())))]
    return [*GENERAL_IDS, ADDITIONS, *(step.id for step in steps)]
