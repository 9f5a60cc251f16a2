"""Downstream dialects that have the name of one of llvm-project's, as many do before they move there."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import lru_cache

from . import packages
from .dialect import Dialect
from .registry import built_in_dialects
from .scope import Schemas, schemas_in_use


def without_dialects_outside(oldest: int, newest: int, is_held: Callable[[str], bool]) -> AbstractContextManager[None]:
    """Within it, a dialect that none of these releases has is someone else's, and so has no schema."""
    outer = schemas_in_use()
    absent = [each for each in built_in_dialects().values() if each.since > newest or (each.until or oldest) < oldest]
    names = frozenset(each.name for each in absent if not each.is_core and not is_taken(each) and is_held(each.name))
    return (_without(outer, names) if names else outer).in_use()


@lru_cache(maxsize=32)
def _without(outer: Schemas, names: frozenset[str]) -> Schemas:
    return Schemas({**dict.fromkeys(names), **outer.given}, {*outer.foreign, *names})


def is_taken(dialect: Dialect) -> bool:
    """Whether the name stands for another dialect, so that neither the built-in schema nor its steps apply."""
    if dialect.is_core:
        return False
    return dialect.name in schemas_in_use().foreign or bool(packages.offered(packages.SCHEMAS, dialect.name))
