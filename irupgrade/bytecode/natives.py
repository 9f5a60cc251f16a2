"""The native properties of downstream ops in a blob: numbers, strings, and optionals and arrays of them."""

from __future__ import annotations

from collections.abc import Sequence

from irupgrade import ir
from irupgrade.errors import BlockedError
from irupgrade.ir.findings import (
    at_op,
)
from irupgrade.schema.model import CONTAINERS, INTEGERS
from irupgrade.schema.native import Native

from .encoding import EncodedTables
from .fields import EntryReader
from .layouts import NativeSlot
from .primitives import Damaged, varint


def read_native(slot: NativeSlot, fields: EntryReader) -> ir.Attribute:
    native = Native(slot.shape, slot.dialect, slot.release)

    def read(form: Sequence[str]) -> ir.Attribute:
        kind = form[0]
        if kind in CONTAINERS:
            count = range(fields.byte()) if kind == "optional" else fields.count()
            return native.container(form, [read(form[1:]) for _ in count])
        if kind == "string":
            return ir.StringAttr(fields.string())
        if kind == "attribute":
            return fields.attribute()
        value = native.scalar(kind, fields.varint() if kind in INTEGERS else fields.byte())
        if value is None:
            raise Damaged(f"`{slot.name}` is not of its kind")
        return value

    return read(slot.shape.form)


def native_bytes(slot: NativeSlot, op: ir.Op, module: ir.Module, tables: EncodedTables) -> bytes:
    """The op conforms to the schema."""
    native = Native(slot.shape, slot.dialect, slot.release)

    def encode(value: ir.Attribute, form: Sequence[str]) -> bytes:
        kind = form[0]
        if kind in CONTAINERS:
            items = [encode(each, form[1:]) for each in native.items(value, form) or ()]
            return b"".join([bytes([len(items)]) if kind == "optional" else varint(len(items)), *items])
        if kind == "attribute":
            return tables.ref(value)
        if isinstance(value, ir.StringAttr):
            return tables.string(value.value)
        number = native.scalar_number(value, kind) or 0
        return varint(number % (1 << 64)) if kind in INTEGERS else bytes([number])

    value = op.attributes.get(slot.name) or native.default()
    if value is None or "?" in slot.shape.form:
        message = "it has a native property whose encoding or default only its dialect's C++ knows"
        raise BlockedError([at_op(module, op, message, "Write text.")])
    return encode(value, slot.shape.form)
