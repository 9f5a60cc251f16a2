"""Lists of offsets in which each is a number or a value."""

from __future__ import annotations

from collections.abc import Sequence

from irupgrade import ir

Index = int | ir.Value


def offsets_of(op: ir.Op, values: Sequence[ir.Value]) -> list[Index]:
    """`values` are the operands that stand for the dynamic ones of `const_offsets`."""
    static = op.integers("const_offsets") if "const_offsets" in op.attributes else []
    if static.count(ir.DYNAMIC) != len(values):
        raise ir.Malformed("its offsets do not match `const_offsets`")
    pending = iter(values)
    return [next(pending) if each == ir.DYNAMIC else each for each in static]


def as_value(builder: ir.Builder, index: Index) -> ir.Value:
    if isinstance(index, ir.Value):
        return index
    return builder.value("arith.constant", [], ir.INDEX, value=ir.IntegerAttr(index, ir.INDEX))


def added(builder: ir.Builder, one: Index, other: Index) -> Index:
    if isinstance(one, int) and isinstance(other, int):
        return one + other
    if 0 in (one, other):
        return other if one == 0 else one
    return builder.value("arith.addi", [as_value(builder, one), as_value(builder, other)], ir.INDEX)
