"""The result layout of `transpose`."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import StepRewriter, step

from .layouts import Strides, memref_of, strides_of, with_strides
from .retyping import retype


def _inferred_type(op: ir.Op, release: int) -> ir.MemRefType:
    source = strides_of(memref_of(op.operands[0]))
    dimensions = op.attribute("permutation", ir.AffineMapAttr).results
    if source is None:
        return memref_of(op.result)
    strides = tuple(source.strides[each.position] for each in dimensions if isinstance(each, ir.Dim))
    return with_strides(memref_of(op.result), Strides(source.offset, strides), release)


@step(
    "memref.transpose-strides",
    release=16,
    reason="`transpose` permutes the strides of its result type as it does the sizes, and no longer by the inverse.",
    ops=["memref.transpose"],
    example="""
        %0 = "memref.transpose"(%m) {permutation = affine_map<(d0, d1, d2) -> (d1, d2, d0)>}
            : (memref<2x2x2xf32>) -> memref<2x2x2xf32, affine_map<(d0, d1, d2) -> (d1 * 4 + d2 * 2 + d0)>>
    """,
)
def transpose_strides(op: ir.Op, rewriter: StepRewriter) -> None:
    inferred = _inferred_type(op, rewriter.release)
    if strides_of(inferred) != strides_of(memref_of(op.result)):
        retype(op, rewriter, inferred)


@step(
    "memref.transpose-strided-layout",
    release=16,
    lifted_in=18,
    reason="The result of `transpose` must have a `strided<...>` layout, and not an affine map.",
    ops=["memref.transpose"],
    example="""
        %0 = "memref.transpose"(%m) {permutation = affine_map<(d0, d1) -> (d1, d0)>}
            : (memref<2x4xf32>) -> memref<4x2xf32, affine_map<(d0, d1) -> (d1 * 4 + d0)>>
    """,
)
def transpose_strided_layout(op: ir.Op, rewriter: StepRewriter) -> None:
    retype(op, rewriter, _inferred_type(op, rewriter.release))
