"""A vector that is loaded or stored may not have more dimensions than the memref."""

from dataclasses import replace

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, StepRewriter, step


@step(
    "vector.memory-rank",
    release=21,
    landed=("2025-01-29", "2025-04-30"),
    reason="`load` and `store` need a memref of at least the vector's rank.",
    ops=["vector.load", "vector.store"],
    back=NOTHING_TO_UNDO,
    example='%0 = "vector.load"(%m, %i) : (memref<8xf32>, index) -> vector<1x4xf32>',
)
def memory_rank(op: ir.Op, rewriter: StepRewriter) -> None:
    is_load = op.name == "vector.load"
    vector, memory = (op.result, op.operands[0]) if is_load else op.operands[:2]
    type = vector.type
    if not isinstance(type, ir.VectorType) or (excess := len(type.shape) - len(memory.shaped_type.shape or ())) <= 0:
        return
    if memory.shaped_type.element == type:
        rewriter.rename(op, "memref.load" if is_load else "memref.store")
        return
    if any(type.shape[dim] != 1 or dim in type.scalable for dim in range(excess)):
        raise Blocked(
            "its vector extends along dimensions that the memref does not have",
            "Access a vector of the memref's rank, and reshape it with `vector.shape_cast`.",
        )
    lower = replace(type, shape=type.shape[excess:], scalable=tuple(dim - excess for dim in type.scalable))
    if is_load:
        rewriter.wrap_result(op, lower, lambda builder, value: builder.value("vector.shape_cast", [value], type))
    else:
        op.operands[0] = rewriter.before(op).value("vector.shape_cast", [vector], lower)
