"""What differs between a dialect's schemas at two releases, and whether old IR is harmed by it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from irupgrade import ir

from .constraints import satisfies
from .load import Dialect, dialect_names, load_dialect
from .model import Constraint, DefinitionShape, EnumShape, Group, OpShape

_NARROWING_TRAITS = ("SameOperandsAndResultRank", "IsIsolatedFromAbove")


@dataclass(frozen=True)
class Difference:
    """A change that can break IR which was valid before. Additions that old IR cannot notice are not differences.

    `subject` is an op, `#dialect.attribute` or `!dialect.type`. `field` names the part that changed: an attribute,
    an operand, a result, a parameter or a trait; it is empty if the subject itself is gone.
    """

    subject: str
    field: str
    change: str

    def __str__(self) -> str:
        return " ".join(part for part in (self.subject, self.field and f"`{self.field}`", self.change) if part)


def differences(dialect: Dialect, old: int, new: int) -> Iterator[Difference]:
    enums = dialect.enums.at(old), dialect.enums.at(new)
    new_ops = dialect.ops.at(new)
    for name, shape in dialect.ops.at(old).items():
        changes = _op_changes(shape, new_ops[name], enums) if name in new_ops else [("", "is removed")]
        yield from (Difference(name, *change) for change in changes)
    for sigil, history in (("#", dialect.attributes), ("!", dialect.types)):
        now = history.at(new)
        for name, before in history.at(old).items():
            changes = _definition_changes(before, now[name], enums) if name in now else [("", "is removed")]
            yield from (Difference(f"{sigil}{dialect.name}.{name}", *change) for change in changes)


_Enums = tuple[Mapping[str, EnumShape], Mapping[str, EnumShape]]
_Changes = Iterator[tuple[str, str]]


def _op_changes(old: OpShape, new: OpShape, enums: _Enums) -> _Changes:
    for side in ("operands", "results", "regions", "successors"):
        yield from _group_changes(side, getattr(old, side), getattr(new, side))
    if old.segmented != new.segmented:
        yield "segments", "are sized differently"
    before, after = ({each.name: each for each in shape.attributes} for shape in (old, new))
    for name, was in before.items():
        now = after.get(name)
        if now is None:
            yield name, "is no longer an attribute"
            continue
        if _narrows(was.constraint, now.constraint, _sample_attributes(was.constraint)):
            yield name, "changes kind"
        if was.optional and not now.optional:
            yield name, "becomes required"
        if was.default not in (None, now.default) and now.optional:
            yield name, f"changes its default from {was.default} to {now.default}"
        if was.enum and now.enum and not str(was.constraint).startswith("#"):
            yield from _enum_changes(name, enums[0][was.enum], enums[1][now.enum], by_number=True)
    for name in sorted(after.keys() - before.keys()):
        if not after[name].optional:
            yield name, "is a new required attribute"
    yield from ((each.name, "changes form") for each in old.properties if each not in new.properties)
    yield from ((trait, "is demanded") for trait in _NARROWING_TRAITS if trait in new.traits - old.traits)


def _group_changes(side: str, old: Sequence[Group], new: Sequence[Group]) -> _Changes:
    """Generic syntax goes by position, so a group that is only renamed has not changed."""
    old_names, new_names = [group.name for group in old], [group.name for group in new]
    moved = any(name in new_names and new_names.index(name) != at for at, name in enumerate(old_names) if name)
    if len(old) == len(new) and not moved:
        pairs = list(zip(old, new, strict=True))
    else:
        pairs = [(group, new[new_names.index(group.name)]) for group in old if group.name in new_names]
        yield from ((name or side, f"is no longer among the {side}") for name in old_names if name not in new_names)
        for group in new:
            if group.name not in old_names and (group.count == "one" or moved):
                yield group.name or side, f"is new among the {side}"
        if moved and set(old_names) == set(new_names):
            yield side, "change order"
    widths = ("one", "optional", "variadic")
    for was, now in pairs:
        if widths.index(now.count) < widths.index(was.count):
            yield now.name or side, f"goes from {was.count} to {now.count}"
        if _narrows(was.constraint, now.constraint, _sample_types()):
            yield now.name or side, "accepts fewer types"


def _definition_changes(old: DefinitionShape, new: DefinitionShape, enums: _Enums) -> _Changes:
    if old.enum and new.enum:
        yield from _enum_changes("cases", enums[0][old.enum], enums[1][new.enum], by_number=False)
    before, after = ({each.name: each for each in shape.parameters} for shape in (old, new))
    yield from ((name, "is no longer a parameter") for name in before if name not in after)
    for name, now in after.items():
        if now.count == "one" and (name not in before or before[name].count != "one"):
            yield name, "becomes a required parameter"


def _enum_changes(field: str, old: EnumShape, new: EnumShape, *, by_number: bool) -> _Changes:
    if lost := [case for case in old.cases if case not in new.cases]:
        yield field, f"loses the cases {', '.join(lost)}"
    if by_number and any(new.cases.get(case, value) != value for case, value in old.cases.items()):
        yield field, "renumbers its cases"


def _narrows(old: Constraint, new: Constraint, samples: Sequence[ir.Node]) -> bool:
    """Whether `new` refuses something that `old` allowed. Judged on samples: constraints have no normal form."""
    return old != new and _refuses_more(old, new, tuple(samples))


@cache
def _refuses_more(old: Constraint, new: Constraint, samples: tuple[ir.Node, ...]) -> bool:
    allowed = [sample for sample in samples if satisfies(sample, old)]
    # With nothing that surely fits, the old constraint is one that the schema could not record in full.
    allowed = allowed or [sample for sample in samples if satisfies(sample, old) is None]
    return not allowed or any(satisfies(sample, new) is False for sample in allowed)


@cache
def _sample_types() -> tuple[ir.Node, ...]:
    quantized = [
        ir.DialectType("quant", (f"uniform<{storage}:f32, 1.0>",)) for storage in ("u8", "i4", "i8", "i16", "i32")
    ]
    integers = [ir.IntegerType(width, sign) for width in (1, 4, 8, 16, 32, 48, 64) for sign in ("", "s", "u")]
    floats = [ir.FloatType(name) for name in ("f8E5M2", "bf16", "f16", "f32", "f64")]
    scalars = [*integers, *floats, *quantized, ir.INDEX, ir.ComplexType(ir.F32)]
    shapes = [*((2,) * rank for rank in range(8)), (1,), (ir.DYNAMIC,), (0,)]
    ranked = [
        kind(shape, each)
        for kind in (ir.TensorType, ir.MemRefType, ir.VectorType)
        for shape in shapes
        for each in scalars
    ]
    unranked = [kind(None, each) for kind in (ir.TensorType, ir.MemRefType) for each in scalars]
    return (*scalars, *ranked, *unranked, ir.NONE, ir.FunctionType((), ()), ir.TupleType(()), *_named_samples("!"))


def _sample_attributes(constraint: Constraint) -> tuple[ir.Node, ...]:
    scalars: list[ir.Attribute] = [ir.UNIT, ir.TRUE, ir.SymbolRefAttr("a"), ir.SymbolRefAttr("a", ("b",))]
    scalars += [ir.StringAttr(text) for text in ("", *_strings_in(constraint))]
    scalars += [ir.IntegerAttr(value, type) for value in (-1, 0, 1, 3) for type in (ir.I8, ir.I32, ir.I64, ir.INDEX)]
    scalars += [ir.FloatAttr(0, ir.F32), ir.FloatAttr(0, ir.F64), ir.DictionaryAttr(()), ir.AffineMapAttr.identity(1)]
    scalars += [
        ir.TypeAttr(type) for type in (ir.I32, ir.F32, ir.F16, ir.FunctionType((), ()), ir.MemRefType((), ir.F32))
    ]
    scalars += [each for each in _named_samples("#") if isinstance(each, ir.Attribute)]
    lists = [ir.ArrayAttr((item,) * size) for item in scalars for size in range(1, 7)]
    arrays = [ir.DenseArrayAttr(type, (1,) * size) for type in (ir.I1, ir.I8, ir.I32, ir.I64) for size in range(7)]
    dense = [ir.dense_of(ir.TensorType((2,), type), [1]) for type in (ir.I32, ir.I64, ir.INDEX, ir.F32)]
    return (*scalars, *lists, *arrays, *dense)


def _strings_in(constraint: Constraint) -> Iterator[str]:
    if isinstance(constraint, tuple):
        if constraint[0] == "string":
            yield constraint[1]
        for part in constraint[1:]:
            yield from _strings_in(part)


@cache
def _named_samples(sigil: str) -> tuple[ir.Node, ...]:
    """One of each attribute (`#`) or type (`!`) that a dialect has ever defined."""
    kind = ir.DialectAttr if sigil == "#" else ir.DialectType
    dialects = [load_dialect(name) for name in dialect_names()]
    return tuple(
        kind(dialect.name, (name,))
        for dialect in dialects
        for name in (dialect.attributes if sigil == "#" else dialect.types).names()
    )
