"""`scf.foreach_thread` grows into `scf.forall`."""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, StepRewriter, rename_ops, step

from .forall_back import DESTINATION, count_threads, insert_directly


@step(
    "scf.shared-outs",
    release=16,
    upstream="D133114",
    landed="2022-09-02",
    reason="The tensors that `foreach_thread` inserts into become its operands, and arguments of its body.",
    ops=["scf.foreach_thread"],
    covers=["segments"],
    back=insert_directly,
    example="""
        %0 = "scf.foreach_thread"(%n) ({
        ^bb0(%i: index):
          "scf.foreach_thread.perform_concurrently"() ({
            "tensor.parallel_insert_slice"(%part, %whole, %i) {
                operand_segment_sizes = dense<[1, 1, 1, 0, 0]> : vector<5xi32>,
                static_offsets = [-9223372036854775808], static_sizes = [1], static_strides = [1]}
                : (tensor<1xf32>, tensor<4xf32>, index) -> ()
          }) : () -> ()
        }) : (index) -> tensor<4xf32>
    """,
)
def shared_outs(op: ir.Op, rewriter: StepRewriter) -> None:
    if "operand_segment_sizes" in op.attributes:
        return
    body = op.regions[0].entry
    inserts = body.terminator.regions[0].entry.ops  # one for each result
    outputs = [insert.operands[DESTINATION] for insert in inserts]
    if any(output.defining_op and output.defining_op.parent is body for output in outputs):
        raise Blocked(
            "its threads insert into a tensor that each of them defines for itself",
            "Define the destination in front of the loop.",
        )
    for insert, output in zip(inserts, outputs, strict=True):
        insert.operands[DESTINATION] = body.add_argument(output.type, op.location)
    rewriter.set_segments(op, [op.operands, outputs])


@step(
    "scf.thread-dim-mapping",
    release=16,
    upstream="D137413",
    landed=("2022-11-10", "2022-11-12"),
    reason="The integers of `thread_dim_mapping`, which each backend read its own way, give way to `mapping`.",
    ops=["scf.foreach_thread"],
    covers=["thread_dim_mapping"],
    back=NOTHING_TO_UNDO,
    example="""
        "scf.foreach_thread"(%n) ({
        ^bb0(%i: index):
          "scf.foreach_thread.perform_concurrently"() ({^bb0:}) : () -> ()
        }) {thread_dim_mapping = [0]} : (index) -> ()
    """,
)
def thread_dim_mapping(op: ir.Op, rewriter: StepRewriter) -> None:
    if ir.integers_of(op.attributes.pop("thread_dim_mapping", None)):
        rewriter.warn(op, "the hint `thread_dim_mapping` was dropped; name the hardware's dimensions in `mapping`")


@step(
    "scf.forall",
    release=17,
    landed=("2023-02-15", "2023-02-17"),
    reason="`foreach_thread` is renamed `forall`, and `perform_concurrently` `in_parallel`.",
    ops=["scf.foreach_thread", "scf.foreach_thread.perform_concurrently"],
    back=rename_ops(
        {"scf.forall": "scf.foreach_thread", "scf.forall.in_parallel": "scf.foreach_thread.perform_concurrently"}
    ),
    example="""
        "scf.foreach_thread"(%n) ({
        ^bb0(%i: index):
          "scf.foreach_thread.perform_concurrently"() ({^bb0:}) : () -> ()
        }) {operand_segment_sizes = array<i32: 1, 0>} : (index) -> ()
    """,
)
def forall(op: ir.Op, rewriter: StepRewriter) -> None:
    rewriter.rename(op, "scf.forall" if op.name == "scf.foreach_thread" else "scf.forall.in_parallel")


@step(
    "scf.forall-bounds",
    release=17,
    landed=("2023-02-15", "2023-02-17"),
    reason="`forall` takes lower bounds, upper bounds and steps in place of numbers of threads.",
    ops=["scf.forall"],
    back=count_threads,
    example="""
        "scf.foreach_thread"(%m, %n) ({
        ^bb0(%i: index, %j: index):
          "scf.foreach_thread.perform_concurrently"() ({^bb0:}) : () -> ()
        }) {operand_segment_sizes = array<i32: 2, 0>} : (index, index) -> ()
    """,
)
def forall_bounds(op: ir.Op, rewriter: StepRewriter) -> None:
    if "staticUpperBound" in op.attributes:
        return
    counts, outputs = rewriter.segments(op)
    rewriter.set_segments(op, [[], counts, [], outputs])
    for name, value in (("staticLowerBound", 0), ("staticUpperBound", ir.DYNAMIC), ("staticStep", 1)):
        op.attributes[name] = ir.i64_array([value] * len(counts))
