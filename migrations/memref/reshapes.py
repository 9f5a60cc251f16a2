"""The result layouts of `collapse_shape` and `expand_shape`."""

from __future__ import annotations

from dataclasses import replace

from irupgrade import ir
from irupgrade.chain import StepRewriter, step

from ..builtin.reshapes import ranked_shape, reassociation
from .layouts import Strides, memref_of, multiply, strides_of, with_strides
from .retyping import retype

_RESHAPES = ("memref.collapse_shape", "memref.expand_shape")


def _collapsed(source: Strides, shape: tuple[int, ...], groups: list[list[int]]) -> Strides:
    """A group moves as its last dimension that is not 1, and a dynamic one may turn out to be 1."""
    strides = []
    for group in groups:
        last = next((position for position in reversed(group) if shape[position] != 1), group[0])
        strides.append(ir.DYNAMIC if shape[last] == ir.DYNAMIC and last != group[0] else source.strides[last])
    return Strides(source.offset, tuple(strides))


def _expanded(source: Strides, shape: tuple[int, ...], groups: list[list[int]]) -> Strides:
    strides = [1] * len(shape)
    for stride, group in zip(source.strides, groups, strict=True):
        for position in reversed(group):
            strides[position], stride = stride, multiply(stride, shape[position])
    return Strides(source.offset, tuple(strides))


def _inferred_type(op: ir.Op, release: int) -> ir.MemRefType:
    source, declared = memref_of(op.operands[0]), memref_of(op.result)
    if source.layout is None:
        return replace(declared, layout=None)
    layout = strides_of(source)
    if layout is None:
        return declared
    if op.name == "memref.collapse_shape":
        layout = _collapsed(layout, ranked_shape(op.operands[0]), reassociation(op))
    else:
        layout = _expanded(layout, ranked_shape(op.result), reassociation(op))
    return with_strides(declared, layout, release)


@step(
    "memref.reshape-layouts",
    release=15,
    lifted_in=16,
    reason="`collapse_shape` and `expand_shape` infer their sizes and strides by new rules.",
    ops=_RESHAPES,
    example="""
        %0 = "memref.collapse_shape"(%m) {reassociation = [[0, 1]]}
            : (memref<4x1xf32, affine_map<(d0, d1) -> (d0 * 8 + d1)>>)
            -> memref<?xf32, affine_map<(d0)[s0] -> (d0 * s0)>>
    """,
)
def reshape_layouts(op: ir.Op, rewriter: StepRewriter) -> None:
    inferred = _inferred_type(op, rewriter.release)
    if strides_of(inferred) != strides_of(memref_of(op.result)):
        retype(op, rewriter, inferred)


@step(
    "memref.reshape-strided-layouts",
    release=16,
    reason="The layout that `collapse_shape` and `expand_shape` infer is `strided<...>`, and no longer an affine map.",
    ops=_RESHAPES,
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
    example='%0 = "memref.collapse_shape"(%m) {reassociation = [[0], [1]]} : (memref<2x4xf32>) -> memref<2x4xf32>',
)
def reshape_same_rank(op: ir.Op, rewriter: StepRewriter) -> None:
    if len(ranked_shape(op.operands[0])) == len(ranked_shape(op.result)):
        del op.attributes["reassociation"]
        rewriter.rename(op, "memref.cast")
