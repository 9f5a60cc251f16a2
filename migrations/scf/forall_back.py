"""The ways back from `scf.forall` to the first `scf.foreach_thread`."""

from irupgrade import ir
from irupgrade.chain import Blocked, StepRewriter

from ..arith.building import same_type
from ..arith.constants import index_values, splat_constant

DESTINATION = 1  # among the operands of tensor.parallel_insert_slice
_BOUNDS = ("staticLowerBound", "staticUpperBound", "staticStep")


def count_threads(op: ir.Op, rewriter: StepRewriter) -> None:
    """Threads count from 0 in steps of 1, and the body works out the induction variables from that."""
    if "staticUpperBound" not in op.attributes:
        return
    *dynamic, outputs = rewriter.segments(op)
    lowers, uppers, steps = (op.integers(name) for name in _BOUNDS)
    before, body = rewriter.before(op), op.regions[0].entry
    counts = index_values(before, uppers, dynamic[1])
    if set(lowers) - {0} or set(steps) - {1}:
        starts, strides = index_values(before, lowers, dynamic[0]), index_values(before, steps, dynamic[2])
        inside, zero = rewriter.at_start(body, op), splat_constant(before, ir.INDEX, 0)
        for at, (start, stride) in enumerate(zip(starts, strides, strict=True)):
            extent = same_type(before, "arith.maxsi", same_type(before, "arith.subi", counts[at], start), zero)
            counts[at] = _divide_upward(before, extent, stride)
            variable = body.arguments[at]
            body.arguments[at] = thread = ir.Value(ir.INDEX, body, variable.location)
            offset = same_type(inside, "arith.muli", thread, stride)
            rewriter.replace_uses(variable, same_type(inside, "arith.addi", start, offset))
    for name in _BOUNDS:
        del op.attributes[name]
    rewriter.set_segments(op, [counts, outputs])


def _divide_upward(build: ir.Builder, extent: ir.Value, stride: ir.Value) -> ir.Value:
    spare = same_type(build, "arith.subi", stride, splat_constant(build, ir.INDEX, 1))
    return same_type(build, "arith.divui", same_type(build, "arith.addi", extent, spare), stride)


def insert_directly(op: ir.Op, rewriter: StepRewriter) -> None:
    """Each result was that of one insert, in their order."""
    if "operand_segment_sizes" not in op.attributes:
        return
    counts, outputs = rewriter.segments(op)
    body = op.regions[0].entry
    shared, inserts = body.arguments[len(counts) :], body.terminator.regions[0].entry
    by_destination = {insert.operands[DESTINATION]: insert for insert in inserts.ops}
    if len(inserts.ops) != len(shared) or by_destination.keys() != set(shared):
        raise Blocked(
            f"before LLVM {rewriter.release} its threads insert exactly once into each result",
            "Use a loop for each insert.",
        )
    for argument, output in zip(shared, outputs, strict=True):
        inserts.remove(by_destination[argument])
        inserts.insert(by_destination[argument])
        rewriter.replace_uses(argument, output)
    del body.arguments[len(counts) :]
    op.operands = counts
    rewriter.drop_segments(op)
