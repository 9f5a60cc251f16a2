"""Schemas of dialects that are not upstream's."""

from __future__ import annotations

from collections.abc import Iterable


def use_schemas(paths: Iterable[str]) -> None:
    pass
