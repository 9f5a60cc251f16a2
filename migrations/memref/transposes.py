"""The result layout of `transpose`."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import StepRewriter, step

from .layouts import Strides, memref_of, strides_of, symbols_in_order, with_strides
from .retyping import retype


def _inferred_type(op: ir.Op, release: int) -> ir.MemRefType:
    source = strides_of(memref_of(op.operands[0]))
    dimensions = op.attribute("permutation", ir.AffineMapAttr).results
    if source is None:
        return memref_of(op.result)
    strides = tuple(source.strides[each.position] for each in dimensions if isinstance(each, ir.Dim))
    return with_strides(memref_of(op.result), Strides(source.offset, strides), release)


def _passes_for_strided(type: ir.MemRefType) -> bool:
    """From LLVM 18 on, another spelling of the inferred layout will do if both simplify to the same affine map."""
    if type.layout is None:
        return len(type.shape or ()) != 1
    if not isinstance(type.layout, ir.AffineMapAttr):
        return True
    return symbols_in_order(type.layout) if type.shape else type.layout.results == (0,)


@step(
    "memref.transpose-strides",
    release=16,
    reason="`transpose` infers a `strided<...>`, and permutes the strides as the sizes, no longer by the inverse.",
    ops=["memref.transpose"],
    example="""
        %0 = "memref.transpose"(%m) {permutation = affine_map<(d0, d1, d2) -> (d1, d2, d0)>}
            : (memref<2x2x2xf32>) -> memref<2x2x2xf32, affine_map<(d0, d1, d2) -> (d1 * 4 + d2 * 2 + d0)>>
    """,
)
def transpose_strides(op: ir.Op, rewriter: StepRewriter) -> None:
    declared, inferred = memref_of(op.result), _inferred_type(op, rewriter.release)
    if strides_of(inferred) != strides_of(declared) or not _passes_for_strided(declared):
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
