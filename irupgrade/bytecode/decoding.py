"""A file's attributes and types, each decoded when it is first asked for. So is what decodes it imported."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from irupgrade import ir
from irupgrade.ir.data import Slice
from irupgrade.revisions import revision_of_producer
from irupgrade.text.nodes.attribute_parser import parse_attribute, parse_type

from . import builtin_decoding
from .codes import LLVM_LAYOUTS_RELEASE, AttributeCode
from .container import Container
from .entries import Entry
from .fields import Fields, expect
from .file_locations import read_file_locations
from .primitives import Damaged, decode_text

NodeT = TypeVar("NodeT", bound=ir.Node)

_NESTING = ("di_", "loop_")  # the llvm attributes that can hold debug info
_LARGEST_EAGER_TENSOR = 1024
_TENSOR_HEADER = 32


class DecodedTables:
    def __init__(self, container: Container, module: ir.Module) -> None:
        self.container, self.module = container, module
        self.has_opaque = False
        self._attributes: list[ir.Attribute | None] = [None] * container.entries.attribute_count
        self._types: list[ir.Type | None] = [None] * container.entries.type_count
        producer = revision_of_producer(container.producer)
        self._is_later = producer is not None and producer.newest > LLVM_LAYOUTS_RELEASE
        self._in_progress: set[int] = set()
        self._resource_keys = [each.key for each in container.resources if not each.external]
        self.locations: list[ir.Location | None] = [None] * len(self._attributes)  # those decoded so far
        read_file_locations(self, self.locations)

    def attribute(self, index: int) -> ir.Attribute:
        found = self._attributes[index] or self.locations[index]
        if found is None:
            entry = self.container.entries[index]
            found = self._large_tensor(entry) if entry.end - entry.start > _LARGEST_EAGER_TENSOR else None
            found = found or self._decode(entry, self._attribute_decoder, _parse_attribute, ir.OpaqueAttr)
            self.has_opaque |= isinstance(found, ir.OpaqueAttr)
            if entry.dialect == "llvm" and isinstance(found, ir.DialectAttr) and found.mnemonic.startswith(_NESTING):
                found = self._reunite(found)
            self._attributes[index] = found
        return found

    def location(self, index: int) -> ir.Location:
        found = self.locations[index] = expect(self.attribute(index), ir.Location)
        return found

    def type(self, index: int) -> ir.Type:
        found = self._types[index]
        if found is None:
            entry = self.container.entries[len(self._attributes) + index]
            found = self._types[index] = self._decode(entry, _type_decoder, _parse_type, ir.OpaqueType)
        return found

    def resource_key(self, handle: int) -> str:
        return self._resource_keys[handle]

    def pin(self) -> ir.PinnedTables:
        attributes = [self.attribute(index) for index in range(len(self._attributes))]
        types = [self.type(index) for index in range(len(self._types))]
        return ir.PinnedTables(self.container.format, self.container.strings, attributes, types)

    @cached_property
    def _reunite(self) -> Callable[[ir.Attribute], ir.Attribute]:
        from .identity import DebugInfoReunion

        return DebugInfoReunion()

    def _attribute_decoder(self, dialect: str) -> Callable[[Fields], ir.Attribute] | None:
        if dialect != "llvm":
            return builtin_decoding.decode_attribute if dialect == "builtin" else None
        from irupgrade.dialects.llvm.bytecode import decoding as llvm_decoding

        return llvm_decoding.decode_later_attribute if self._is_later else llvm_decoding.decode_attribute

    def _large_tensor(self, entry: Entry) -> ir.Attribute | None:
        """Weights stay in the file: only the few bytes in front of them are read."""
        fields = Fields(self.container.data[entry.start : entry.start + _TENSOR_HEADER], self)
        if entry.dialect != "builtin" or not entry.is_binary or fields.varint() != AttributeCode.DENSE_ELEMENTS:
            return None
        type, size = fields.type(), fields.varint()
        if entry.start + fields.position + size != entry.end:
            raise Damaged("a tensor's data does not fill its entry")
        return builtin_decoding.dense_elements(type, Slice(self.container.data, entry.end - size, entry.end))

    def _decode(
        self,
        entry: Entry,
        decoder_of: Callable[[str], Callable[[Fields], NodeT] | None],
        parse: Callable[[str, ir.Module], NodeT],
        opaque: Callable[[str, bytes], NodeT],
    ) -> NodeT:
        data = self.container.data[entry.start : entry.end]
        if not entry.is_binary:
            return parse(decode_text(data.removesuffix(b"\0")), self.module)
        decode = decoder_of(entry.dialect)
        if decode is None:
            self.has_opaque = True
            return opaque(entry.dialect, data)
        if entry.start in self._in_progress:
            raise Damaged("an attribute or a type contains itself")
        if len(self._in_progress) >= ir.MAX_NESTING:
            raise Damaged(f"attributes or types are nested more than {ir.MAX_NESTING} deep")
        self._in_progress.add(entry.start)
        try:
            fields = Fields(data, self)
            node = decode(fields)
            fields.finish()
        finally:
            self._in_progress.remove(entry.start)
        return node


def _type_decoder(dialect: str) -> Callable[[Fields], ir.Type] | None:
    if dialect != "quant":
        return builtin_decoding.decode_type if dialect == "builtin" else None
    from irupgrade.dialects.quant import bytecode as quant_decoding

    return quant_decoding.decode_type


def _parse_attribute(entry: str, module: ir.Module) -> ir.Attribute:
    return parse_attribute(entry, module)


def _parse_type(entry: str, module: ir.Module) -> ir.Type:
    return parse_type(entry, module)
