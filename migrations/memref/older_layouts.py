"""Layouts that older releases cannot spell, or spell otherwise."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import Everywhere, Step, StepRewriter, expansion
from irupgrade.revisions.features import FIRST_WITH_NODE

from .layouts import Strides, as_map, contradict, memref_of, strides_of, with_strides


def _to_affine_map(node: ir.Node) -> ir.Node | None:
    if isinstance(node, ir.StridedLayoutAttr) and 0 not in node.strides:  # a map with such a stride is not strided
        return as_map(node)
    if isinstance(node, ir.MemRefType) and isinstance(node.layout, ir.AffineMapAttr) and node.layout.is_identity:
        return ir.memref_type(node.shape, node.element, None, node.memory_space)
    return None


strided_layouts = Step(
    id="memref.strided-layouts",
    release=FIRST_WITH_NODE["StridedLayoutAttr"],
    reason="A `strided<...>` layout becomes an affine map.",
    action=Everywhere(_to_affine_map),
    example='%0 = "memref.cast"(%m) : (memref<2x4xf32>) -> memref<2x4xf32, strided<[?, 1], offset: ?>>',
    is_only_down=True,
)


@expansion(
    "memref.stricter-casts",
    release=23,
    reason="A `cast` that changes a unit dimension's stride takes two, and one between unranked memrefs goes.",
    ops=["memref.cast"],
    example='%0 = "memref.cast"(%m) : (memref<1x4xf32, strided<[9, 1]>>) -> memref<1x4xf32>',
)
def stricter_casts(op: ir.Op, rewriter: StepRewriter) -> None:
    source = op.operands[0]
    if source.shaped_type.shape is None or op.result.shaped_type.shape is None:
        if source.type == op.result.type:
            rewriter.replace(op, [source])
        return
    old, new = strides_of(memref_of(source)), strides_of(memref_of(op.result))
    if old is None or new is None or not any(map(contradict, old.strides, new.strides)):
        return
    strides = tuple(ir.DYNAMIC if contradict(*pair) else pair[0] for pair in zip(old.strides, new.strides, strict=True))
    halfway = with_strides(memref_of(source), Strides(old.offset, strides), rewriter.release)
    op.operands[0] = rewriter.before(op).value("memref.cast", [source], halfway)
