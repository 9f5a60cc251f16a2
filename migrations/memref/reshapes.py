"""The result layouts of `collapse_shape` and `expand_shape`."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, StepRewriter, step

from ..builtin.reshapes import cast_if_same_rank, index_constant, ranked_shape, reassociation
from .layouts import Strides, contradict, has_no_layout, memref_of, multiply, strides_of, with_strides
from .older_reshapes import with_layouts_of_14
from .retyping import retype

_RESHAPES = ("memref.collapse_shape", "memref.expand_shape")
_FIRST_TO_FOLD_ZERO = 19  # before it, 0 times a dynamic value was dynamic


def _collapsed(source: Strides, shape: tuple[int, ...], groups: list[list[int]]) -> Strides:
    """A group moves as its last dimension that is not 1, and a dynamic one may turn out to be 1."""
    strides = []
    for group in groups:
        last = next((position for position in reversed(group) if shape[position] != 1), group[0])
        strides.append(ir.DYNAMIC if shape[last] == ir.DYNAMIC and last != group[0] else source.strides[last])
        if _has_gap(source, shape, group, strides[-1]):
            raise Blocked(
                "it collapses dimensions that are not contiguous in memory, which no single stride can describe",
                "Copy the memref into a contiguous one first.",
            )
    return Strides(source.offset, tuple(strides))


def _has_gap(source: Strides, shape: tuple[int, ...], group: list[int], stride: int) -> bool:
    for inner, outer in pairwise(reversed(group)):
        stride = multiply(stride, shape[inner] or ir.DYNAMIC)
        if shape[outer] != 1 and contradict(stride, source.strides[outer]):
            return True
    return False


def _expanded(source: Strides, shape: tuple[int, ...], groups: list[list[int]], release: int) -> Strides:
    strides = [1] * len(shape)
    for stride, group in zip(source.strides, groups, strict=True):
        for position in reversed(group):
            strides[position] = stride
            if stride != ir.DYNAMIC or release >= _FIRST_TO_FOLD_ZERO:
                stride = multiply(stride, shape[position])
    return Strides(source.offset, tuple(strides))


def _inferred_type(op: ir.Op, release: int) -> ir.MemRefType:
    source, declared = memref_of(op.operands[0]), memref_of(op.result)
    if has_no_layout(source):
        return replace(declared, layout=None)
    layout = strides_of(source)
    if layout is None:
        return declared
    if op.name == "memref.collapse_shape":
        layout = _collapsed(layout, ranked_shape(op.operands[0]), reassociation(op))
    else:
        layout = _expanded(layout, ranked_shape(op.result), reassociation(op), release)
    return with_strides(declared, layout, release)


@step(
    "memref.reshape-layouts",
    release=15,
    lifted_in=16,
    reason="`collapse_shape` and `expand_shape` infer their strides by new rules.",
    ops=_RESHAPES,
    back=with_layouts_of_14,
    example="""
        %0 = "memref.collapse_shape"(%m) {reassociation = [[0], [1, 2]]}
            : (memref<4x?x2xf32, affine_map<(d0, d1, d2)[s0] -> (d0 * s0 + d1 * 2 + d2)>>) -> memref<4x?xf32>
    """,
)
def reshape_layouts(op: ir.Op, rewriter: StepRewriter) -> None:
    declared, inferred = memref_of(op.result), _inferred_type(op, rewriter.release)
    if strides_of(inferred) != strides_of(declared) or (has_no_layout(declared) and not has_no_layout(inferred)):
        retype(op, rewriter, inferred)


@step(
    "memref.reshape-strided-layouts",
    release=16,
    reason="The layout that `collapse_shape` and `expand_shape` infer is `strided<...>`, and no longer an affine map.",
    ops=_RESHAPES,
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "memref.expand_shape"(%m) {reassociation = [[0, 1]]}
            : (memref<8xf32, affine_map<(d0) -> (d0 * 2 + 3)>>)
            -> memref<2x4xf32, affine_map<(d0, d1) -> (d0 * 8 + d1 * 2 + 3)>>
    """,
)
def reshape_strided_layouts(op: ir.Op, rewriter: StepRewriter) -> None:
    retype(op, rewriter, _inferred_type(op, rewriter.release))


@step(
    "memref.reshape-same-rank",
    release=16,
    lifted_in=19,
    reason="`collapse_shape` and `expand_shape` must change the rank, so one that does not becomes a `cast`.",
    ops=_RESHAPES,
    back=NOTHING_TO_UNDO,
    example='%0 = "memref.collapse_shape"(%m) {reassociation = [[0], [1]]} : (memref<2x4xf32>) -> memref<2x4xf32>',
)
def reshape_same_rank(op: ir.Op, rewriter: StepRewriter) -> None:
    cast_if_same_rank(op, rewriter)


@step(
    "memref.expand-shape-empty-strides",
    release=19,
    reason="The stride that `expand_shape` infers outside an empty dimension is 0, also where the source's is dynamic.",
    ops=["memref.expand_shape"],
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "memref.expand_shape"(%m) <{reassociation = [[0, 1]], static_output_shape = array<i64: 2, 0>}>
            : (memref<0xf32, strided<[?]>>) -> memref<2x0xf32, strided<[?, ?]>>
    """,
)
def expand_shape_empty_strides(op: ir.Op, rewriter: StepRewriter) -> None:
    declared = memref_of(op.result)
    layout = strides_of(declared)
    if 0 not in ranked_shape(op.result) or layout is None or declared == _inferred_type(op, rewriter.release):
        return
    # LLVM 19 cannot spell a stride of 0. The view has no elements, so any offset and strides will do.
    any_value = index_constant(rewriter.before(op), 1)
    offsets, strides = ([any_value] * values.count(ir.DYNAMIC) for values in ((layout.offset,), layout.strides))
    rewriter.rename(op, "memref.reinterpret_cast")
    rewriter.set_segments(op, [op.operands[:1], offsets, op.operands[1:], strides])
    del op.attributes["reassociation"]
    op.attributes["static_offsets"] = ir.i64_array([layout.offset])
    op.attributes["static_sizes"] = op.attributes.pop("static_output_shape")
    op.attributes["static_strides"] = ir.i64_array(layout.strides)
