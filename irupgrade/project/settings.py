"""A project's settings: `irupgrade.toml`, or `[tool.irupgrade]` in `pyproject.toml`."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from irupgrade.errors import UsageError

_FORMAT_VERSION = 1
_OWN_FILE, _PYPROJECT = "irupgrade.toml", "pyproject.toml"
_MAY_HOLD_OUR_TABLE = r"""(?s)tool["']?\s*(\.\s*["']?|[]=].*)irupgrade"""
_KEYS = (
    "format",
    "target",
    "source",
    "include",
    "exclude",
    "ignore",
    "tosa",
    "dialect-versions",
    "schemas",
    "llvm-repo",
    "pin-files",
    "strict",
    "lit",
    "allow-downgrade",
)


class Ignore(NamedTuple):
    """Findings whose id matches `id`, in files that match `paths`, or with no paths in any."""

    id: str
    paths: tuple[str, ...] = ()


class Settings(NamedTuple):
    """Paths are usable as they are. Patterns of paths are relative to `root`."""

    root: str = os.curdir
    target: tuple[str, ...] = ()
    source: str | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    ignore: tuple[Ignore, ...] = ()
    dialect_versions: tuple[tuple[str, str], ...] = ()
    schemas: tuple[str, ...] = ()
    llvm_repo: str | None = None
    pin_files: tuple[str, ...] = ()
    strict: bool = False
    allow_downgrade: bool = False
    lit: bool = False


def chosen_settings(config: str | None, no_config: bool) -> Settings:
    if no_config and config is not None:
        raise UsageError("--config does not go with --no-config")
    return Settings() if no_config else find_settings() if config is None else load_settings(config)


def find_settings() -> Settings:
    """The nearest, from the working directory up to the top of its repository."""
    folder = os.getcwd()
    while True:
        for path in (os.path.join(folder, name) for name in (_OWN_FILE, _PYPROJECT)):
            if os.path.isfile(path) and (table := _table(path)) is not None:
                return _Reader(path).settings(table)
        if os.path.lexists(os.path.join(folder, ".git")) or folder == os.path.dirname(folder):
            return Settings()
        folder = os.path.dirname(folder)


def load_settings(path: str) -> Settings:
    table = _table(path)
    if table is None:
        raise UsageError(f"{path}: it has no [tool.irupgrade]")
    return _Reader(path).settings(table)


def nearest(word: str, known: Collection[str]) -> str:
    """A suggestion to end a message with."""
    from difflib import get_close_matches

    return f"Did you mean `{get_close_matches(word, known, 1, 0)[0]}`?"


def _table(path: str) -> object:
    """None for a `pyproject.toml` with nothing for us, which is then not even parsed."""
    is_shared = os.path.basename(path) == _PYPROJECT
    try:
        with open(path, "rb") as file:
            data = file.read()
        text = data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig")
        if is_shared and not re.search(_MAY_HOLD_OUR_TABLE, text):
            return None
        if sys.version_info >= (3, 11):
            import tomllib
        else:
            import tomli as tomllib
        document = tomllib.loads(text)
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        if is_shared and b"irupgrade" not in data:
            return None
        raise UsageError(f"{path}: not valid TOML: {error}") from None
    tool = document.get("tool")
    table = tool.get("irupgrade") if isinstance(tool, dict) else None
    return table if is_shared or (table is not None and len(document) == 1) else document


class _Reader:
    def __init__(self, path: str) -> None:
        self._path, self._root = path, os.path.dirname(os.path.abspath(path))

    def settings(self, table: object) -> Settings:
        if isinstance(table, dict) and table.get("format", _FORMAT_VERSION) != _FORMAT_VERSION:
            raise self._error(f"settings format {table['format']!r} is not known to this irupgrade")
        table = self._known(table, _KEYS, "the settings")
        source, repo, ignore = self._one(table, "source"), self._one(table, "llvm-repo"), table.get("ignore", [])
        return Settings(
            self._root,
            tuple(map(self._revision, self._several(table, "target"))),
            source and self._revision(source),
            self._several(table, "include"),
            self._several(table, "exclude"),
            tuple(map(self._ignore, ignore if isinstance(ignore, list) else [ignore])),
            self._versions(table),
            tuple(map(self._beside, self._several(table, "schemas"))),
            repo and self._beside(repo),
            self._several(table, "pin-files"),
            self._flag(table, "strict"),
            self._flag(table, "allow-downgrade"),
            self._flag(table, "lit"),
        )

    def _flag(self, table: Mapping[str, Any], key: str) -> bool:
        value = table.get(key, False)
        if not isinstance(value, bool):
            raise self._error(f"`{key}` must be true or false, without quotes, and is {value!r}")
        return value

    def _versions(self, table: Mapping[str, Any]) -> tuple[tuple[str, str], ...]:
        versions, tosa = table.get("dialect-versions", {}), self._one(table, "tosa")
        if not isinstance(versions, dict):
            raise self._error("`dialect-versions` must be a table")
        if tosa and versions.setdefault("tosa", tosa) != tosa:
            raise self._error("`tosa` and `dialect-versions.tosa` disagree")
        return tuple((name, self._text(version, f"dialect-versions.{name}")) for name, version in versions.items())

    def _ignore(self, entry: object) -> Ignore:
        table = self._known({"id": entry} if isinstance(entry, str) else entry, ("id", "paths"), "an `ignore` entry")
        if not table or table.get("paths") == []:
            raise self._error("an `ignore` entry needs an `id`, or some `paths`")
        return Ignore(self._one(table, "id") or "*", self._several(table, "paths"))

    def _known(self, table: object, keys: Collection[str], what: str) -> Mapping[str, Any]:
        if not isinstance(table, dict):
            raise self._error(f"{what} must be a table")
        for key in table:
            if key not in keys:
                meant = {"to": "target", "from": "source"}.get(key) or key  # as the flags are called
                raise self._error(f"unknown key `{key}` in {what}. {nearest(meant, keys)}")
        return table

    def _one(self, table: Mapping[str, Any], key: str) -> str | None:
        return self._text(table[key], key) if key in table else None

    def _several(self, table: Mapping[str, Any], key: str) -> tuple[str, ...]:
        value = table.get(key, [])
        return tuple(self._text(each, key) for each in (value if isinstance(value, list) else [value]))

    def _text(self, value: object, key: str) -> str:
        if type(value) is int and key in ("target", "source"):
            return str(value)
        if not isinstance(value, str) or not value.strip() or "\0" in value:
            raise self._error(f"`{key}` must be text in quotes, and is {value!r}")
        return value

    def _revision(self, name: str) -> str:
        is_path = "/" in name or os.sep in name or name.endswith(".json") or name in (os.curdir, os.pardir)
        return self._beside(name) if is_path else name

    def _beside(self, path: str) -> str:
        return os.path.join(self._root, os.path.expanduser(path))

    def _error(self, message: str) -> UsageError:
        return UsageError(f"{self._path}: {message}")
