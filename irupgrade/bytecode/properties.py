"""Reading the blobs of properties, which means finding the layout that all blobs of an op fit."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from irupgrade import ir
from irupgrade.dialects import op_history
from irupgrade.dialects.constraints import satisfies
from irupgrade.dialects.native import native_attribute
from irupgrade.revisions import Revision

from .fields import Fields, Tables
from .layouts import AttributeSlot, Choices, NativeSlot, SegmentsSlot, Slot, choices_among, layout_of
from .primitives import Cursor, Damaged, Format

_FIRST_WITH_PROPERTIES = 17
_MOST_PARTIAL_READINGS = 4096


class Blob(NamedTuple):
    data: bytes
    operands: int
    results: int


Reading = list[dict[str, ir.Attribute]]
"""The attributes of each blob under one layout."""


class _Partial(NamedTuple):
    """A reading up to some place: how far into each blob it has come, and what it has found."""

    positions: tuple[int, ...]
    found: tuple[tuple[str, tuple[ir.Attribute | None, ...]], ...]


def readings_of(
    name: str, blobs: Sequence[Blob], tables: Tables, producer: Revision, likely: int | None
) -> list[Reading]:
    """Every way to read all blobs of the op `name`. If the layout of the release `likely` fits, that one alone."""
    format = tables.container.format
    history = {release: shape for release, shape in op_history(name).items() if release >= _FIRST_WITH_PROPERTIES}
    layouts = {release: layout_of(shape, release, format) for release, shape in history.items()}
    near = [layouts[release] for release in layouts if producer.oldest <= release <= producer.newest]
    if format < Format.NATIVE_SEGMENT_SIZES and producer.oldest != producer.newest:
        # Format 5 moved the segment sizes more than once between the releases.
        near += [
            layout_of(history[each], other, format) for each in history if each <= producer.newest for other in (17, 18)
        ]
    if likely in layouts and (readings := _fit(name, choices_among([layouts[likely]]), blobs, tables)):
        return readings
    return _fit(name, choices_among(near), blobs, tables)


def _fit(name: str, choices: Choices, blobs: Sequence[Blob], tables: Tables) -> list[Reading]:
    partials = [_Partial((0,) * len(blobs), ())]
    for slots in choices:
        extended = (_extend(partial, slot, name, blobs, tables) for partial in partials for slot in slots)
        # Layouts that differ only in attributes that are absent give one reading, which keeps the search small.
        partials = list({_identity(each): each for each in extended if each}.values())
        if len(partials) > _MOST_PARTIAL_READINGS:
            return []
    ends = tuple(len(blob.data) for blob in blobs)
    return [
        [{key: value for key, values in each.found if (value := values[at])} for at in range(len(blobs))]
        for each in partials
        if each.positions == ends
    ]


def _identity(partial: _Partial) -> object:
    def key(value: ir.Attribute | None) -> object:
        return value if isinstance(value, (ir.DenseArrayAttr, ir.IntegerAttr)) else id(value)

    return partial.positions, tuple((name, *map(key, values)) for name, values in partial.found)


def _extend(partial: _Partial, slot: Slot | None, op: str, blobs: Sequence[Blob], tables: Tables) -> _Partial | None:
    if slot is None:
        return partial
    positions, values = [], []
    for blob, position in zip(blobs, partial.positions, strict=True):
        fields = Fields(blob.data, tables)
        fields.position = position
        try:
            values.append(_read_slot(slot, fields, op, blob))
        except (Damaged, IndexError):
            return None
        positions.append(fields.position)
    if not any(values):
        return _Partial(tuple(positions), partial.found)
    if any(name == slot.name for name, _ in partial.found):
        return None
    return _Partial(tuple(positions), (*partial.found, (slot.name, tuple(values))))


def _read_slot(slot: Slot, fields: Fields, op: str, blob: Blob) -> ir.Attribute | None:
    match slot:
        case AttributeSlot(_, optional, constraint):
            value = fields.optional_attribute() if optional else fields.attribute()
            fits = value is None or satisfies(value, constraint) is not False
        case NativeSlot(_, shape, release):
            number = fields.varint() if shape.enum else fields.byte()
            value = native_attribute(number, shape, op.partition(".")[0], release)
            fits = value is not None
        case SegmentsSlot(_, side, groups, as_attribute):
            sizes = ir.integers_of(fields.attribute()) or [] if as_attribute else _sparse_array(fields, groups)
            value = ir.i32_array(sizes)
            fits = len(sizes) == groups and sum(sizes) == (blob.operands if side == "operand" else blob.results)
    if not fits:
        raise Damaged(f"`{slot.name}` is not of its kind")
    return value


def _sparse_array(cursor: Cursor, length: int) -> list[int]:
    """All the numbers, or those that are not zero with each one's index in its low bits."""
    count, is_sparse = cursor.flagged()
    if not is_sparse:
        return [cursor.varint() for _ in range(count)]
    numbers, index_bits = [0] * length, cursor.varint() if count else 0
    if index_bits > 8:
        raise Damaged("a sparse array's indices are too wide")
    for _ in range(count):
        number, index = divmod(cursor.varint(), 1 << index_bits)
        numbers[index] = number
    return numbers
