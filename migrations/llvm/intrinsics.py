"""Intrinsics that change their name, their operands or their result."""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, OnOps, Step, StepRewriter, convert_attributes, rename_ops, step
from irupgrade.dialects.llvm.types import as_vector

from .immediate_operands import constant_integer
from .symbols import called_name

_IN_RAMP = "llvm.coro.is_in_ramp"
_MASKED = [f"llvm.intr.masked.{name}" for name in ("load", "store", "gather", "scatter")]


def _part_first(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.operands[1].type != op.result.type:
        op.operands.reverse()


@step(
    "llvm.vector-insert-order",
    release=18,
    landed=("2023-11-06", "2024-01-23"),
    reason="`intr.vector.insert` takes the vector to insert into first, as LLVM IR does.",
    ops=["llvm.intr.vector.insert"],
    covers=["operands"],
    back=_part_first,
    example="""
        %0 = "llvm.intr.vector.insert"(%part, %all) <{pos = 4 : i64}> : (vector<4xf32>, vector<8xf32>) -> vector<8xf32>
    """,
)
def vector_insert_order(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.operands[0].type != op.result.type:
        op.operands.reverse()


def _swap_equals(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.operands[0].type == op.operands[1].type:
        op.operands.reverse()


@step(
    "llvm.vector-insert-order-of-equals",
    release=18,
    landed=("2023-11-06", "2024-01-23"),
    reason="`intr.vector.insert` also takes the vector to insert into first where both have one type.",
    ops=["llvm.intr.vector.insert"],
    look_alike=True,
    named_in_syntax=True,
    same_change_as="llvm.vector-insert-order",
    back=_swap_equals,
    example="""
        %0 = "llvm.intr.vector.insert"(%part, %all) <{pos = 0 : i64}> : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    """,
)
def vector_insert_order_of_equals(op: ir.Op, rewriter: StepRewriter) -> None:
    _swap_equals(op, rewriter)


def _without_results(op: ir.Op, rewriter: StepRewriter) -> None:
    if len(op.operands) == 2:
        return
    results = op.operands[2].defining_op
    if results is None or results.name != "llvm.mlir.none":
        raise Blocked("before LLVM 18 a coroutine cannot end with results", "Name a target from LLVM 18 on.")
    op.operands.pop()
    rewriter.erase_if_unused(results)


@step(
    "llvm.coro-end-results",
    release=18,
    landed=("2023-07-31", "2023-10-01"),
    reason="`intr.coro.end` takes a token for the coroutine's results, which is `mlir.none` if it has none.",
    ops=["llvm.intr.coro.end"],
    covers=["retvals"],
    back=_without_results,
    example='%0 = "llvm.intr.coro.end"(%handle, %unwind) : (!llvm.ptr, i1) -> i1',
)
def coro_end_results(op: ir.Op, rewriter: StepRewriter) -> None:
    if len(op.operands) == 2:
        op.operands.append(rewriter.before(op).value("llvm.mlir.none", [], ir.DialectType("llvm", ("token",))))


def _shuffle(op: ir.Op, rewriter: StepRewriter) -> None:
    vector = as_vector(op.operands[0].type)
    if vector is None or vector.is_scalable:
        raise Blocked("on scalable vectors it first appears in LLVM 19", "Name a target from LLVM 19 on.")
    op.attributes["mask"] = ir.i32_array(lane + half for lane in range(vector.size) for half in (0, vector.size))
    rewriter.rename(op, "llvm.shufflevector")


interleave = Step(
    id="llvm.interleave",
    release=19,
    upstream="88748",
    landed=("2024-04-15", "2024-06-21"),
    reason="`intr.experimental.vector.interleave2`, which only builds before 19 had, is no longer experimental.",
    action=rename_ops({"llvm.intr.experimental.vector.interleave2": "llvm.intr.vector.interleave2"}),
    back=OnOps(("llvm.intr.vector.interleave2",), _shuffle),
    lingers=True,
    example='%0 = "llvm.intr.experimental.vector.interleave2"(%a, %b) : (vector<2xi8>, vector<2xi8>) -> vector<4xi8>',
)

stepvector = Step(
    id="llvm.stepvector",
    release=20,
    upstream="98043",
    landed=("2024-08-20", "2024-11-01"),
    reason="`intr.experimental.stepvector` is renamed `intr.stepvector`.",
    action=rename_ops({"llvm.intr.experimental.stepvector": "llvm.intr.stepvector"}),
    lingers=True,
    example='%0 = "llvm.intr.experimental.stepvector"() : () -> vector<[4]xi32>',
)


def _ask_coro_end(op: ir.Op, rewriter: StepRewriter) -> None:
    """The `coro.end` has to be in the same block, and ahead of all but the negations of the answer."""
    if called_name(op) != _IN_RAMP:
        return
    block = op.parent.ops if op.parent else []
    end = next((each for each in block if each.name == "llvm.intr.coro.end"), None)
    if end and block.index(end) < block.index(op):
        true = rewriter.before(op).value("llvm.mlir.constant", [], ir.I1, value=ir.TRUE)
        rewriter.replace(op, [rewriter.before(op).value("llvm.xor", [end.result, true], ir.I1)])
        return
    users = rewriter.users(op.result)
    are_negations = all(each.name == "llvm.xor" and constant_integer(each.operands[1]) for each in users)
    early = block[: block.index(end)] if end else []
    if not end or not are_negations or any(late in early for each in users for late in rewriter.users(each.result)):
        raise Blocked(f"`{_IN_RAMP}` first appears in LLVM 22", "Ask right after a `coro.end`, which told this before.")
    for negation in users:
        rewriter.replace(negation, [end.result])
    rewriter.erase(op)


@step(
    "llvm.coro-end-in-ramp",
    release=22,
    landed=("2025-08-25", "2026-01-13"),
    as_is="misread",
    reason="`llvm.coro.end` no longer tells if it runs in a resumed part; `llvm.coro.is_in_ramp` says the opposite.",
    ops=["llvm.intr.coro.end"],
    back=OnOps(("llvm.call_intrinsic", "llvm.call"), _ask_coro_end),
    example="""
        %results = "llvm.mlir.none"() : () -> !llvm.token
        %0 = "llvm.intr.coro.end"(%handle, %unwind, %results) : (!llvm.ptr, i1, !llvm.token) -> i1
    """,
)
def coro_end_in_ramp(op: ir.Op, rewriter: StepRewriter) -> None:
    if not rewriter.users(op.result):
        return
    build = rewriter.before(op)
    name = ir.StringAttr(_IN_RAMP)
    in_ramp = build.op("llvm.call_intrinsic", [], [ir.I1], {"intrin": name, "op_bundle_sizes": ir.i32_array([])})
    rewriter.set_segments(in_ramp, [[], []])
    true = build.value("llvm.mlir.constant", [], ir.I1, value=ir.TRUE)
    rewriter.replace_uses(op.result, build.value("llvm.xor", [in_ramp.result, true], ir.I1))


def _as_i64(alignment: ir.Attribute) -> ir.Attribute | None:
    match alignment:
        case ir.IntegerAttr(value, ir.I32):
            return ir.IntegerAttr(value % (1 << 32))
    return None


def _as_i32(alignment: ir.Attribute) -> ir.Attribute | None:
    match alignment:
        case ir.IntegerAttr(value, ir.I64):
            return ir.IntegerAttr(min(value, 1 << 30), ir.I32)  # a smaller alignment only promises less
    return None


masked_alignment = Step(
    id="llvm.masked-alignment",
    release=24,
    upstream="221879",
    landed=("2026-08-26", "2026-09-17"),
    reason="The `alignment` of a masked access is an `i64`.",
    action=convert_attributes(_MASKED, ["alignment"], _as_i64),
    back=convert_attributes(_MASKED, ["alignment"], _as_i32),
    example="""
        %0 = "llvm.intr.masked.load"(%p, %mask) <{alignment = 4 : i32}> : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
    """,
)

strip_invariant_group = Step(
    id="llvm.strip-invariant-group",
    release=24,
    as_is="misread",
    upstream="225399",
    landed=("2026-08-26", "2026-10-16"),
    reason="`intr.strip.invariant.group` is removed in favour of `intr.launder.invariant.group`.",
    action=rename_ops({"llvm.intr.strip.invariant.group": "llvm.intr.launder.invariant.group"}),
    lingers=True,
    back=NOTHING_TO_UNDO,
    example='%0 = "llvm.intr.strip.invariant.group"(%p) : (!llvm.ptr) -> !llvm.ptr',
)
