"""The schema files: one a dialect, holding each shape once with the releases that share it. Loaded on first use."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import Any, Generic, TypeVar

from irupgrade.errors import InputError

from .model import AttributeShape, Constraint, DefinitionShape, EnumShape, Group, OpShape, PropertyShape

FORMAT_VERSION = 1

Record = dict[str, Any]
ShapeT = TypeVar("ShapeT")


class History(Generic[ShapeT]):
    """The ops, enums, attributes or types of a dialect, through the releases."""

    def __init__(self, records: Iterable[Record], build: Callable[[Record], ShapeT]) -> None:
        self._records: dict[str, list[Record]] = {}
        for record in records:
            self._records.setdefault(record["name"], []).append(record)
        self._build = build
        self._built: dict[str, dict[int, ShapeT]] = {}

    def of(self, name: str) -> Mapping[int, ShapeT]:
        """The shape of `name` in each release that has it. Releases that share a shape share the object."""
        if name not in self._built:
            shapes = [(record["releases"], self._build(record)) for record in self._records.get(name, ())]
            by_release = {release: shape for releases, shape in shapes for release in releases}
            self._built[name] = {release: by_release[release] for release in sorted(by_release)}
        return self._built[name]

    def names(self) -> list[str]:
        return list(self._records)

    def at(self, release: int) -> dict[str, ShapeT]:
        return {name: self.of(name)[release] for name in self._records if release in self.of(name)}


class Dialect:
    def __init__(self, document: Record) -> None:
        if document.get("format") != FORMAT_VERSION:
            raise InputError(f"schema format {document.get('format')} is not known to this irupgrade")
        self.name: str = document["dialect"]
        self.releases: tuple[int, ...] = tuple(document["releases"])
        self.releases_with_properties = frozenset(document["releases_with_properties"])
        self._constraints: Record = document["constraints"]
        self.ops = History(document["ops"], self._op)
        self.enums = History(document["enums"], self._enum)
        self.attributes = History(document["attributes"], self._definition)
        self.types = History(document["types"], self._definition)

    def _constraint(self, value: Any) -> Constraint:
        if isinstance(value, str) and value.startswith("@"):
            value = self._constraints[value]
        constraint: Constraint = tuple(map(self._constraint, value)) if isinstance(value, list) else value
        return constraint

    def _groups(self, records: Iterable[Record]) -> tuple[Group, ...]:
        return tuple(
            Group(each["name"], each.get("count", "one"), self._constraint(each.get("constraint", True)))
            for each in records
        )

    def _op(self, record: Record) -> OpShape:
        return OpShape(
            record["name"],
            self._groups(record.get("operands", ())),
            self._groups(record.get("results", ())),
            self._groups(record.get("regions", ())),
            self._groups(record.get("successors", ())),
            tuple(
                AttributeShape(**{**each, "constraint": self._constraint(each.get("constraint", True))})
                for each in record.get("attributes", ())
            ),
            tuple(PropertyShape(**each) for each in record.get("properties", ())),
            frozenset(record.get("traits", ())),
            record.get("syntax"),
            parsed_in_cpp=record.get("parsed_in_cpp", False),
            type_rules=tuple(map(tuple, record.get("type_rules", ()))),
            terminator=record.get("terminator"),
            default_dialect=record.get("default_dialect"),
        )

    def _enum(self, record: Record) -> EnumShape:
        return EnumShape(record["name"], record["cases"], record.get("bits", False))

    def _definition(self, record: Record) -> DefinitionShape:
        parameters = self._groups(record.get("parameters", ()))
        return DefinitionShape(record["name"], parameters, record.get("enum"), record.get("syntax"))


@cache
def _schema_files() -> dict[str, str]:
    folder = import_module("irupgrade.schemas").__path__[0]
    names = sorted(name for name in os.listdir(folder) if name.endswith(".json") and name.count(".") == 1)
    return {name.removesuffix(".json"): os.path.join(folder, name) for name in names}


def dialect_names() -> list[str]:
    """The dialects that have a schema."""
    return list(_schema_files())


def find_dialect(name: str) -> Dialect | None:
    return load_dialect(name) if name in _schema_files() else None


@cache
def load_dialect(name: str) -> Dialect:
    with open(_schema_files()[name], encoding="utf-8") as file:
        return Dialect(json.load(file))


def schema_releases() -> tuple[int, ...]:
    return load_dialect("builtin").releases


def op_history(name: str) -> Mapping[int, OpShape]:
    """The shape of an op in each release that has it."""
    dialect = find_dialect(name.partition(".")[0])
    return dialect.ops.of(name) if dialect else {}


def property_names(name: str, release: int) -> frozenset[str]:
    """The attributes that `release` keeps in the op's properties, and prints between `<{` and `}>`."""
    shape = op_history(name).get(release)
    if shape is None or release not in load_dialect(name.partition(".")[0]).releases_with_properties:
        return frozenset()
    return shape.inherent_names(release)
