"""Building the tables of a new file: its strings, dialects, attributes and types, encoded as the target reads them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from irupgrade import ir
from irupgrade.ir import dense
from irupgrade.ir.data import Data
from irupgrade.revisions import Revision, revision_of_producer
from irupgrade.revisions.features import FIRST_WITH_SCALABLE_FLAGS, LAST_WITH_PACKED_BOOLEANS
from irupgrade.schema.registry import blame_package
from irupgrade.text.nodes.printer import Unprintable

from .codec import Codecs
from .codes import SIGNEDNESS, TYPES_WITHOUT_FIELDS, AttributeCode, TypeCode
from .entry_printer import EntryPrinter
from .primitives import counted, encode_text, signed_varint, varint

KeyT = TypeVar("KeyT", bound=Hashable)

_CODES_OF_TYPES = {type: code for code, type in TYPES_WITHOUT_FIELDS.items()}


class Encoded(NamedTuple):
    dialect: str
    is_binary: bool
    head: bytes
    tail: Data = b""  # tensor data
    identity: int | None = None  # keeps distinct attributes with the same bytes apart


class Table(Generic[KeyT]):
    """Gives each item an index, in the order of first use."""

    def __init__(self, items: Iterable[KeyT] = ()) -> None:
        self.items = list(items)
        self._indices = {item: index for index, item in reversed(list(enumerate(self.items)))}

    def index(self, item: KeyT) -> int:
        index = self._indices.setdefault(item, len(self.items))
        if index == len(self.items):
            self.items.append(item)
        return index

    def fill(self, index: int, item: KeyT) -> None:
        self.items[index] = item
        self._indices.setdefault(item, index)


class EncodedTables:
    def __init__(self, module: ir.Module, target: Revision) -> None:
        self.target, self._release = target, target.newest
        self._codecs = Codecs()
        self._producer = (module.pinned and revision_of_producer(module.pinned.producer)) or target
        self.printer = EntryPrinter(module, target.newest, self._codecs)
        pinned = module.pinned or ir.PinnedTables(0, [], [], [])
        self.strings = Table(pinned.strings)
        self.resource_keys = Table((each.owner, each.key) for each in module.resources if not each.external)
        placeholder = Encoded("", False, b"")
        self.attributes = Table([placeholder] * len(pinned.attributes))
        self.types = Table([placeholder] * len(pinned.types))
        self._known: dict[int, tuple[ir.Node, int]] = {}  # holds the node, so that its id stays taken
        self._names: dict[str, bytes] = {}
        for nodes in (pinned.attributes, pinned.types):
            self._known |= {id(node): (node, index) for index, node in reversed(list(enumerate(nodes)))}
        self._names |= {
            each.value: self.ref(each)
            for each in pinned.attributes
            if isinstance(each, ir.StringAttr) and not each.type
        }
        for index, attribute in enumerate(pinned.attributes):
            self.attributes.fill(index, self._attribute(attribute))
        for index, type in enumerate(pinned.types):
            self.types.fill(index, self._type(type))

    def index(self, node: ir.Node) -> int:
        known = self._known.get(id(node))
        if known is None:
            if isinstance(node, ir.Type):
                index = self.types.index(self._type(node))
            else:
                index = self.attributes.index(self._attribute(node))
            known = self._known[id(node)] = (node, index)
        return known[1]

    def varint(self, number: int) -> bytes:
        return varint(number)

    def signed(self, number: int) -> bytes:
        return signed_varint(number)

    def ref(self, node: ir.Node) -> bytes:
        return varint(self.index(node))

    def refs(self, nodes: Iterable[ir.Node]) -> bytes:
        return counted([varint(self.index(node)) for node in nodes])

    def string(self, text: str) -> bytes:
        return varint(self.strings.index(text))

    def name(self, text: str) -> bytes:
        """A string that is stored as an attribute."""
        if text not in self._names:
            self._names[text] = self.ref(ir.StringAttr(text))
        return self._names[text]

    def _of_dialect(self, node: ir.DialectAttr | ir.DialectType) -> Encoded:
        codec = self._codecs[node.dialect]
        try:
            data = codec.write_type(node, self) if isinstance(node, ir.Type) else codec.write_attribute(node, self)
        except Unprintable:
            raise
        except Exception as error:
            blame_package(node.dialect, "codec", error)
            raise
        return self._as_text(node) if data is None else Encoded(node.dialect, True, data)

    def _as_text(self, node: ir.Node) -> Encoded:
        dialect = node.dialect if isinstance(node, (ir.DialectAttr, ir.DialectType)) else "builtin"
        return Encoded(dialect, False, encode_text(self.printer.entry(node)) + b"\0")

    def _attribute(self, attribute: ir.Node) -> Encoded:
        ref, name = self.ref, self.name
        match attribute:
            case ir.Location():
                return self._location(attribute)
            case ir.StringAttr(value, type):
                if type is None:
                    return _builtin(AttributeCode.STRING, self.string(value))
                return _builtin(AttributeCode.TYPED_STRING, self.string(value), ref(type))
            case ir.DictionaryAttr(entries):
                return _builtin(AttributeCode.DICTIONARY, counted([name(key) + ref(value) for key, value in entries]))
            case ir.ArrayAttr(items):
                return _builtin(AttributeCode.ARRAY, self.refs(items))
            case ir.IntegerAttr(value, type):
                return _builtin(AttributeCode.INTEGER, ref(type), _number(value, type))
            case ir.FloatAttr(bits, type):
                return _builtin(AttributeCode.FLOAT, ref(type), _number(bits, type))
            case ir.TypeAttr(type):
                return _builtin(AttributeCode.TYPE, ref(type))
            case ir.UnitAttr():
                return _builtin(AttributeCode.UNIT)
            case ir.SymbolRefAttr(root, ()):
                return _builtin(AttributeCode.FLAT_SYMBOL_REF, name(root))
            case ir.SymbolRefAttr(root, nested):
                return _builtin(AttributeCode.SYMBOL_REF, name(root), self.refs(map(ir.SymbolRefAttr, nested)))
            case ir.DistinctAttr(identity, value):
                self.printer.note_own_entry(attribute)
                return _builtin(AttributeCode.DISTINCT, ref(value))._replace(identity=identity)
            case ir.OpaqueAttr(dialect) if not self._codecs[dialect].can_carry_unread(self._producer, self.target):
                raise Unprintable(dialect)
            case ir.OpaqueAttr(dialect, data):
                return Encoded(dialect, True, data)
            case ir.DialectAttr():
                return self._of_dialect(attribute)
        return self._elements(attribute)

    def _elements(self, attribute: ir.Node) -> Encoded:
        ref = self.ref
        match attribute:
            case ir.DenseElementsAttr(type) if dense.is_packed(type.element) and may_unpack_booleans(self.target):
                pass  # all read a list
            case ir.DenseElementsAttr(type):
                data = dense.raw_data(attribute, self._release)
                return _builtin(AttributeCode.DENSE_ELEMENTS, ref(type), varint(len(data)))._replace(tail=data)
            case ir.DenseArrayAttr(element, values):
                size, limit = dense.scalar_size(element), 1 << (dense.scalar_width(element) or 0)
                data = b"".join([(value % limit).to_bytes(size, "little") for value in values])
                return _builtin(AttributeCode.DENSE_ARRAY, ref(element), varint(len(values)), varint(len(data)), data)
            case ir.DenseResourceAttr(type, key):
                handle = self.resource_keys.index(("builtin", key))
                return _builtin(AttributeCode.DENSE_RESOURCE, ref(type), varint(handle))
            case ir.DenseStringsAttr(type, strings):
                is_splat = varint(len(strings) == 1)
                return _builtin(AttributeCode.DENSE_STRINGS, ref(type), is_splat, *map(self.string, strings))
            case ir.SparseElementsAttr(type, indices, values):
                return _builtin(AttributeCode.SPARSE_ELEMENTS, ref(type), ref(indices), ref(values))
        return self._as_text(attribute)

    def _location(self, location: ir.Location) -> Encoded:
        match location:
            case ir.FileLoc(file, line, column):
                return _builtin(AttributeCode.FILE_LOC, self.name(file), varint(line), varint(column))
            case ir.FileRangeLoc(file, numbers):
                return _builtin(AttributeCode.FILE_RANGE_LOC, self.name(file), counted(list(map(varint, numbers))))
            case ir.NameLoc(name, child):
                return _builtin(AttributeCode.NAME_LOC, self.name(name), self.ref(child))
            case ir.CallSiteLoc(callee, caller):
                return _builtin(AttributeCode.CALL_SITE_LOC, self.ref(callee), self.ref(caller))
            case ir.FusedLoc(parts, metadata):
                if metadata is None:
                    return _builtin(AttributeCode.FUSED_LOC, self.refs(parts))
                return _builtin(AttributeCode.FUSED_LOC_WITH_METADATA, self.refs(parts), self.ref(metadata))
        return _builtin(AttributeCode.UNKNOWN_LOC)

    def _type(self, type: ir.Type) -> Encoded:
        ref = self.ref
        match type:
            case ir.TensorType(shape, element, encoding):
                if shape is None:
                    return _builtin(TypeCode.UNRANKED_TENSOR, ref(element))
                if encoding is None:
                    return _builtin(TypeCode.TENSOR, _shape(shape), ref(element))
                return _builtin(TypeCode.ENCODED_TENSOR, ref(encoding), _shape(shape), ref(element))
            case ir.MemRefType():
                return self._memref(type)
            case ir.VectorType(shape, element, ()):
                return _builtin(TypeCode.VECTOR, _shape(shape), ref(element))
            case ir.VectorType(shape, element, scalable):
                flags = counted([bytes([at in scalable]) for at in range(len(shape))])
                which = flags if self._release >= FIRST_WITH_SCALABLE_FLAGS else varint(len(scalable))
                return _builtin(TypeCode.SCALABLE_VECTOR, which, _shape(shape), ref(element))
            case ir.IntegerType(width, signedness):
                return _builtin(TypeCode.INTEGER, varint(width << 2 | SIGNEDNESS.index(signedness)))
            case ir.FunctionType(inputs, results):
                return _builtin(TypeCode.FUNCTION, self.refs(inputs), self.refs(results))
            case ir.ComplexType(element):
                return _builtin(TypeCode.COMPLEX, ref(element))
            case ir.TupleType(types):
                return _builtin(TypeCode.TUPLE, self.refs(types))
            case ir.DialectType():
                return self._of_dialect(type)
            case ir.OpaqueType(dialect, data):
                return Encoded(dialect, True, data)
            case ir.FloatType() | ir.IndexType() | ir.NoneType() if type in _CODES_OF_TYPES:
                return _builtin(_CODES_OF_TYPES[type])
        return self._as_text(type)

    def _memref(self, type: ir.MemRefType) -> Encoded:
        if type.layout is None and isinstance(type.memory_space, ir.DialectAttr):
            # In text, only the attribute's dialect knows whether it is a layout or a memory space.
            with suppress(Unprintable):
                return self._as_text(type)
        space = [self.ref(type.memory_space)] if type.memory_space else []
        if type.shape is None:
            code = TypeCode.UNRANKED_MEMREF_IN_SPACE if space else TypeCode.UNRANKED_MEMREF
            return _builtin(code, *space, self.ref(type.element))
        layout = type.layout or ir.AffineMapAttr.identity(len(type.shape))
        code = TypeCode.MEMREF_IN_SPACE if space else TypeCode.MEMREF
        return _builtin(code, *space, _shape(type.shape), self.ref(type.element), self.ref(layout))


def may_unpack_booleans(build: Revision) -> bool:
    """Some builds of one cycle took a byte for each i1."""
    return build.oldest <= LAST_WITH_PACKED_BOOLEANS < build.newest


def _builtin(code: int, *fields: bytes) -> Encoded:
    return Encoded("builtin", True, varint(code) + b"".join(fields))


def _shape(shape: tuple[int, ...]) -> bytes:
    return counted(list(map(signed_varint, shape)))


def _number(value: int, type: ir.Type) -> bytes:
    width = dense.scalar_width(type) or 0
    value %= 1 << width
    if width <= 8:
        return bytes([value])
    if width <= 64:
        return signed_varint(value)
    return counted([signed_varint(value >> shift) for shift in range(0, max(value.bit_length(), 1), 64)])
