"""Finding a dialect's schema: among the files that are in use, the built-in ones, and those of installed packages."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from importlib import import_module
from typing import Any, TypeVar, cast

from .history import DialectSchema, Record
from .lines import lazy_document
from .model import OpShape

__all__ = ["DialectSchema", "Record"]

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])


class Schemas:
    """The dialects that were given on top of the usual ones, and all that has been worked out from them."""

    def __init__(self, given: Mapping[str, DialectSchema]) -> None:
        self.given = given
        self.dialects: dict[str, DialectSchema | None] = dict(given)
        self.histories: dict[str, Mapping[int, OpShape]] = {}
        self.answers: dict[Hashable, Any] = {}

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """For this thread or task alone."""
        token = _IN_USE.set(self)
        try:
            yield
        finally:
            _IN_USE.reset(token)


_USUAL = Schemas({})
_IN_USE = ContextVar("schemas", default=_USUAL)
schemas_in_use = _IN_USE.get


def schema_cache(function: FunctionT) -> FunctionT:
    """`functools.cache` for a function whose answer depends on which schemas are in use."""

    @wraps(function)
    def cached(*arguments: Hashable) -> Any:
        answers, key = schemas_in_use().answers, (function, arguments)
        try:
            return answers[key]
        except KeyError:
            pass
        return answers.setdefault(key, function(*arguments))

    return cast(FunctionT, cached)


@cache
def built_in_files() -> dict[str, str]:
    folder = import_module("irupgrade.schemas").__path__[0]
    names = sorted(name for name in os.listdir(folder) if name.endswith(".json") and name.count(".") == 1)
    return {name.removesuffix(".json"): os.path.join(folder, name) for name in names}


def dialect_names() -> list[str]:
    """The dialects that have a built-in schema."""
    return list(built_in_files())


@cache
def built_in_schema(name: str) -> DialectSchema:
    return DialectSchema(lazy_document(built_in_files()[name]))


def find_schema(name: str) -> DialectSchema | None:
    dialects = schemas_in_use().dialects
    if name in dialects:
        return dialects[name]
    if name in built_in_files():
        return dialects.setdefault(name, built_in_schema(name))
    from .downstream import installed_schema  # which imports this module

    return dialects.setdefault(name, installed_schema(name))


def load_schema(name: str) -> DialectSchema:
    """One that is known to have a schema."""
    dialect = find_schema(name)
    if dialect is None:
        raise KeyError(name)
    return dialect


def schema_releases() -> tuple[int, ...]:
    return built_in_schema("builtin").releases


def op_history(name: str) -> Mapping[int, OpShape]:
    """The shape of an op in each release that has it."""
    histories = schemas_in_use().histories
    if name not in histories:
        dialect = find_schema(name.partition(".")[0])
        histories[name] = dialect.ops.of(name) if dialect else {}
    return histories[name]


def property_names(name: str, release: int) -> frozenset[str]:
    """The attributes that `release` keeps in the op's properties, and prints between `<{` and `}>`."""
    shape = op_history(name).get(release)
    if shape is None or release not in load_schema(name.partition(".")[0]).releases_with_properties:
        return frozenset()
    return shape.inherent_names(release)
