"""Taking an op out of its `vector.mask`."""

from irupgrade import ir
from irupgrade.chain import Blocked, StepRewriter

from ..arith.building import select
from ..arith.constants import identity_of, splat_constant
from .kinds import combiner_of, kind_of

REDUCTIONS = ("vector.reduction", "vector.multi_reduction")


def mask_around(op: ir.Op) -> ir.Op | None:
    parent = op.parent_op
    return parent if parent is not None and parent.name == "vector.mask" else None


def hoist(op: ir.Op, mask: ir.Op, rewriter: StepRewriter) -> None:
    """`op` takes the place of the mask around it, and its very results, so that they can be wrapped."""
    assert mask.parent is not None
    mask.regions[0].entry.remove(op)
    mask.parent.insert(op, mask)
    op.results = mask.results
    for result in op.results:
        result.owner = op
    rewriter.erase(mask)


def unmask_reduction(op: ir.Op, mask: ir.Op, rewriter: StepRewriter) -> None:
    """The lanes that are off get the value that changes nothing."""
    kind, source = kind_of(op), op.operands[0]
    element = source.shaped_type.element
    identity = identity_of(combiner_of(kind, element), element)
    if identity is None:
        raise Blocked(f"`{kind}` is not defined for its elements", "Use a kind that suits the element type.")
    build = rewriter.before(mask)
    op.operands[0] = select(build, mask.operands[0], source, splat_constant(build, source.type, identity))
    hoist(op, mask, rewriter)
