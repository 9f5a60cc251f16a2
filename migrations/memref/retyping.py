"""Giving a view the result type that a verifier infers, while its users keep the type that they had."""

from __future__ import annotations

from dataclasses import replace

from irupgrade import ir
from irupgrade.chain import StepRewriter

from ..builtin.index_lists import SLICE_LISTS
from .layouts import Strides, contradict, memref_of, strides_of, with_strides

_FIRST_STRIDED_METADATA = 16


def retype(op: ir.Op, rewriter: StepRewriter, inferred: ir.MemRefType) -> None:
    declared = memref_of(op.result)
    if inferred == declared:
        return
    old, new = strides_of(declared), strides_of(inferred)
    if old is None or new is None:
        raise ir.Malformed("its result has no strided layout")
    clashes = [at for at, pair in enumerate(zip(old.strides, new.strides, strict=True)) if contradict(*pair)]
    if not clashes and not contradict(old.offset, new.offset):
        rewriter.wrap_result(op, inferred, lambda builder, view: builder.value("memref.cast", [view], declared))
        return
    # No cast leads from one static value to another. Loads and stores went by the type, so the type's values stay.
    if contradict(old.offset, new.offset) or any((declared.shape or ())[at] not in (0, 1) for at in clashes):
        rewriter.warn(op, "the layout of its result type contradicts the op; accesses still follow the type")
    restate = _reinterpret if rewriter.release >= _FIRST_STRIDED_METADATA else _cast_twice
    rewriter.wrap_result(op, inferred, lambda builder, view: restate(builder, view, declared, old, rewriter))


def _reinterpret(
    builder: ir.Builder, view: ir.Value, type: ir.MemRefType, layout: Strides, rewriter: StepRewriter
) -> ir.Value:
    """`view` as `type`. What that leaves dynamic is taken from `view`."""
    rank = len(layout.strides)
    lists = [(layout.offset,), type.shape or (), layout.strides]
    groups: list[list[ir.Value]] = [[], [], []]
    if any(ir.DYNAMIC in values for values in lists):
        base = replace(type, shape=(), layout=None)
        _, offset, *rest = builder.op(
            "memref.extract_strided_metadata", [view], [base, *[ir.INDEX] * (1 + 2 * rank)]
        ).results
        for group, values, actual in zip(groups, lists, ([offset], rest[:rank], rest[rank:]), strict=True):
            group += [each for each, value in zip(actual, values, strict=True) if value == ir.DYNAMIC]
    attributes = {name: ir.i64_array(values) for name, values in zip(SLICE_LISTS, lists, strict=True)}
    cast = builder.op("memref.reinterpret_cast", [], [type], attributes)
    rewriter.set_segments(cast, [[view], *groups])
    return cast.result


def _cast_twice(
    builder: ir.Builder, view: ir.Value, type: ir.MemRefType, layout: Strides, rewriter: StepRewriter
) -> ir.Value:
    unknown = Strides(ir.DYNAMIC, (ir.DYNAMIC,) * len(layout.strides))
    halfway = builder.value("memref.cast", [view], with_strides(type, unknown, rewriter.release))
    return builder.value("memref.cast", [halfway], type)
