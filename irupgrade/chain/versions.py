"""Dialects with versions of their own."""

from __future__ import annotations

from collections.abc import Mapping

from irupgrade.revisions import Revision


def with_versions(target: Revision, versions: Mapping[str, str]) -> Revision:
    return target
