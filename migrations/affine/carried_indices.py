"""The values that `affine.for` carries from one iteration to the next are no longer dimensions."""

from dataclasses import replace

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, StepRewriter, step

from .identifiers import APPLICATIONS, FIRST_INDEX

PLAIN_ACCESSES = {
    "affine.load": "memref.load",
    "affine.store": "memref.store",
    "affine.vector_load": "vector.load",
    "affine.vector_store": "vector.store",
}


def indices_of(op: ir.Op) -> list[ir.Value]:
    """The operands that must be dimensions or symbols."""
    if op.name == "affine.for":
        return op.operands[: len(op.operands) - len(op.results)]
    return [each for each in op.operands[FIRST_INDEX.get(op.name, 0) :] if each.type == ir.INDEX]


def _depend_on_carried_value(indices: list[ir.Value]) -> bool:
    pending, seen = indices[:], set(indices)
    while pending:
        value = pending.pop()
        owner = value.owner
        if isinstance(owner, ir.Op) and owner.name in APPLICATIONS:
            pending += set(owner.operands) - seen
            seen.update(owner.operands)
        elif isinstance(owner, ir.Block) and value is not owner.arguments[0]:
            loop = owner.parent.parent if owner.parent else None
            if loop is not None and loop.name == "affine.for":
                return True
    return False


def make_plain(op: ir.Op, rewriter: StepRewriter) -> None:
    """Turn an affine access into one that takes any indices."""
    indices = indices_of(op)
    access, builder = op.attribute("map", ir.AffineMapAttr), rewriter.before(op)
    op.operands[FIRST_INDEX[op.name] :] = [
        builder.value("affine.apply", indices, ir.INDEX, map=replace(access, results=(each,)))
        for each in access.results
    ]
    del op.attributes["map"]
    rewriter.rename(op, PLAIN_ACCESSES[op.name])


@step(
    "affine.carried-indices",
    release=21,
    landed=("2025-01-29", "2025-06-09"),
    reason="An index that `for` carries in `iter_args` is not a dimension, so an access by it is not affine.",
    ops=[*FIRST_INDEX, "affine.for", "affine.if", "affine.parallel"],
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "affine.for"(%first) <{lowerBoundMap = affine_map<() -> (0)>, operandSegmentSizes = array<i32: 0, 0, 1>,
            step = 1 : index, upperBoundMap = affine_map<() -> (4)>}> ({
        ^bb0(%i: index, %at: index):
          %next = "affine.load"(%m, %at) <{map = affine_map<(i) -> (i + 1)>}> : (memref<8xindex>, index) -> index
          "affine.yield"(%next) : (index) -> ()
        }) : (index) -> index
    """,
)
def carried_indices(op: ir.Op, rewriter: StepRewriter) -> None:
    if not _depend_on_carried_value(indices_of(op)):
        return
    if op.name not in PLAIN_ACCESSES:
        raise Blocked(
            "it takes a value that a loop carries in `iter_args` for a dimension",
            "Lower it with the old release's --lower-affine.",
        )
    make_plain(op, rewriter)
