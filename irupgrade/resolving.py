"""From what a user gives for `--from` or `--to` to a revision."""

from __future__ import annotations

import os

from .consumers import DEFAULT_TIMEOUT, Executable
from .consumers.cache import revision_of_executable
from .errors import UsageError
from .revisions import LATEST, OLDEST, Revision, parse_release
from .revisions.profile import known_build, load_profile

RevisionName = str | int | os.PathLike[str]


def resolve_revision(
    name: RevisionName, timeout: float = DEFAULT_TIMEOUT, llvm_repo: str | os.PathLike[str] | None = None
) -> Revision:
    text = os.fsdecode(name) if isinstance(name, os.PathLike) else str(name)
    if text.endswith(".json"):
        return load_profile(text)
    if isinstance(name, os.PathLike) or os.sep in text or "/" in text:
        return revision_of_executable(
            Executable(os.path.join(os.curdir, text) if not os.path.dirname(text) else text, timeout)
        )
    revision = parse_release(text) or known_build(text.strip().lower())
    if revision is None:
        raise UsageError(
            f"unknown revision {text!r}: give an LLVM release from {OLDEST} to {LATEST} (as `{LATEST}`, `{LATEST}.1.8`"
            f" or `llvmorg-{LATEST}.1.8`), `latest`, a build that `irupgrade revisions` lists, a saved profile, or the"
            f" path of an *-opt executable (as `.{os.sep}my-opt`)"
        )
    return revision
