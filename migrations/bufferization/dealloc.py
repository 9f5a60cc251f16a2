"""The results of `dealloc`: once a condition for each memref that it may free, now one for each that it retains."""

from irupgrade import ir
from irupgrade.chain import StepRewriter, expansion, step

from ..memref.metadata import base_buffer

_EQUAL = ir.IntegerAttr(0)
_REASON = "`dealloc` returns a condition for each retained memref, and no longer for each that it may free"


def _count_memrefs(op: ir.Op, rewriter: StepRewriter) -> None:
    if len(op.results) != len(rewriter.segments(op)[0]):
        _compute_new_results(op, rewriter)


def _mean_memrefs(op: ir.Op, rewriter: StepRewriter) -> None:
    memrefs, _, retained = rewriter.segments(op)
    if len(memrefs) == len(retained) > 1:
        _compute_new_results(op, rewriter)


@step(
    "bufferization.dealloc-result-count",
    release=18,
    landed=("2023-07-25", "2023-10-04"),
    reason=f"{_REASON}.",
    ops=["bufferization.dealloc"],
    back=_count_memrefs,
    example="""
        %0 = "bufferization.dealloc"(%m, %owned) <{operandSegmentSizes = array<i32: 1, 1, 0>}>
            : (memref<4xf32>, i1) -> i1
    """,
)
def dealloc_result_count(op: ir.Op, rewriter: StepRewriter) -> None:
    if len(op.results) != len(rewriter.segments(op)[-1]):
        _compute_old_results(op, rewriter)


@step(
    "bufferization.dealloc-result-meaning",
    release=18,
    landed=("2023-07-25", "2023-10-04"),
    reason=f"{_REASON}, also where there are as many of both.",
    ops=["bufferization.dealloc"],
    look_alike=True,
    same_change_as="bufferization.dealloc-result-count",
    back=_mean_memrefs,
    example="""
        %0:2 = "bufferization.dealloc"(%a, %b, %owns_a, %owns_b, %c, %d) <{operandSegmentSizes = array<i32: 2, 2, 2>}>
            : (memref<4xf32>, memref<4xf32>, i1, i1, memref<4xf32>, memref<4xf32>) -> (i1, i1)
    """,
)
def dealloc_result_meaning(op: ir.Op, rewriter: StepRewriter) -> None:
    memrefs, _, retained = rewriter.segments(op)
    # With one of each, the two meanings agree.
    if len(memrefs) == len(retained) > 1 and any(map(rewriter.users, op.results)):
        _compute_old_results(op, rewriter)


def _compute_old_results(op: ir.Op, rewriter: StepRewriter) -> None:
    """A memref was still owned if its condition held and it was one of the retained ones."""
    memrefs, conditions, retained = rewriter.segments(op)
    builder = rewriter.before(op)
    used = [each for each in zip(op.results, memrefs, conditions, strict=True) if rewriter.users(each[0])]
    kept = [_address(builder, rewriter, memref) for memref in retained] if used else []
    for result, memref, condition in used:
        address = _address(builder, rewriter, memref)
        is_kept = builder.value("arith.constant", [], ir.I1, value=ir.FALSE)
        for other in kept:
            is_same = builder.value("arith.cmpi", [address, other], ir.I1, predicate=_EQUAL)
            is_kept = builder.value("arith.ori", [is_kept, is_same], ir.I1)
        rewriter.replace_uses(result, builder.value("arith.andi", [is_kept, condition], ir.I1))
    op.results = [ir.Value(ir.I1, op) for _ in retained]


def _address(builder: ir.Builder, rewriter: StepRewriter, memref: ir.Value) -> ir.Value:
    if memref.shaped_type.shape is None:  # only later releases take the pointer of an unranked memref
        memref = base_buffer(builder, rewriter, memref)
    return builder.value("memref.extract_aligned_pointer_as_index", [memref], ir.INDEX)


def _compute_new_results(op: ir.Op, rewriter: StepRewriter) -> None:
    """A retained memref is owned if it is one of those whose condition holds."""
    memrefs, conditions, retained = rewriter.segments(op)
    builder = rewriter.before(op)
    addresses = [_address(builder, rewriter, memref) for memref in memrefs] if retained else []
    for result, kept in zip(op.results, retained, strict=True):
        address = _address(builder, rewriter, kept)
        is_owned = builder.value("arith.constant", [], ir.I1, value=ir.FALSE)
        for other, condition in zip(addresses, conditions, strict=True):
            is_same = builder.value("arith.cmpi", [address, other], ir.I1, predicate=_EQUAL)
            is_passed_on = builder.value("arith.andi", [is_same, condition], ir.I1)
            is_owned = builder.value("arith.ori", [is_owned, is_passed_on], ir.I1)
        rewriter.replace_uses(result, is_owned)
    op.results = [ir.Value(ir.I1, op) for _ in memrefs]


@expansion(
    "bufferization.dealloc-to-memref",
    release=17,
    reason="`dealloc` becomes a `memref.dealloc` under an `scf.if` for each memref.",
    ops=["bufferization.dealloc"],
    example="""
        %0:2 = "bufferization.dealloc"(%a, %b, %owns_a, %owns_b, %kept) <{operandSegmentSizes = array<i32: 2, 2, 1>}>
            : (memref<4xf32>, memref<4xf32>, i1, i1, memref<4xf32>) -> (i1, i1)
    """,
)
def dealloc_to_memref(op: ir.Op, rewriter: StepRewriter) -> None:
    """A memref is freed if its condition holds, unless it is retained or an earlier one of the list has freed it."""
    memrefs, conditions, retained = rewriter.segments(op)
    builder = rewriter.before(op)
    true = builder.value("arith.constant", [], ir.I1, value=ir.TRUE)
    is_alone = len(memrefs) + len(retained) == 1
    addresses = [] if is_alone else [_address(builder, rewriter, memref) for memref in memrefs]
    claims = [(_address(builder, rewriter, memref), true) for memref in retained]
    _compute_old_results(op, rewriter)
    for position, (memref, condition) in enumerate(zip(memrefs, conditions, strict=True)):
        frees = condition
        for other, holds in claims + list(zip(addresses[:position], conditions, strict=False)):
            is_same = builder.value("arith.cmpi", [addresses[position], other], ir.I1, predicate=_EQUAL)
            is_claimed = builder.value("arith.andi", [is_same, holds], ir.I1)
            frees = builder.value("arith.andi", [frees, builder.value("arith.xori", [is_claimed, true], ir.I1)], ir.I1)
        choice = builder.op("scf.if", [frees])
        then = rewriter.at_end(choice.add_region().add_block(), op)
        choice.add_region()
        then.op("memref.dealloc", [memref])
        then.op("scf.yield")
    rewriter.erase(op)
