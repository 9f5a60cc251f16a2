"""The ways back of `collapse_shape` and `expand_shape`."""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import pairwise

from irupgrade import ir
from irupgrade.chain import Blocked, StepRewriter, expansion

from ..builtin.index_lists import SLICE_LISTS
from ..builtin.reshapes import (
    cast_if_same_rank,
    drop_output_shape,
    needs_output_shape,
    output_sizes,
    ranked_shape,
    reassociation,
)
from .layouts import (
    Strides,
    as_map,
    contiguous,
    contradict,
    has_no_layout,
    memref_of,
    multiply,
    strides_of,
    with_strides,
)
from .retyping import retype


@expansion(
    "memref.collapse-unit-strides",
    release=20,
    reason="`collapse_shape` checks the strides of unit dimensions too, so a `cast` hides those that leave a gap.",
    ops=["memref.collapse_shape"],
    example="""
        %0 = "memref.collapse_shape"(%m) <{reassociation = [[0, 1]]}>
            : (memref<1x4xf32, strided<[512, 1]>>) -> memref<4xf32, strided<[1]>>
    """,
)
def collapse_unit_strides(op: ir.Op, rewriter: StepRewriter) -> None:
    source, shape = memref_of(op.operands[0]), ranked_shape(op.operands[0])
    layout, collapsed = strides_of(source), strides_of(memref_of(op.result))
    if layout is None or collapsed is None or has_no_layout(source):
        return
    strides = list(layout.strides)
    for group, stride in zip(reassociation(op), collapsed.strides, strict=True):
        for inner, outer in pairwise(reversed(group)):
            stride = multiply(stride, shape[inner])
            if shape[outer] == 1 and contradict(stride, strides[outer]):
                strides[outer] = ir.DYNAMIC
    if tuple(strides) != layout.strides:
        hidden = with_strides(source, Strides(layout.offset, tuple(strides)), rewriter.release)
        op.operands[0] = rewriter.before(op).value("memref.cast", op.operands[:1], hidden)


def without_output_shape(op: ir.Op, rewriter: StepRewriter) -> None:
    if "static_output_shape" not in op.attributes:
        return
    if needs_output_shape(op):
        _to_reinterpret_cast(op, rewriter)
    else:
        drop_output_shape(op)


def _to_reinterpret_cast(op: ir.Op, rewriter: StepRewriter) -> None:
    source, shape, builder = op.operands[0], ranked_shape(op.result), rewriter.before(op)
    layout, groups = strides_of(memref_of(op.result)), reassociation(op)
    if layout is None:
        raise ir.Malformed("its result has no strided layout")
    base = replace(memref_of(source), shape=(), layout=None)
    metadata = builder.op("memref.extract_strided_metadata", [source], [base, *[ir.INDEX] * (1 + 2 * len(groups))])
    sizes, strides = output_sizes(op, builder), {}
    for stride, group in zip(metadata.results[-len(groups) :], groups, strict=True):
        strides[group[-1]] = stride
        for inner, outer in pairwise(reversed(group)):
            strides[outer] = builder.value("arith.muli", [strides[inner], sizes[inner]], ir.INDEX)
    lists = [(layout.offset,), shape, layout.strides]
    values = [metadata.results[1:2], sizes, [strides[at] for at in range(len(shape))]]
    operands: list[list[ir.Value]] = [[source]]
    for name, stated, actual in zip(SLICE_LISTS, lists, values, strict=True):
        op.attributes[name] = ir.i64_array(stated)
        operands.append([value for value, each in zip(actual, stated, strict=True) if each == ir.DYNAMIC])
    del op.attributes["static_output_shape"], op.attributes["reassociation"]
    rewriter.set_segments(op, operands)
    rewriter.rename(op, "memref.reinterpret_cast")


def with_layouts_of_14(op: ir.Op, rewriter: StepRewriter) -> None:
    """LLVM 14 infers the collapsed type from the expanded one, whichever of the two is the result."""
    if cast_if_same_rank(op, rewriter):
        return
    collapses = op.name == "memref.collapse_shape"
    declared = [memref_of(op.operands[0]), memref_of(op.result)]
    expanded, collapsed = declared if collapses else reversed(declared)
    layout, shape = strides_of(expanded), expanded.shape or ()
    if layout is None or (has_no_layout(expanded) and has_no_layout(collapsed)):
        return
    if not has_no_layout(expanded) and layout == contiguous(shape) and ir.DYNAMIC in layout.strides:
        # It would take the dynamic strides for those of the identity, but not if the offset is unknown too.
        layout = replace(layout, offset=ir.DYNAMIC)
        expanded = with_strides(expanded, layout, rewriter.release)
    if layout == contiguous(shape):
        collapsed = replace(collapsed, layout=None)
    else:
        strides = tuple(_collapsed_stride(layout, shape, group) for group in reassociation(op))
        collapsed = _simplified(collapsed, Strides(layout.offset, strides), rewriter.release)
    source, result = (expanded, collapsed) if collapses else (collapsed, expanded)
    if source != declared[0]:
        op.operands[0] = _cast(rewriter.before(op), op.operands[0], source)
    retype(op, rewriter, result)


def _simplified(type: ir.MemRefType, layout: Strides, release: int) -> ir.MemRefType:
    """Simplifying a map moves the offset's symbol to the end, if that is its only symbol."""
    if layout.offset != ir.DYNAMIC or ir.DYNAMIC in layout.strides or not layout.strides:
        return with_strides(type, layout, release)
    (position,) = as_map(replace(layout, offset=0)).results
    return replace(type, layout=ir.AffineMapAttr(len(layout.strides), 1, (ir.Binary("+", position, ir.Symbol(0)),)))


def _collapsed_stride(layout: Strides, shape: tuple[int, ...], group: list[int]) -> int:
    if len(group) > 1 and any(shape[at] == ir.DYNAMIC for at in group):
        return ir.DYNAMIC
    for outer, inner in pairwise(group):
        if not ir.DYNAMIC != layout.strides[outer] == multiply(layout.strides[inner], shape[inner]):
            size = math.prod(shape[at] for at in group)
            raise Blocked(
                f"LLVM 14 cannot tell from the strides that these {size} elements are evenly spaced",
                "Name a target from LLVM 15 on, or copy the memref into a contiguous one first.",
            )
    return layout.strides[group[-1]]


def _cast(builder: ir.Builder, view: ir.Value, type: ir.MemRefType) -> ir.Value:
    old, new = strides_of(memref_of(view)), strides_of(type)
    if old is None or new is None or any(map(contradict, (old.offset, *old.strides), (new.offset, *new.strides))):
        raise Blocked("LLVM 14 infers other strides for its source", "Name a target from LLVM 15 on.")
    return builder.value("memref.cast", [view], type)
