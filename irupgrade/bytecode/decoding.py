"""A file's attributes and types, each decoded when it is first asked for."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from irupgrade import ir
from irupgrade.errors import InputError
from irupgrade.ir.data import Slice
from irupgrade.revisions import LATEST, revision_of_producer
from irupgrade.schema.registry import blame_package

from . import builtin_decoding
from .codec import Codecs
from .codes import AttributeCode
from .container import Container
from .entries import Entry
from .fields import EntryReader, expect
from .file_locations import read_file_locations
from .primitives import Damaged, UnknownCode, decode_text

NodeT = TypeVar("NodeT", bound=ir.Node)

_LARGEST_EAGER_TENSOR = 1024
_TENSOR_HEADER = 32


class DecodedTables:
    def __init__(self, container: Container, module: ir.Module) -> None:
        self.container, self.module = container, module
        self.has_opaque = False
        self._attributes: list[ir.Attribute | None] = [None] * container.entries.attribute_count
        self._types: list[ir.Type | None] = [None] * container.entries.type_count
        self.producer = revision_of_producer(container.producer)
        self._codecs = Codecs()
        self._in_progress: set[int] = set()
        self._resource_keys = [each.key for each in container.resources if not each.external]
        self.locations: list[ir.Location | None] = [None] * len(self._attributes)  # those decoded so far
        read_file_locations(self, self.locations)

    def attribute(self, index: int) -> ir.Attribute:
        found = self._attributes[index] or self.locations[index]
        if found is None:
            entry = self.container.entries[index]
            found = self._large_tensor(entry) if entry.end - entry.start > _LARGEST_EAGER_TENSOR else None
            found = found or self._attribute(entry)
            self._attributes[index] = found
        return found

    def location(self, index: int) -> ir.Location:
        found = self.locations[index] = expect(self.attribute(index), ir.Location)
        return found

    def type(self, index: int) -> ir.Type:
        found = self._types[index]
        if found is None:
            entry = self.container.entries[len(self._attributes) + index]
            found = self._types[index] = self._type(entry)
        return found

    def resource_key(self, handle: int) -> str:
        return self._resource_keys[handle]

    def pin(self) -> ir.PinnedTables:
        attributes = [self.attribute(index) for index in range(len(self._attributes))]
        types = [self.type(index) for index in range(len(self._types))]
        return ir.PinnedTables(
            self.container.format, self.container.strings, attributes, types, self.container.producer
        )

    def _large_tensor(self, entry: Entry) -> ir.Attribute | None:
        """Weights stay in the file: only the few bytes in front of them are read."""
        fields = EntryReader(self.container.data[entry.start : entry.start + _TENSOR_HEADER], self)
        if entry.dialect != "builtin" or not entry.is_binary or fields.varint() != AttributeCode.DENSE_ELEMENTS:
            return None
        type, size = fields.type(), fields.varint()
        if entry.start + fields.position + size != entry.end:
            raise Damaged("a tensor's data does not fill its entry")
        return builtin_decoding.dense_elements(type, Slice(self.container.data, entry.end - size, entry.end))

    def _attribute(self, entry: Entry) -> ir.Attribute:
        if not entry.is_binary:
            from irupgrade.text.nodes.attribute_parser import parse_attribute  # many files hold no text

            attribute = parse_attribute(self._text(entry), self.module)
        elif entry.dialect == "builtin":
            attribute = self._decode(entry, builtin_decoding.decode_attribute, ir.OpaqueAttr)
        else:
            attribute = self._decode(entry, self._codecs[entry.dialect].read_attribute, ir.OpaqueAttr)
        if isinstance(attribute, ir.DialectAttr):
            return self._codecs[attribute.dialect].after_reading(attribute)
        return attribute

    def _type(self, entry: Entry) -> ir.Type:
        if not entry.is_binary:
            from irupgrade.text.nodes.attribute_parser import parse_type

            return parse_type(self._text(entry), self.module)
        if entry.dialect == "builtin":
            return self._decode(entry, builtin_decoding.decode_type, ir.OpaqueType)
        return self._decode(entry, self._codecs[entry.dialect].read_type, ir.OpaqueType)

    def _text(self, entry: Entry) -> str:
        return decode_text(self.container.data[entry.start : entry.end].removesuffix(b"\0"))

    def _decode(
        self, entry: Entry, read: Callable[[EntryReader], NodeT | None], opaque: Callable[[str, bytes], NodeT]
    ) -> NodeT:
        if entry.start in self._in_progress:
            raise Damaged("an attribute or a type contains itself")
        if len(self._in_progress) >= ir.MAX_NESTING:
            raise Damaged(f"attributes or types are nested more than {ir.MAX_NESTING} deep")
        reader = EntryReader(self.container.data[entry.start : entry.end], self)
        self._in_progress.add(entry.start)
        try:
            node = read(reader)
        except UnknownCode as error:
            if self.producer and self.producer.newest > LATEST:
                newer = f"it is from {self.producer}, which is newer than this irupgrade knows"
                raise InputError(f"{self.module.name}: {newer}: {error} in LLVM {LATEST}") from None
            raise
        except (Damaged, IndexError):
            raise
        except Exception as error:
            blame_package(entry.dialect, "codec", error)
            raise
        finally:
            self._in_progress.remove(entry.start)
        if node is None:
            self.has_opaque = True
            return opaque(entry.dialect, reader.data)
        reader.finish()
        return node
