"""Encoding ops: the IR section, and the tables of op names and properties that it refers to."""

from __future__ import annotations

from collections.abc import Sequence

from irupgrade import ir
from irupgrade.dialects import OpShape, op_history
from irupgrade.dialects.conform import native_releases
from irupgrade.dialects.native import native_number
from irupgrade.errors import BlockedError, Finding
from irupgrade.revisions import Revision

from . import primitives
from .encoding import EncodedTables, Table
from .layouts import AttributeSlot, NativeSlot, SegmentsSlot, layout_of
from .natives import native_bytes
from .primitives import Format, Section, counted, flagged, varint


class OpWriter:
    def __init__(self, module: ir.Module, target: Revision, format: int, tables: EncodedTables) -> None:
        self._module, self._target, self._format, self._tables = module, target, format, tables
        self._release = target.schema_releases[-1]
        self.names: Table[str] = Table()
        self.unregistered: set[str] = set()
        self.blobs: Table[bytes] = Table()
        self._with_natives: dict[str, bool] = {}
        self._numbers: dict[ir.Value, int] = {}
        self._dictionaries: dict[tuple[object, ...], bytes] = {}

    def section(self) -> bytes:
        out = bytearray(flagged(1, False))
        self._op(self._module.root, out, 0, {})
        return bytes(out)

    def _op(self, op: ir.Op, out: bytearray, visible: int, blocks: dict[ir.Block, int]) -> None:
        """`visible` is how many values the enclosing regions have numbered."""
        shape = op_history(op.name).get(self._release)
        attributes, blob = self._split(op)
        out += varint(self.names.index(op.name))
        mask_at, mask = len(out), 0
        out.append(mask)
        out += self._tables.ref(op.location or self._implied_location(op))
        if attributes:
            mask |= primitives.HAS_ATTRIBUTES
            out += self._dictionary(attributes)
        if blob is not None:
            mask |= primitives.HAS_PROPERTIES
            out += varint(self.blobs.index(blob))
        if op.results:
            mask |= primitives.HAS_RESULTS
            out += self._tables.refs([result.type for result in op.results])
        if op.operands:
            mask |= primitives.HAS_OPERANDS
            out += counted([varint(self._numbers[operand]) for operand in op.operands])
        if op.successors:
            mask |= primitives.HAS_SUCCESSORS
            out += counted([varint(blocks[block]) for block in op.successors])
        if op.regions:
            mask |= primitives.HAS_REGIONS
            self._regions(op, out, visible, is_isolated=bool(shape and "IsIsolatedFromAbove" in shape.traits))
        out[mask_at] = mask

    def _implied_location(self, op: ir.Op) -> ir.Location:
        """An op in text that gives no location is where it is written, as MLIR's parser has it."""
        source = self._module.source
        return source.location(op.span[0]) if source and op.span else ir.UNKNOWN_LOC

    def _dictionary(self, attributes: dict[str, ir.Attribute]) -> bytes:
        key = (*attributes, *map(id, attributes.values()))
        if key not in self._dictionaries:
            self._dictionaries[key] = self._tables.ref(ir.DictionaryAttr.of(attributes))
        return self._dictionaries[key]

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
        if len({(shape.field_names, len(shape.properties)) for shape in shapes}) > 1:
            message = f"the layout of its properties changed in LLVM {release}, and the target may have either"
            raise BlockedError([Finding(message, self._module.place_of(op), op.name, remedy="Write text.")])
        inherent = shapes[-1].inherent_names(release)
        others = {name: value for name, value in op.attributes.items() if name not in inherent}
        return others, self._blob(op, shapes[-1], release)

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

    def _regions(self, op: ir.Op, out: bytearray, visible: int, *, is_isolated: bool) -> None:
        is_isolated = is_isolated and not _uses_outer_values(op)
        out += flagged(len(op.regions), is_isolated)
        body = bytearray() if is_isolated and self._format >= Format.NESTED_SECTIONS else out
        for region in op.regions:
            self._region(region, op, body, 0 if is_isolated else visible)
        if body is not out:
            out += bytes([Section.IR]) + varint(len(body)) + body

    def _region(self, region: ir.Region, owner: ir.Op, out: bytearray, first: int) -> None:
        out += varint(len(region.blocks))
        if not region.blocks:
            return
        contents = [block.ops for block in region.blocks]
        values: list[ir.Value] = []
        for block, ops in zip(region.blocks, contents, strict=True):
            values += block.arguments
            values += [result for op in ops for result in op.results]
        self._numbers.update(zip(values, range(first, first + len(values)), strict=True))
        out += varint(len(values))
        blocks = {block: index for index, block in enumerate(region.blocks)}
        for block, ops in zip(region.blocks, contents, strict=True):
            out += flagged(len(ops), bool(block.arguments))
            if block.arguments:
                out += counted([self._argument(each, owner) for each in block.arguments])
                out += b"\0" * (self._format >= Format.USE_LIST_ORDERS)
            for op in ops:
                self._op(op, out, first + len(values), blocks)

    def _argument(self, argument: ir.Value, owner: ir.Op) -> bytes:
        location = argument.location or owner.location or self._implied_location(owner)
        if self._format < Format.OPTIONAL_ARGUMENT_LOCATIONS:
            return self._tables.ref(argument.type) + self._tables.ref(location)
        is_known = not isinstance(location, ir.UnknownLoc)
        return flagged(self._tables.index(argument.type), is_known) + (self._tables.ref(location) if is_known else b"")


def _uses_outer_values(op: ir.Op) -> bool:
    """An op that ought to be isolated and is not is invalid, but its values must not be mixed up for that."""
    if op.parent is None:
        return False
    inner = [*op.walk()][1:]
    owners = {*inner, *(block for each in (op, *inner) for region in each.regions for block in region.blocks)}
    return any(operand.owner not in owners for each in inner for operand in each.operands)
