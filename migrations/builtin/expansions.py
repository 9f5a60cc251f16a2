"""What every dialect gained, in the ways that older releases said it."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import Blocked, Everywhere, Step, StepRewriter, expansion
from irupgrade.chain.step import NodeRewrite
from irupgrade.revisions.features import FIRST_WITH_NODE, FIRST_WITH_PROPERTIES


def _start_of_range(node: ir.Node) -> ir.Node | None:
    if not isinstance(node, ir.FileRangeLoc):
        return None
    line, column = (*node.numbers, 0, 0)[:2]
    return ir.FileLoc(node.file, line, column)


location_ranges = Step(
    id="builtin.location-ranges",
    release=FIRST_WITH_NODE["FileRangeLoc"],
    reason="A location that is a range becomes the place where it starts.",
    action=Everywhere(_start_of_range),
    example='%0 = "arith.negf"(%x) : (f32) -> f32 loc("a.py":1:2 to 3:4)',
    is_only_down=True,
)


@expansion(
    "builtin.properties",
    release=FIRST_WITH_PROPERTIES,
    reason="The properties of an op without a schema become attributes.",
    ops=["*"],
    example='"mine.op"() <{size = 1}> : () -> ()',
)
def properties(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.properties is None:
        return
    if not isinstance(op.properties, ir.DictionaryAttr):
        raise Blocked(
            f"its properties are no dictionary of attributes, and before LLVM {rewriter.release} there is nothing else",
            "Have the producer print generic syntax, or give the dialect's schema with --schema.",
        )
    op.attributes, op.properties = dict(op.properties.entries) | op.attributes, None


def _inlining_resources(module: ir.Module) -> NodeRewrite:
    """The module loses its blobs, since a release that has no resources cannot read their block either."""
    blobs = {each.key: each.value for each in module.resources if each.owner == "builtin"}
    module.resources = [each for each in module.resources if each.owner != "builtin"]

    def inline(node: ir.Node) -> ir.Node | None:
        if not isinstance(node, ir.DenseResourceAttr) or not isinstance(blob := blobs.get(node.key), ir.Blob):
            return None
        if node.type.element == ir.I1:  # a resource has a byte for each
            return ir.dense_of(node.type, list(bytes(blob.data)))
        return ir.DenseElementsAttr(node.type, blob.data)

    return inline


inline_resources = Step(
    id="builtin.inline-resources",
    release=FIRST_WITH_NODE["DenseResourceAttr"],
    reason="A `dense_resource` becomes `dense`, with its data in place.",
    action=Everywhere(per_module=_inlining_resources),
    example="""
        %0 = "arith.constant"() {value = dense_resource<__elided__> : tensor<4xf32>} : () -> tensor<4xf32>
    """,
    is_only_down=True,
)

EXPANSIONS: list[Step] = [location_ranges, properties, inline_resources]
