"""The result layout of `transpose`."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, StepRewriter, step

from ..builtin.reshapes import ranked_shape
from .layouts import Strides, as_map, memref_of, strides_of, symbols_in_order, with_strides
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


def _to_swaps(op: ir.Op, rewriter: StepRewriter) -> None:
    """A permutation and its inverse agree where it only swaps pairs, so any other is made of several swaps."""
    dimensions = op.attribute("permutation", ir.AffineMapAttr).results
    order = [each.position for each in dimensions if isinstance(each, ir.Dim)]
    declared, builder = memref_of(op.result), rewriter.before(op)
    while misplaced := [at for at, source in enumerate(order) if order[source] != at]:
        swap = list(range(len(order)))
        swap[misplaced[0]], swap[order[misplaced[0]]] = order[misplaced[0]], misplaced[0]
        permutation = ir.AffineMapAttr.selecting(len(swap), swap)
        swapped = _swapped_type(op.operands[0], swap)
        op.operands[0] = builder.value("memref.transpose", op.operands[:1], swapped, permutation=permutation)
        order = [swap[source] for source in order]
        op.attributes["permutation"] = ir.AffineMapAttr.selecting(len(order), order)
    inferred = _swapped_type(op.operands[0], order)
    if inferred != declared:
        rewriter.wrap_result(op, inferred, lambda after, view: after.value("memref.cast", [view], declared))


def _swapped_type(source: ir.Value, swaps: list[int]) -> ir.MemRefType:
    type, shape = memref_of(source), ranked_shape(source)
    layout = strides_of(type)
    if layout is None:
        raise ir.Malformed("its source has no strided layout")
    return ir.memref_type(tuple(shape[at] for at in swaps), type.element, as_map(layout, swaps), type.memory_space)


@step(
    "memref.transpose-strides",
    release=16,
    reason="`transpose` infers a `strided<...>`, and permutes the strides as the sizes, no longer by the inverse.",
    ops=["memref.transpose"],
    back=_to_swaps,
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
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "memref.transpose"(%m) {permutation = affine_map<(d0, d1) -> (d1, d0)>}
            : (memref<2x4xf32>) -> memref<4x2xf32, affine_map<(d0, d1) -> (d1 * 4 + d0)>>
    """,
)
def transpose_strided_layout(op: ir.Op, rewriter: StepRewriter) -> None:
    retype(op, rewriter, _inferred_type(op, rewriter.release))
