"""`vector.transfer_read` and `vector.transfer_write`."""

from collections.abc import Callable
from functools import partial

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, StepRewriter, step

_TRANSFERS = ["vector.transfer_read", "vector.transfer_write"]
_FIRST_WITH_UNBOUNDED_BROADCASTS = 20


def _example(shape: str) -> str:
    return f"""
        %0 = "vector.transfer_read"(%m, %i, %j, %padding, %mask) {{permutation_map = affine_map<(i, j) -> (j, i)>,
            operand_segment_sizes = dense<[1, 2, 1, 1]> : vector<4xi32>}}
            : (memref<?x?xf32>, index, index, f32, vector<{shape}xi1>) -> vector<{shape}xf32>
    """


def _reorder_mask(op: ir.Op, rewriter: StepRewriter, applies: Callable[[ir.Type, ir.Type], bool]) -> None:
    """Transpose a mask from the order of the vector to that of the memory, if `applies` to the two types."""
    results = op.attribute("permutation_map", ir.AffineMapAttr).results
    vector = (op.result if op.name == "vector.transfer_read" else op.operands[0]).shaped_type
    memory_dims = [each.position for each in results if isinstance(each, ir.Dim)]
    if memory_dims == sorted(memory_dims) or not rewriter.segments(op)[-1]:
        return
    mask = op.operands[-1]
    sizes = tuple(size for size, each in zip(vector.shape or (), results, strict=False) if isinstance(each, ir.Dim))
    if mask.shaped_type.shape != sizes:
        return
    order = sorted(range(len(sizes)), key=memory_dims.__getitem__)
    reordered = ir.VectorType(tuple(sizes[dim] for dim in order), ir.I1)
    if applies(mask.type, reordered):
        builder = rewriter.before(op)
        op.operands[-1] = builder.value("vector.transpose", [mask], reordered, transp=ir.integer_list(order))


def _restore_mask(op: ir.Op, rewriter: StepRewriter, *, is_square: bool) -> None:
    """Transpose a mask from the order of the memory to that of the vector."""
    results = op.attribute("permutation_map", ir.AffineMapAttr).results
    vector = (op.result if op.name == "vector.transfer_read" else op.operands[0]).shaped_type
    memory_dims = [each.position for each in results if isinstance(each, ir.Dim)]
    if memory_dims == sorted(memory_dims) or not rewriter.segments(op)[-1]:
        return
    mask = op.operands[-1]
    sizes = tuple(size for size, each in zip(vector.shape or (), results, strict=False) if isinstance(each, ir.Dim))
    order = [sorted(memory_dims).index(dim) for dim in memory_dims]
    shape = mask.shaped_type.shape or ()
    if tuple(shape[dim] for dim in order) == sizes and (shape == sizes) == is_square:
        op.operands[-1] = rewriter.before(op).value(
            "vector.transpose", [mask], ir.VectorType(sizes, ir.I1), transp=ir.integer_list(order)
        )


@step(
    "vector.mask-in-memory-order",
    release=16,
    reason="The dimensions of a transfer's mask are in the order of the memory, and no longer of the vector.",
    ops=_TRANSFERS,
    back=partial(_restore_mask, is_square=False),
    example=_example("2x3"),
)
def mask_in_memory_order(op: ir.Op, rewriter: StepRewriter) -> None:
    _reorder_mask(op, rewriter, lambda old, new: old != new)


@step(
    "vector.square-mask-in-memory-order",
    release=16,
    reason="A transfer's mask is in the order of the memory, also where both orders give it the same type.",
    ops=_TRANSFERS,
    look_alike=True,
    same_change_as="vector.mask-in-memory-order",
    back=partial(_restore_mask, is_square=True),
    example=_example("2x2"),
)
def square_mask_in_memory_order(op: ir.Op, rewriter: StepRewriter) -> None:
    _reorder_mask(op, rewriter, lambda old, new: old == new)


@step(
    "vector.required-in-bounds",
    release=19,
    upstream="97049",
    landed=("2024-06-28", "2024-07-17"),
    reason="A transfer needs `in_bounds`, whose absence meant that any dimension may be out of bounds.",
    ops=_TRANSFERS,
    covers=["in_bounds"],
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "vector.transfer_read"(%m, %i, %padding) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>,
            permutation_map = affine_map<(i) -> (0, i)>}> : (memref<?xf32>, index, f32) -> vector<2x4xf32>
    """,
)
def required_in_bounds(op: ir.Op, rewriter: StepRewriter) -> None:
    if "in_bounds" in op.attributes:
        return
    # A broadcast dimension cannot leave the bounds. LLVM 19 wants that said, and later parsers fill in `false`.
    must_say = not rewriter.target.has_changes_of(_FIRST_WITH_UNBOUNDED_BROADCASTS)
    results = op.attribute("permutation_map", ir.AffineMapAttr).results
    op.attributes["in_bounds"] = ir.ArrayAttr(tuple(ir.bool_attr(must_say and each == 0) for each in results))
