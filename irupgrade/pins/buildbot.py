"""Results as Buildbot's REST API gives them: pages of `builds`, and of `builders` for their names."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from irupgrade.errors import InputError

from .builds import HASH, Build, commit_of, verdict_of

_SPACE = re.compile(r"[\s\ufeff]*")
_CODEBASES = ("", "llvm-project", "llvm")


class Pages:
    """The pages of all files, because one file may name the builders of another."""

    def __init__(self) -> None:
        self._builds: list[tuple[str, Build]] = []  # each with its builder's id
        self._names: dict[str, str] = {}

    def add(self, text: str, path: str) -> None:
        """A page, a list of pages or of builds, or several of those one after another."""
        count = 0
        try:
            for document in _documents(text):
                for page in document if isinstance(document, list) else [document]:
                    for build in self._builds_of(page):
                        count += 1
                        self._add_build(build, f"{path}: build {count} in the file")
        except json.JSONDecodeError as error:
            raise InputError(f"{path}:{error.lineno}:{error.colno}: not valid JSON: {error.msg}") from None
        except (ValueError, RecursionError) as error:
            raise InputError(f"{path}: not Buildbot's results: {error}") from None

    def builds(self) -> list[Build]:
        return [build._replace(builder=build.builder or self._names.get(id, id)) for id, build in self._builds]

    def _builds_of(self, page: Any) -> list[Any]:
        if isinstance(page, dict) and "results" in page and "builds" not in page:
            return [page]
        if not isinstance(page, dict) or not page.keys() & {"builds", "builders"}:
            answer = page.get("error") if isinstance(page, dict) else None
            raise ValueError(f"the server answered {answer!r}" if answer else "expected an object with `builds`")
        builds, builders = page.get("builds", []), page.get("builders", [])
        if not isinstance(builds, list) or not isinstance(builders, list):
            raise ValueError("`builds` and `builders` must be lists")
        for builder in builders:
            if not isinstance(builder, dict) or not builder.keys() >= {"builderid", "name"}:
                raise ValueError("a builder must have `builderid` and `name`")
            self._names[str(builder["builderid"])] = str(builder["name"])
        return builds

    def _add_build(self, build: Any, place: str) -> None:
        try:
            if not isinstance(build, dict) or "results" not in build:
                raise ValueError("it has no `results`")
            id = "" if build.get("builderid") is None else str(build["builderid"])
            name = str(_property(build, "buildername") or "")
            if not id and not name:
                raise ValueError("it has neither `builderid` nor the property `buildername`")
            result = build["results"]
            is_green = None if result is None or build.get("complete") is False else verdict_of(str(result))
            got, asked_for = ("", "") if is_green is None else _commits(build)
        except ValueError as error:
            raise InputError(f"{place}: {error}") from None
        if id and name:
            self._names.setdefault(id, name)
        number = build.get("number")
        number = number if type(number) is int else None
        self._builds.append((id, Build("" if id else name, got or asked_for, is_green, number, asked_for)))


def _documents(text: str) -> Iterator[Any]:
    decoder, at = json.JSONDecoder(), 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        document, at = decoder.raw_decode(text, space.end())
        yield document


def _property(build: dict[str, Any], name: str) -> Any:
    """A property is its value and its source."""
    properties = build.get("properties") or {}
    if not isinstance(properties, dict):
        raise ValueError("`properties` must be an object")
    value = properties.get(name, build.get(name))
    return value[0] if isinstance(value, list) and value else value


def _commits(build: dict[str, Any]) -> tuple[str, str]:
    """What was last checked out, and what was asked for. That may be a branch, if there is the other to go by."""
    got, asked_for = commit_of(_revision(build, "got_revision")), _revision(build, "revision")
    return got, "" if got and not HASH.fullmatch(asked_for.lower()) else commit_of(asked_for)


def _revision(build: dict[str, Any], name: str) -> str:
    revision = _property(build, name) or ""
    if isinstance(revision, dict):  # by codebase
        names = list(revision) if len(revision) == 1 else [name for name in _CODEBASES if name in revision]
        if not names:
            raise ValueError(f"none of its codebases is llvm-project: {', '.join(revision)}")
        revision = revision[names[0]] or ""
    return str(revision).strip()
