"""A corpus's manifest, as far as upgrading needs it."""

from __future__ import annotations

from .reading import Input
from .revisions import Revision


def revision_in_manifest(source: Input) -> Revision | None:
    return None
