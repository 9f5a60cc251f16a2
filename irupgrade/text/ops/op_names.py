"""The names of ops in custom syntax, which may leave out their dialect."""

from __future__ import annotations

from irupgrade.revisions.features import LAST_WITH_DEFAULT_DIALECT
from irupgrade.schema.registry import built_in_dialects


def full_names(word: str, default_dialect: str, release: int) -> list[str]:
    """The ops that `word` may mean, the first that exists counting."""
    if "." in word:
        return [word]
    return [f"{dialect}.{word}" for dialect in _implied_dialects(default_dialect, release)]


def short_name(name: str, default_dialect: str, release: int) -> str:
    dialect, _, rest = name.partition(".")
    is_implied = dialect in _implied_dialects(default_dialect, release)
    return rest if is_implied and "." not in rest else name


def _implied_dialects(default_dialect: str, release: int) -> list[str]:
    """That of the enclosing op, and then the release's own."""
    dialects = [default_dialect] if default_dialect else []
    if release <= LAST_WITH_DEFAULT_DIALECT:
        dialects += [each.name for each in built_in_dialects().values() if each.is_default]
    return dialects
