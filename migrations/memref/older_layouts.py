"""Layouts that older releases cannot spell, or spell otherwise."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import Everywhere, Step
from irupgrade.revisions.features import FIRST_WITH_NODE

from .layouts import as_map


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
