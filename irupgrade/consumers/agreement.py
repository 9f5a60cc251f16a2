"""Whether a consumer's generic print says what we wrote. That it accepts a file proves little."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest

from irupgrade import ir
from irupgrade.ir.dense import has_same_elements
from irupgrade.revisions import Revision
from irupgrade.revisions.features import FIRST_WITH_PROPERTIES
from irupgrade.schema.registry import quirks_of
from irupgrade.text.ops.parser import Parser

InherentNames = Callable[[ir.Op, str], bool]

# For some weeks of 2023, builds read one name and printed another.
_PRINTED_AS = {"operand_segment_sizes": "odsOperandSegmentSizes", "result_segment_sizes": "odsResultSegmentSizes"}


class _ReplyParser(Parser):
    def merge_properties(self, op: ir.Op, properties: ir.DictionaryAttr) -> None:
        """`<{...}>` is kept apart from the other attributes."""


def parse_reply(text: str) -> ir.Op:
    return _ReplyParser(ir.SourceText("the consumer's output", text)).file().root


def disagreements(ours: ir.Op, theirs: ir.Op, build: Revision, inherent: InherentNames) -> Iterator[tuple[ir.Op, str]]:
    """`inherent` says of an op's attribute that the consumer has to know it, and not merely carry it along."""
    if ours.name != theirs.name and theirs.regions[0].entry.first:  # it has put our op in a module
        theirs = theirs.regions[0].entry.first
    with_properties = {op.dialect for op in theirs.walk() if op.properties}
    if with_properties and build.oldest >= FIRST_WITH_PROPERTIES:  # until then, dialects took to them one by one
        with_properties = {op.dialect for op in theirs.walk()}
    pairs: list[tuple[ir.Op, ir.Op]] = []
    for one, other in zip_longest(ours.walk(), theirs.walk()):
        if one is None or other is None or one.name != other.name:
            yield one or ours, f"it reads {other.name if other else 'nothing'} here"
            return
        pairs.append((one, other))
    values = {mine: its for one, other in pairs for mine, its in zip(_defined(one), _defined(other), strict=False)}
    blocks = {mine: its for one, other in pairs for mine, its in zip(_blocks(one), _blocks(other), strict=False)}
    for one, other in pairs:
        if [values.get(each) for each in one.operands] != list(other.operands):
            yield one, "it reads other operands"
        if not _all_alike([each.type for each in _defined(one)], [each.type for each in _defined(other)]):
            yield one, "it reads other types"
        if [blocks.get(each) for each in one.successors] != list(other.successors):
            yield one, "it reads other successors"
        properties = _properties(other)
        properties |= {name: properties[printed] for name, printed in _PRINTED_AS.items() if printed in properties}
        for name, value in (one.attributes | _properties(one)).items():
            read = properties.get(name) or other.attributes.get(name)
            if name in quirks_of(one.dialect).cached_attributes:
                continue
            if read is None or not _alike(value, read):
                yield one, f"it {'drops' if read is None else 'reads another value for'} `{name}`"
            elif name not in properties and one.dialect in with_properties and inherent(one, name):
                yield one, f"it takes `{name}` for a mere annotation"


def _properties(op: ir.Op) -> dict[str, ir.Attribute]:
    return dict(op.properties.entries) if isinstance(op.properties, ir.DictionaryAttr) else {}


def _blocks(op: ir.Op) -> list[ir.Block]:
    return [block for region in op.regions for block in region.blocks]


def _defined(op: ir.Op) -> list[ir.Value]:
    return [*op.results, *(each for block in _blocks(op) for each in block.arguments)]


def _all_alike(ours: Sequence[object], theirs: Sequence[object]) -> bool:
    return len(ours) == len(theirs) and all(map(_alike, ours, theirs))


def _alike(ours: object, theirs: object) -> bool:
    """Equal, as far as can be told of what MLIR spells in a canonical way of its own."""
    match ours, theirs:
        case (
            ir.DenseElementsAttr() | ir.DenseStringsAttr() | ir.SparseElementsAttr() | ir.LegacyElementsAttr(),
            ir.DenseResourceAttr() | ir.LegacyElementsAttr(dialect="elided_large_const"),
        ):
            return _alike(ours.type, theirs.type)  # we asked it to leave large tensors out
        case ir.DenseResourceAttr(), ir.DenseResourceAttr():
            return _alike(ours.type, theirs.type)
        case ir.DenseElementsAttr(), ir.DenseElementsAttr():
            return _alike(ours.type, theirs.type) and has_same_elements(ours, theirs)
        case ir.SparseElementsAttr(), ir.SparseElementsAttr():
            mine, its = (ir.integers_of(each.indices) or [] for each in (ours, theirs))
            is_splat = len({*mine, *its}) == 1  # printed as one number, whatever its shape
            return (is_splat or mine == its) and _all_alike((ours.type, ours.values), (theirs.type, theirs.values))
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
