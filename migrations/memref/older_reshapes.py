"""The ways back of `collapse_shape` and `expand_shape`."""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import pairwise

from irupgrade import ir
from irupgrade.chain import Blocked, StepRewriter

from ..builtin.index_lists import SLICE_LISTS
from ..builtin.reshapes import drop_output_shape, needs_output_shape, output_sizes, ranked_shape, reassociation
from .layouts import Strides, contiguous, contradict, has_no_layout, memref_of, multiply, strides_of, with_strides
from .retyping import retype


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
        collapsed = with_strides(collapsed, Strides(layout.offset, strides), rewriter.release)
    source, result = (expanded, collapsed) if collapses else (collapsed, expanded)
    if source != declared[0]:
        op.operands[0] = _cast(rewriter.before(op), op.operands[0], source)
    retype(op, rewriter, result)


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
