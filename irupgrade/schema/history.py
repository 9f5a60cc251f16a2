"""A dialect through the releases. Each shape is built from its record when it is first asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Generic, TypeVar

from .model import AttributeShape, Constraint, DefinitionShape, EnumShape, Group, OpShape, PropertyShape

FORMAT_VERSION = 1
SECTIONS = ("enums", "attributes", "types", "ops")

Record = dict[str, Any]
ShapeT = TypeVar("ShapeT")


def _by_name(records: Iterable[Record]) -> dict[str, list[Record]]:
    section: dict[str, list[Record]] = {}
    for record in records:
        section.setdefault(record["name"], []).append(record)
    return section


class _ByRelease(Mapping[int, ShapeT]):
    """Most runs ask for one or two of an op's shapes, so each is built only then."""

    def __init__(self, records: Iterable[Record], build: Callable[[Record], ShapeT]) -> None:
        by_release = {release: record for record in records for release in record["releases"]}
        self._records = {release: by_release[release] for release in sorted(by_release)}
        self._build = build
        self._built: dict[int, ShapeT] = {}

    def __getitem__(self, release: int) -> ShapeT:
        record = self._records[release]
        return self._built.get(id(record)) or self._built.setdefault(id(record), self._build(record))

    def __contains__(self, release: object) -> bool:
        return release in self._records

    def __iter__(self) -> Iterator[int]:
        return iter(self._records)

    def __len__(self) -> int:
        return len(self._records)


class History(Generic[ShapeT]):
    """The ops, enums, attributes or types of a dialect, through the releases."""

    def __init__(self, records: list[Record], build: Callable[[Record], ShapeT]) -> None:
        self._records = _by_name(records)
        self._build = build
        self._built: dict[str, _ByRelease[ShapeT]] = {}

    def of(self, name: str) -> Mapping[int, ShapeT]:
        """The shape of `name` in each release that has it. Releases that share a shape share the object."""
        if name not in self._built:
            self._built.setdefault(name, _ByRelease(self._records.get(name, ()), self._build))
        return self._built[name]

    def names(self) -> list[str]:
        return list(self._records)

    def at(self, release: int) -> dict[str, ShapeT]:
        return {name: self.of(name)[release] for name in self._records if release in self.of(name)}


class DialectSchema:
    def __init__(self, document: Record) -> None:
        self.name: str = document["dialect"]
        self.releases: tuple[int, ...] = tuple(document["releases"])
        self.releases_with_properties = frozenset(document["releases_with_properties"])
        self._constraints: Mapping[str, Any] = document["constraints"]
        self._expanded: dict[str, Constraint] = {}
        self.ops = History(document["ops"], self._op)
        self.enums = History(document["enums"], self._enum)
        self.attributes = History(document["attributes"], self._definition)
        self.types = History(document["types"], self._definition)

    def _constraint(self, value: Any) -> Constraint:
        if type(value) is list:
            return tuple(value if value[0] == "string" else map(self._constraint, value))
        if type(value) is not str or value[0] != "@":
            plain: Constraint = value
            return plain
        if value not in self._expanded:
            self._expanded[value] = self._constraint(self._constraints[value])
        return self._expanded[value]

    def _groups(self, records: Iterable[Record]) -> tuple[Group, ...]:
        if not records:
            return ()
        constraint = self._constraint
        groups = [
            Group(each["name"], each.get("count", "one"), constraint(each.get("constraint", True))) for each in records
        ]
        return tuple(groups)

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
            tuple(
                PropertyShape(**{**each, "form": tuple(each.get("form", ()))}) for each in record.get("properties", ())
            ),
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
