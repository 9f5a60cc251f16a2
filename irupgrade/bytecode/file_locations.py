"""`file:line:column`, many at a time. Nearly every op has one of its own, so they outnumber all other attributes."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from irupgrade import ir

from .codes import AttributeCode
from .encoding import Encoded, EncodedTables
from .fields import Tables
from .primitives import Damaged, varint, varint_at

IN_BULK = Encoded("", True, b"")
"""Stands in the table for the next of a `LocationWriter`'s entries."""

_CODE = varint(AttributeCode.FILE_LOC)
_LARGEST_BATCH_SIZE = 1 << 16  # so that weights are never read


def read_file_locations(tables: Tables, locations: list[ir.Location | None]) -> None:
    """Decode ahead what is cheap to. One that is left, or is damaged, gets its turn if an op refers to it."""
    offsets = tables.container.entries.offsets
    pending = tables.container.entries.builtin_runs()
    while pending:
        batch = pending.pop()
        if offsets[batch.stop] - offsets[batch.start] <= _LARGEST_BATCH_SIZE:
            with suppress(Damaged, IndexError):
                _read_batch(tables, batch, locations)
        elif len(batch) > 1:
            pending += [batch[: len(batch) // 2], batch[len(batch) // 2 :]]


def _read_batch(tables: Tables, batch: range, locations: list[ir.Location | None]) -> None:
    offsets, code, file_location = tables.container.entries.offsets, _CODE[0], ir.FileLoc
    base = offsets[batch.start]
    data = tables.container.data[base : offsets[batch.stop]]
    head, file, line_at, end = b"?", "", 0, 0
    for index in batch:
        entry = data[end : (end := offsets[index + 1] - base)]
        if not entry.startswith(head):
            if entry[0] != code:
                continue
            name, line_at = varint_at(entry, 1)
            attribute = tables.attribute(name)
            if not isinstance(attribute, ir.StringAttr):
                return
            head, file = entry[:line_at], attribute.value
        # The usual entry ends in a column of one byte, so the line is all that lies before that.
        line, column, size = int.from_bytes(entry[line_at:-1], "little"), entry[-1], len(entry) - line_at - 1
        if column & 1 and 0 < size < 8 and line & -line == 1 << size - 1:
            locations[index] = file_location(file, line >> size, column >> 1)


class LocationWriter:
    def __init__(self, tables: EncodedTables, module: ir.Module) -> None:
        self._tables, self._module = tables, module
        self.entries: list[bytes] = []
        self._heads: dict[str, bytes] = {}

    def of(self, op: ir.Op) -> ir.Location:
        """An op in text that gives no location is where it is written, as MLIR's parser has it."""
        source = self._module.source
        return op.location or (source.location(op.span[0]) if source and op.span else ir.UNKNOWN_LOC)

    def refs(self, ops: Sequence[ir.Op]) -> list[bytes]:
        """Neighbours with one location share its entry, and others may repeat it."""
        tables, heads, entries, refs = self._tables, self._heads, self.entries, []
        table, is_in_table = tables.attributes.items, self._module.pinned is not None
        last, ref = None, b""
        for op in ops:
            location = op.location or self.of(op)
            if location is not last:
                last = location
                if is_in_table or not isinstance(location, ir.FileLoc):
                    ref = tables.ref(location)
                else:
                    head = heads.get(location.file) or self._head(location.file)
                    entries.append(head + varint(location.line) + varint(location.column))
                    ref = varint(len(table))
                    table.append(IN_BULK)
            refs.append(ref)
        return refs

    def _head(self, file: str) -> bytes:
        return self._heads.setdefault(file, _CODE + self._tables.name(file))
