"""Whether a consumer's generic print says what we wrote. That it accepts a file proves little."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest

from irupgrade import ir
from irupgrade.dialects import find_dialect
from irupgrade.ir.dense import has_same_elements
from irupgrade.text import Parser

InherentNames = Callable[[ir.Op, str], bool]

_CACHES = ("linalg.memoized_indexing_maps",)


class _ReplyParser(Parser):
    """Keeps `<{...}>` apart from the other attributes."""

    merges_properties = False


def parse_reply(text: str) -> ir.Op:
    return _ReplyParser(ir.SourceText("the consumer's output", text)).file().root


def disagreements(ours: ir.Op, theirs: ir.Op, inherent: InherentNames) -> Iterator[tuple[ir.Op, str]]:
    """`inherent` says of an op's attribute that the consumer has to know it, and not merely carry it along."""
    if ours.name != theirs.name and theirs.regions[0].entry.first:  # it has put our op in a module
        theirs = theirs.regions[0].entry.first
    uses_properties = any(op.properties for op in theirs.walk())
    pairs: list[tuple[ir.Op, ir.Op]] = []
    for one, other in zip_longest(ours.walk(), theirs.walk()):
        if one is None or other is None or one.name != other.name:
            yield one or ours, f"it reads {other.name if other else 'nothing'} here"
            return
        pairs.append((one, other))
    values = {mine: its for one, other in pairs for mine, its in zip(_defined(one), _defined(other), strict=False)}
    for one, other in pairs:
        if [values.get(each) for each in one.operands] != other.operands:
            yield one, "it reads other operands"
        if not _all_alike([each.type for each in _defined(one)], [each.type for each in _defined(other)]):
            yield one, "it reads other types"
        properties = dict(other.properties.entries) if isinstance(other.properties, ir.DictionaryAttr) else {}
        for name, value in one.attributes.items():
            read = properties.get(name) or other.attributes.get(name)
            if name in _CACHES:
                continue
            if read is None or not _alike(value, read):
                yield one, f"it {'drops' if read is None else 'reads another value for'} `{name}`"
            elif uses_properties and name not in properties and find_dialect(one.dialect) and inherent(one, name):
                yield one, f"it takes `{name}` for a mere annotation"


def _defined(op: ir.Op) -> list[ir.Value]:
    return op.results + [each for region in op.regions for block in region.blocks for each in block.arguments]


def _all_alike(ours: Sequence[object], theirs: Sequence[object]) -> bool:
    return len(ours) == len(theirs) and all(map(_alike, ours, theirs))


def _alike(ours: object, theirs: object) -> bool:
    """Equal, as far as can be told of what MLIR spells in a canonical way of its own."""
    match ours, theirs:
        case ir.DenseElementsAttr() | ir.DenseStringsAttr() | ir.SparseElementsAttr(), ir.DenseResourceAttr():
            return True  # we asked it to leave large tensors out
        case ir.DenseResourceAttr(), ir.DenseResourceAttr():
            return _alike(ours.type, theirs.type)
        case ir.DenseElementsAttr(), ir.DenseElementsAttr():
            return _alike(ours.type, theirs.type) and has_same_elements(ours, theirs)
        case ir.DenseStringsAttr(), ir.DenseStringsAttr():
            return set(ours.strings) == set(theirs.strings)
        case ir.DialectAttr() | ir.DialectType(), ir.DialectAttr() | ir.DialectType():
            return (ours.dialect, ours.mnemonic) == (theirs.dialect, theirs.mnemonic) or not ours.mnemonic
        case ir.AffineMapAttr() | ir.IntegerSetAttr(), ir.AffineMapAttr() | ir.IntegerSetAttr():
            return (ours.dims, ours.symbols) == (theirs.dims, theirs.symbols)
        case ir.MemRefType(layout=ir.AffineMapAttr()), ir.MemRefType(layout=None):
            return ours.shape == theirs.shape and _alike(ours.element, theirs.element)  # it simplifies to the identity
        case (
            (ir.DistinctAttr(), ir.DistinctAttr())
            | (ir.Location(), ir.Location())
            | (ir.OpaqueAttr() | ir.OpaqueType(), _)
        ):
            return True
        case tuple(), tuple():
            return _all_alike(ours, theirs)
        case ir.Node(), ir.Node() if type(ours) is type(theirs):
            return all(_alike(getattr(ours, name), getattr(theirs, name)) for name in ours.__match_args__)
    return ours == theirs
