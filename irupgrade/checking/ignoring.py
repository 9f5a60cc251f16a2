"""The findings that a project has chosen to live with."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase

from irupgrade.errors import Finding, UsageError
from irupgrade.settings import Ignore, nearest
from irupgrade.trees import matcher

from .findings import GENERAL_IDS
from .forms import steps_by_id


def ignorer(ignores: Iterable[Ignore], root: str) -> Callable[[Finding], bool]:
    """An id that no finding can have is a mistake, which would otherwise go unnoticed."""
    known = [*GENERAL_IDS, *steps_by_id()]
    rules = []
    for pattern, paths in ignores:
        ids = {id for id in known if fnmatchcase(id, pattern)}
        if not ids:
            raise UsageError(f"no finding has the id `{pattern}` that is to be ignored. {nearest(pattern, known)}")
        rules.append((ids, matcher(paths, root) if paths else None))
    return lambda finding: any(finding.id in ids and (not within or within(finding.file)) for ids, within in rules)
