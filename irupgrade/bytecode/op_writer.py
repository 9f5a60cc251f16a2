"""Encoding ops: the IR section, and the tables of op names and properties that it refers to."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from irupgrade import ir
from irupgrade.errors import BlockedError
from irupgrade.ir.findings import (
    at_op,
)
from irupgrade.revisions import LATEST, Revision
from irupgrade.schema import OpShape, op_history
from irupgrade.schema.conform import native_releases
from irupgrade.schema.native import native_number

from . import primitives
from .encoding import EncodedTables, Table
from .file_locations import LocationWriter
from .layouts import AttributeSlot, NativeSlot, SegmentsSlot, later_shape, layout_of
from .natives import native_bytes
from .primitives import Format, Section, counted, flagged, varint

_type_of = attrgetter("type")


class _EncodedOp(NamedTuple):
    """The bytes before and after the location of every op that has these attributes, operands and result."""

    attributes: dict[str, ir.Attribute]
    operand_count: int
    result_type: ir.Type | None
    head: bytes
    signature: bytes


_NOT_ENCODED = _EncodedOp({}, -1, None, b"", b"")


class _UsesOuterValue(ir.Malformed):
    pass


class _Numbers(dict[ir.Value, bytes]):
    """The values that an op can refer to."""

    def __missing__(self, value: ir.Value) -> bytes:
        raise _UsesOuterValue("an operand is defined nowhere")


class OpWriter:
    def __init__(self, module: ir.Module, target: Revision, format: int, tables: EncodedTables) -> None:
        self._module, self._target, self._format, self._tables = module, target, format, tables
        self._release = target.schema_releases[-1]
        self.names: Table[str] = Table()
        self.unregistered: set[str] = set()
        self.blobs: Table[bytes] = Table()
        self._with_natives: dict[str, bool] = {}
        self.locations = LocationWriter(tables, module)
        self._forms: dict[tuple[object, ...], _EncodedOp] = {}
        self._last_forms: dict[str, _EncodedOp] = {}
        self._numbers: dict[ir.Value, bytes] = _Numbers()
        self._varints: list[bytes] = []
        self._not_isolated: set[ir.Op] = set()

    def section(self) -> bytes:
        out = bytearray(flagged(1, False))
        self._ops([self._module.root], out, 0, {})
        return bytes(out)

    def _ops(self, ops: list[ir.Op], out: bytearray, visible: int, blocks: dict[ir.Block, int]) -> None:
        """`visible` is how many values the enclosing regions have numbered."""
        last_forms, numbers = self._last_forms, self._numbers
        for op, location in zip(ops, self.locations.refs(ops), strict=True):
            operands, results = op.operands, op.results
            attributes, operand_count, result_type, head, signature = last_forms.get(op.name, _NOT_ENCODED)
            is_plain = not (op.regions or op.successors or op.properties)
            is_alike = len(operands) == operand_count and len(results) == 1 and results[0].type is result_type
            if not (is_plain and is_alike and op.attributes == attributes):
                _, _, _, head, signature = self._form(op) if is_plain else self._encode_form(op)
            out += head
            out += location
            out += signature
            for operand in operands:
                out += numbers[operand]
            if not is_plain:
                if op.successors:
                    out += counted([varint(blocks[block]) for block in op.successors])
                if op.regions:
                    self._regions(op, out, visible)

    def _form(self, op: ir.Op) -> _EncodedOp:
        types = map(id, map(_type_of, op.results))
        key = (op.name, len(op.operands), *op.attributes, *map(id, op.attributes.values()), *types)
        form = self._forms.get(key) or self._forms.setdefault(key, self._encode_form(op))
        self._last_forms[op.name] = form
        return form

    def _encode_form(self, op: ir.Op) -> _EncodedOp:
        attributes, blob = self._split(op)
        mask, signature = 0, b""
        if attributes:
            mask |= primitives.HAS_ATTRIBUTES
            signature += self._tables.ref(ir.DictionaryAttr.of(attributes))
        if blob is not None:
            mask |= primitives.HAS_PROPERTIES
            signature += varint(self.blobs.index(blob))
        if op.results:
            mask |= primitives.HAS_RESULTS
            signature += self._tables.refs([result.type for result in op.results])
        if op.operands:
            mask |= primitives.HAS_OPERANDS
            signature += varint(len(op.operands))
        mask |= primitives.HAS_SUCCESSORS * bool(op.successors) | primitives.HAS_REGIONS * bool(op.regions)
        head = varint(self.names.index(op.name)) + bytes([mask])
        return _EncodedOp(
            op.attributes, len(op.operands), op.results[0].type if len(op.results) == 1 else None, head, signature
        )

    def _split(self, op: ir.Op) -> tuple[dict[str, ir.Attribute], bytes | None]:
        """The op's dictionary and its blob.

        Readers take inherent attributes from the dictionary too, whatever their own layout, so a blob is written
        only where nothing else will do: for native properties that are set.
        """
        if isinstance(op.properties, ir.OpaqueProperties):
            return op.attributes, op.properties.data
        if isinstance(op.properties, ir.DictionaryAttr) and self._module.source:
            return dict(op.properties.entries) | op.attributes, None
        if op.properties is not None:
            self.unregistered.add(op.name)
            return op.attributes, self._tables.ref(op.properties)
        if op.name not in self._with_natives:
            self._with_natives[op.name] = any(shape.properties for shape in op_history(op.name).values())
        releases = native_releases(op, self._target) if self._with_natives[op.name] else ()
        return self._split_natives(op, releases) if releases else (op.attributes, None)

    def _split_natives(self, op: ir.Op, releases: Sequence[int]) -> tuple[dict[str, ir.Attribute], bytes | None]:
        release, shapes = releases[-1], [op_history(op.name)[each] for each in releases]
        natives = {
            each.name: self._native(op, NativeSlot(each.name, each, op.dialect, release))
            for each in shapes[-1].properties
        }
        if not any(natives.values()):
            return {name: value for name, value in op.attributes.items() if name not in natives}, None
        shape = later_shape(shapes[-1], self._target) if self._target.newest > LATEST else shapes[-1]
        if shape is None or len({(each.field_names, len(each.properties)) for each in shapes}) > 1:
            message = f"the layout of its properties changed in {self._target.span}, and the target may have either"
            raise BlockedError([at_op(self._module, op, message, "Write text.")])
        inherent = shape.inherent_names(release)
        others = {name: value for name, value in op.attributes.items() if name not in inherent}
        return others, self._blob(op, shape, release)

    def _native(self, op: ir.Op, slot: NativeSlot) -> int:
        return native_number(op.attributes.get(slot.name), slot.shape, op.dialect, slot.release) or 0

    def _blob(self, op: ir.Op, shape: OpShape, release: int) -> bytes:
        parts = []
        for slot in layout_of(shape, release, self._format).values():
            value = op.attributes.get(slot.name)
            match slot:
                case NativeSlot(_, native) if native.form:
                    parts.append(native_bytes(slot, op, self._module, self._tables))
                case NativeSlot():
                    parts.append(varint(self._native(op, slot)) if slot.shape.enum else bytes([self._native(op, slot)]))
                case AttributeSlot(optional=True):
                    parts.append(flagged(self._tables.index(value), True) if value else varint(0))
                case SegmentsSlot(as_attribute=False):
                    parts += [flagged(slot.groups, False), *map(varint, op.integers(slot.name))]
                case _:
                    parts.append(self._tables.ref(op.attributes[slot.name]))
        return b"".join(parts)

    def _regions(self, op: ir.Op, out: bytearray, visible: int) -> None:
        shape = op_history(op.name).get(self._release)
        if shape and "IsIsolatedFromAbove" in shape.traits and op not in self._not_isolated:
            with suppress(_UsesOuterValue):  # which is invalid, but its values must not be mixed up for that
                out += self._isolated_regions(op)
                return
            self._not_isolated.add(op)
        out += flagged(len(op.regions), False)
        for region in op.regions:
            self._region(region, op, out, visible)

    def _isolated_regions(self, op: ir.Op) -> bytes:
        body, outer, self._numbers = bytearray(), self._numbers, _Numbers()
        try:
            for region in op.regions:
                self._region(region, op, body, 0)
        finally:
            self._numbers = outer
        section = bytes([Section.IR]) + varint(len(body)) if self._format >= Format.NESTED_SECTIONS else b""
        return flagged(len(op.regions), True) + section + body

    def _region(self, region: ir.Region, owner: ir.Op, out: bytearray, first: int) -> None:
        out += varint(len(region.blocks))
        if not region.blocks:
            return
        contents = [block.ops for block in region.blocks]
        values: list[ir.Value] = []
        for block, ops in zip(region.blocks, contents, strict=True):
            values += block.arguments
            values += chain.from_iterable(map(attrgetter("results"), ops))
        self._varints += map(varint, range(len(self._varints), first + len(values)))
        self._numbers.update(zip(values, self._varints[first : first + len(values)], strict=True))
        out += varint(len(values))
        blocks = {block: index for index, block in enumerate(region.blocks)}
        for block, ops in zip(region.blocks, contents, strict=True):
            out += flagged(len(ops), bool(block.arguments))
            if block.arguments:
                out += counted([self._argument(each, owner) for each in block.arguments])
                out += b"\0" * (self._format >= Format.USE_LIST_ORDERS)
            self._ops(ops, out, first + len(values), blocks)

    def _argument(self, argument: ir.Value, owner: ir.Op) -> bytes:
        location = argument.location or self.locations.of(owner)
        if self._format < Format.OPTIONAL_ARGUMENT_LOCATIONS:
            return self._tables.ref(argument.type) + self._tables.ref(location)
        is_known = not isinstance(location, ir.UnknownLoc)
        return flagged(self._tables.index(argument.type), is_known) + (self._tables.ref(location) if is_known else b"")
