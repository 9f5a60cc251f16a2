"""From records to bytes. The data of tensors follows the tables, so that it never passes through the builder."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import Any

from irupgrade.errors import Error
from irupgrade.ir.data import Data

from .layout import MAGIC, SCALARS, Field, Layout, Record, Unsupported

_ALIGNMENT = 8
_LARGEST_FILE = (1 << 31) - 1
_BUILDER_NAMES = {"bool": "Bool", "u8": "Uint8", "i16": "Int16", "i32": "Int32", "u32": "Uint32", "u64": "Uint64"}


def encode(graph: Record, layout: Layout) -> list[Data]:
    try:
        import flatbuffers
    except ImportError:
        raise Error("writing a `.tosa` file needs an extra: pip install 'irupgrade[flatbuffers]'") from None
    builder = flatbuffers.Builder()
    encoder = _Encoder(builder, layout)
    builder.Prep(_ALIGNMENT, 0)  # so that the tables end where data may be aligned from
    builder.Finish(encoder.table(layout.tables["Graph"], graph), MAGIC)
    tables = bytes(builder.Output())
    encoder.require_room(len(tables))
    return [tables, *encoder.tail]


class _Encoder:
    """The builder works backwards, and counts offsets from its end. What lies beyond that has a negative one."""

    def __init__(self, builder: Any, layout: Layout) -> None:
        self._builder, self._layout = builder, layout
        self._numbers = {wire: {name: at for at, name in cases.items()} for wire, cases in layout.enums.items()}
        self._attributes = {name: at for at, name in enumerate(layout.attributes, 1)}
        self._in_tail: dict[Data, int] = {}
        self._tail_size = 0
        self.tail: list[Data] = []

    def require_room(self, size: int) -> None:
        if self._tail_size + size > _LARGEST_FILE:
            raise Unsupported("it is larger than the 2 GiB that a flatbuffer holds", "Write MLIR bytecode.")

    def table(self, fields: Sequence[Field], record: Record) -> int:
        """A field that the record lacks is left out."""
        slots: list[tuple[str, int | None, int]] = []
        for field in fields:
            value = record.get(field.name)
            if field.wire == "attribute":
                slots.append(("Uint8", value and self._attributes[value[0]], 0))
                slots.append(("UOffsetTRelative", value and self.table(self._layout.attributes[value[0]], value[1]), 0))
            elif value is None:
                slots.append(("", None, 0))
            elif field.wire in SCALARS:
                slots.append((_BUILDER_NAMES[field.wire], value, field.default))
            elif field.wire in self._numbers:
                slots.append(("Uint32", self._numbers[field.wire][value], 0))
            else:
                slots.append(("UOffsetTRelative", self._offset(field.wire, value), 0))
        self._builder.StartObject(len(slots))
        for slot, (kind, number, default) in enumerate(slots):
            if number is not None:
                getattr(self._builder, f"Prepend{kind}Slot")(slot, number, default)
        return int(self._builder.EndObject())

    def _offset(self, wire: str, value: Any) -> int:
        builder = self._builder
        if wire == "string":
            return int(builder.CreateSharedString(value, errors="surrogateescape"))
        if wire == "bytes":
            return self._append(value)
        if wire in self._layout.tables:
            return self.table(self._layout.tables[wire], value)
        item = wire.strip("[]")
        kind, size = ("UOffsetTRelative", 4)
        if item in SCALARS:
            kind, size = _BUILDER_NAMES[item], struct.calcsize(f"<{SCALARS[item]}")
        numbers = value if item in SCALARS else [self._offset(item, each) for each in value]
        builder.StartVector(size, len(numbers), size)
        for number in reversed(numbers):
            getattr(builder, f"Prepend{kind}")(number)
        return int(builder.EndVector())

    def _append(self, data: Data) -> int:
        """Equal data is written once."""
        if data not in self._in_tail:
            self.require_room(len(data) + 2 * _ALIGNMENT)
            head = bytes(4) + struct.pack("<I", len(data))
            self._in_tail[data] = -(self._tail_size + 4)
            self.tail += [head, data, bytes(-len(data) % _ALIGNMENT)]
            self._tail_size += sum(map(len, self.tail[-3:]))
        return self._in_tail[data]
