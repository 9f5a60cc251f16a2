"""Reading a bytecode file's ops."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from irupgrade import ir
from irupgrade.dialects import find_dialect
from irupgrade.dialects.native import has_known_layout
from irupgrade.errors import InputError
from irupgrade.ir.data import Data
from irupgrade.revisions import Revision

from . import primitives
from .container import Container
from .decoding import DecodedTables
from .fields import Fields, expect
from .primitives import Damaged, Format, Section
from .properties import Blob, readings_of


@contextmanager
def damage_reported(name: str) -> Iterator[None]:
    try:
        yield
    except (Damaged, IndexError) as error:
        detail = error if isinstance(error, Damaged) else "it ends early, or refers to something that it lacks"
        raise InputError(f"{name}: the bytecode is truncated or damaged: {detail}") from None


class BytecodeReader:
    """Reads the ops at once. `read_properties` completes them, and needs to know the producer."""

    def __init__(self, data: Data, name: str) -> None:
        with damage_reported(name):
            self._container = container = Container(data, name)
            self.module = ir.Module(name, resources=container.resources, dialect_versions=container.dialect_versions)
            self._tables = DecodedTables(container, self.module)
            self._fields = Fields(container.section(Section.IR).data, self._tables)
            self._with_blobs: dict[str, list[tuple[ir.Op, bytes]]] = {}
            self._values: list[ir.Value] = []
            self._next_value = self._depth = 0
            self._read_root()

    def read_properties(
        self, producer: Revision, likely: int | None = None, choices: Mapping[str, int] | None = None
    ) -> dict[str, int]:
        """Returns the ops whose blobs can be read in several ways, with how many. `choices` picks among those."""
        ambiguous, has_opaque = {}, False
        with damage_reported(self.module.name):
            for name, holders in self._with_blobs.items():
                if name in self._container.unregistered_ops:
                    for op, data in holders:
                        _set_unregistered_properties(op, Fields(data, self._tables).attribute())
                elif not has_known_layout(name):
                    has_opaque = True
                    for op, data in holders:
                        op.properties = ir.OpaqueProperties(data)
                elif (count := self._read_blobs(name, holders, producer, likely, (choices or {}).get(name, 0))) > 1:
                    ambiguous[name] = count
            if has_opaque or self._tables.has_opaque:
                self.module.pinned = self._tables.pin()
        return ambiguous

    def _read_blobs(
        self, name: str, holders: list[tuple[ir.Op, bytes]], producer: Revision, likely: int | None, choice: int
    ) -> int:
        ops_by_blob: dict[Blob, list[ir.Op]] = {}
        for op, data in holders:
            ops_by_blob.setdefault(Blob(data, len(op.operands), len(op.results)), []).append(op)
        readings = readings_of(name, list(ops_by_blob), self._tables, producer, likely)
        if not readings:
            raise InputError(
                f"{self.module.name}: the properties of {name} are not laid out as in {producer}."
                " The file is damaged, or its producer changed that op; if so, have it print generic syntax instead"
            )
        for ops, attributes in zip(ops_by_blob.values(), readings[choice], strict=True):
            for op in ops:
                op.attributes.update(attributes)
        return len(readings)

    def _read_root(self) -> None:
        top = ir.Block()
        self._read_block(top, [])
        self._fields.finish()
        if top.first is None or top.first is not top.last:
            raise Damaged("it does not hold exactly one op")
        self.module.root = top.first
        top.remove(top.first)

    def _read_block(self, block: ir.Block, siblings: list[ir.Block]) -> None:
        fields, format = self._fields, self._container.format
        op_count, has_arguments = fields.flagged()
        for _ in fields.count() if has_arguments else ():
            type, has_location = (
                fields.flagged() if format >= Format.OPTIONAL_ARGUMENT_LOCATIONS else (fields.varint(), 1)
            )
            argument = self._define(self._tables.type(type), block)
            argument.location = fields.location() if has_location else ir.UNKNOWN_LOC
            block.arguments.append(argument)
        if has_arguments and format >= Format.USE_LIST_ORDERS and fields.byte():
            self._skip_use_lists(len(block.arguments))
        for _ in range(op_count):
            block.insert(self._read_op(siblings))

    def _read_op(self, blocks: list[ir.Block]) -> ir.Op:
        fields = self._fields
        name, mask = self._container.op_names[fields.varint()], fields.byte()
        op = ir.Op(name, location=fields.location())
        if mask & primitives.HAS_ATTRIBUTES:
            op.attributes = dict(expect(fields.attribute(), ir.DictionaryAttr).entries)
        if mask & primitives.HAS_PROPERTIES:
            self._with_blobs.setdefault(name, []).append((op, self._container.properties[fields.varint()]))
        if mask & primitives.HAS_RESULTS:
            op.results = [self._define(fields.type(), op) for _ in fields.count()]
        if mask & primitives.HAS_OPERANDS:
            op.operands = [self._values[fields.varint()] for _ in fields.count()]
        if mask & primitives.HAS_SUCCESSORS:
            op.successors = tuple([blocks[fields.varint()] for _ in fields.count()])
        if mask & primitives.HAS_USE_LISTS:
            self._skip_use_lists(len(op.results))
        if mask & primitives.HAS_REGIONS:
            self._read_regions(op)
        return op

    def _define(self, type: ir.Type, owner: ir.Op | ir.Block) -> ir.Value:
        """A region makes its values before its ops, which can use them before they are defined."""
        value = self._values[self._next_value]
        value.type, value.owner = type, owner
        self._next_value += 1
        return value

    def _read_regions(self, op: ir.Op) -> None:
        if self._depth >= ir.MAX_NESTING:
            raise InputError(f"{self.module.name}: regions are nested more than {ir.MAX_NESTING} deep")
        fields = self._fields
        count, is_isolated = fields.flagged()
        outer_values, outer_next = self._values, self._next_value
        self._values, self._depth = [] if is_isolated else outer_values, self._depth + 1
        section_end = 0
        for _ in range(count):
            # One section holds all the regions; builds of mid-2023 gave each its own.
            if is_isolated and self._container.format >= Format.NESTED_SECTIONS and fields.position >= section_end:
                if fields.byte() != Section.IR:
                    raise Damaged("an op's regions are not where they should be")
                section_end = fields.varint() + fields.position
            self._read_region(op.add_region())
        self._values, self._next_value, self._depth = outer_values, outer_next, self._depth - 1

    def _read_region(self, region: ir.Region) -> None:
        blocks = [region.add_block() for _ in self._fields.count()]
        if not blocks:
            return
        first = self._next_value = len(self._values)
        self._values += [ir.Value(ir.NONE) for _ in self._fields.count()]
        for block in blocks:
            self._read_block(block, blocks)
        if self._next_value != len(self._values):
            raise Damaged("a region defines fewer values than it declares")
        del self._values[first:]

    def _skip_use_lists(self, value_count: int) -> None:
        """The order of a value's uses has no bearing on what a program means."""
        fields = self._fields
        for _ in fields.count() if value_count > 1 else range(1):
            if value_count > 1:
                fields.varint()
            for _ in range(fields.flagged()[0]):
                fields.varint()


def _set_unregistered_properties(op: ir.Op, properties: ir.Attribute) -> None:
    """A producer that did not know the op stored its properties as one attribute."""
    if isinstance(properties, ir.DictionaryAttr) and find_dialect(op.dialect):
        op.attributes.update(properties.entries)
    else:
        op.properties = properties
