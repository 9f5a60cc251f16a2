"""From bytes to records. The `flatbuffers` package checks no offset and wants the file in memory, so it is not used."""

from __future__ import annotations

import struct
from collections.abc import Iterator, Sequence
from itertools import chain, repeat

from irupgrade.ir.data import Data, Slice

from .layout import MAGIC, OPEN_ENDED, SCALARS, VERSION, Damaged, Field, Layout, Record, Unsupported

_PAGE = 1 << 14
_COPIED_UP_TO = 1 << 10  # longer data stays in the file
_MOST_SHARING = 64  # tables may share their parts, so a small file could otherwise stand for a vast one


class Buffer:
    """Every position is checked."""

    def __init__(self, data: Data) -> None:
        self.data, self._size = data, len(data)
        self._page, self._page_start = data if isinstance(data, bytes) else b"", 0
        self._budget = _MOST_SHARING * self._size

    def require(self, start: int, size: int) -> None:
        if start < 0 or start + size > self._size:
            raise Damaged(f"an offset points outside it, to byte {start + size * (start >= 0):,} of {self._size:,}")

    def read(self, start: int, size: int) -> bytes:
        self.require(start, size)
        self._budget -= size
        if self._budget < 0:
            raise Damaged("its tables refer to each other over and over")
        if not self._page_start <= start <= self._page_start + len(self._page) - size:
            self._page_start = max(0, start - _PAGE)
            self._page = self.data[self._page_start : start + size + _PAGE]
        return self._page[start - self._page_start : start - self._page_start + size]

    def numbers(self, code: str, start: int, count: int) -> tuple[int, ...]:
        return struct.unpack(f"<{count}{code}", self.read(start, count * struct.calcsize(f"<{code}")))

    def number(self, code: str, start: int) -> int:
        return self.numbers(code, start, 1)[0]

    def follow(self, start: int) -> int:
        return start + self.number("I", start)

    def part(self, start: int, size: int) -> Data:
        self.require(start, size)
        return self.read(start, size) if size <= _COPIED_UP_TO else Slice(self.data, start, start + size)

    def places(self, table: int) -> list[int | None]:
        """Where each field of a table is. None for one that is left out."""
        vtable = table - self.number("i", table)
        size = self.number("H", vtable)
        if size < 4 or size % 2:
            raise Damaged(f"there is no table at byte {table:,}")
        return [table + each if each else None for each in self.numbers("H", vtable + 4, size // 2 - 2)]


def read_version(data: Data) -> tuple[int, int, int, bool]:
    buffer = Buffer(data)
    if data[4:8] != MAGIC:
        raise Damaged(f"it does not have `{MAGIC.decode()}` after its first four bytes")
    place = next(iter(buffer.places(buffer.follow(0))), None)
    places = zip(VERSION, _endless(buffer.places(buffer.follow(place)) if place else []), strict=False)
    major, minor, patch, draft = (buffer.number(SCALARS[each.wire], at) if at else each.default for each, at in places)
    if (major, minor, patch) == (-1, -1, -1):  # up to 0.60 a file's own version was the default, and so left out
        return 0, 60, 0, False
    return major, minor, patch, bool(draft)


def decode(data: Data, layout: Layout) -> Record:
    buffer = Buffer(data)
    return _Decoder(buffer, layout).table("Graph", layout.tables["Graph"], buffer.follow(0))


def _endless(places: list[int | None]) -> Iterator[int | None]:
    return chain(places, repeat(None))


class _Decoder:
    def __init__(self, buffer: Buffer, layout: Layout) -> None:
        self._buffer, self._layout = buffer, layout
        self._attributes = dict(enumerate(layout.attributes, 1))

    def table(self, name: str, fields: Sequence[Field], start: int) -> Record:
        places = self._buffer.places(start)
        record: Record = {}
        pending = _endless(places)
        for field in fields:
            if field.wire == "attribute":
                record[field.name] = self._attribute(next(pending), next(pending))
            else:
                record[field.name] = self._value(field.wire, next(pending), field.default)
        if name not in OPEN_ENDED and any(places[len(fields) :]):
            raise Unsupported(
                f"its table `{name}` has a field that the format of TOSA {self._layout.version} is not known to have",
                "It may be damaged, older than 0.60, or from a draft.",
            )
        return record

    def _attribute(self, number_at: int | None, table_at: int | None) -> tuple[str, Record] | None:
        number = self._buffer.number("B", number_at) if number_at else 0
        if not number or not table_at:
            return None
        if number not in self._attributes:
            raise Damaged(f"TOSA {self._layout.version} has no attribute with the number {number}")
        name = self._attributes[number]
        return name, self.table(name, self._layout.attributes[name], self._buffer.follow(table_at))

    def _value(self, wire: str, place: int | None, default: int = 0) -> object:
        buffer = self._buffer
        if wire in SCALARS:
            return buffer.number(SCALARS[wire], place) if place else default
        if wire in self._layout.enums:
            number, cases = buffer.number("I", place) if place else 0, self._layout.enums[wire]
            if number and number not in cases:
                raise Damaged(f"TOSA {self._layout.version} has no {wire} with the number {number}")
            return cases.get(number)
        if wire in self._layout.tables:
            return self.table(wire, self._layout.tables[wire], buffer.follow(place)) if place else None
        vector = buffer.follow(place) if place else 0
        start, count = vector + 4, buffer.number("I", vector) if place else 0
        if wire == "string":
            return buffer.read(start, count).decode("utf-8", "surrogateescape")
        if wire == "bytes":
            return buffer.part(start, count)
        item = wire.strip("[]")
        if item in SCALARS:
            return list(buffer.numbers(SCALARS[item], start, count))
        buffer.require(start, 4 * count)
        return [self._value(item, start + 4 * index) for index in range(count)]
