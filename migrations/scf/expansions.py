"""What scf gained, in terms of older ops."""

import re

from irupgrade import ir
from irupgrade.chain import Blocked, Step, StepRewriter, expansion

from ..arith.building import cast, compare
from ..arith.constants import constant_integer, splat_constant

_BOUNDS = 3  # the first operands of `for`
_INDEX_WIDTH = 64


def _loop(type: str, attributes: str = "") -> str:
    return f"""
        "scf.for"(%from, %to, %step) {attributes}({{
        ^bb0(%i: {type}):
          "scf.yield"() : () -> ()
        }}) : ({type}, {type}, {type}) -> ()
    """


def _count_in_indices(op: ir.Op, rewriter: StepRewriter, widening: str) -> None:
    build, body = rewriter.before(op), op.regions[0].entry
    op.operands[:_BOUNDS] = [cast(build, widening, each, ir.INDEX) for each in op.operands[:_BOUNDS]]
    variable = body.arguments[0]
    body.arguments[0] = ir.Value(ir.INDEX, body, variable.location)
    narrowed = cast(rewriter.at_start(body, op), "arith.index_cast", body.arguments[0], variable.type)
    rewriter.replace_uses(variable, narrowed)


@expansion(
    "scf.expand-unsigned-for",
    release=22,
    reason="A `for` with `unsignedCmp` counts in indices, which hold its bounds without a sign.",
    ops=["scf.for"],
    example=_loop("i8", "<{unsignedCmp}> "),
)
def unsigned_for(op: ir.Op, rewriter: StepRewriter) -> None:
    if "unsignedCmp" in op.attributes and (ir.integer_width(op.operands[0].type) or 0) < _INDEX_WIDTH:
        del op.attributes["unsignedCmp"]
        _count_in_indices(op, rewriter, "arith.index_castui")


@expansion(
    "scf.expand-integer-for",
    release=17,
    reason="A `for` over integers counts in indices.",
    ops=["scf.for"],
    example=_loop("i32"),
)
def integer_for(op: ir.Op, rewriter: StepRewriter) -> None:
    type = op.operands[0].type
    if isinstance(type, ir.IntegerType) and type.width <= _INDEX_WIDTH:
        _count_in_indices(op, rewriter, "arith.index_cast")


@expansion(
    "scf.expand-index-switch",
    release=16,
    reason="`index_switch` becomes a chain of `if`.",
    ops=["scf.index_switch"],
    example="""
        %0 = "scf.index_switch"(%i) ({
          "scf.yield"(%x) : (f32) -> ()
        }, {
          "scf.yield"(%y) : (f32) -> ()
        }, {
          "scf.yield"(%z) : (f32) -> ()
        }) {cases = array<i64: 2, 5>} : (index) -> f32
    """,
)
def index_switch(op: ir.Op, rewriter: StepRewriter) -> None:
    (index,), (otherwise, *regions) = op.operands, op.regions
    cases = list(zip(op.integers("cases"), regions, strict=True))
    if len(cases) > ir.MAX_NESTING // 2:
        raise Blocked("it has too many cases to nest", "Lower it with the newer release's --convert-scf-to-cf.")
    del op.attributes["cases"]
    if not cases:
        op.operands = []
        rewriter.rename(op, "scf.execute_region")
        return
    build, types = rewriter.before(op), [each.type for each in op.results]
    conditions = [compare(build, "eq", index, splat_constant(build, ir.INDEX, case)) for case, _ in cases]
    for condition, region in reversed(list(zip(conditions[1:], regions[1:], strict=True))):
        around = ir.Region()
        inside = rewriter.at_end(around.add_block(), op)
        inside.op("scf.yield", inside.op("scf.if", [condition], types, regions=[region, otherwise]).results)
        otherwise = around
    op.operands, op.regions = conditions[:1], ()
    op.add_region(regions[0])
    op.add_region(otherwise)
    rewriter.rename(op, "scf.if")


@expansion(
    "scf.expand-foreach-thread",
    release=15,
    reason="A `foreach_thread` without results becomes `parallel`.",
    ops=["scf.foreach_thread"],
    example="""
        "scf.foreach_thread"(%n) ({
        ^bb0(%i: index):
          "scf.foreach_thread.perform_concurrently"() ({^bb0:}) : () -> ()
        }) : (index) -> ()
    """,
)
def foreach_thread(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.results or not op.operands:
        return
    build, body = rewriter.before(op), op.regions[0].entry
    zeros, ones = ([splat_constant(build, ir.INDEX, number)] * len(op.operands) for number in (0, 1))
    rewriter.set_segments(op, [zeros, op.operands, ones, []])
    if ir.integers_of(op.attributes.pop("thread_dim_mapping", None)):
        rewriter.warn(op, "the hint `thread_dim_mapping` is dropped")
    rewriter.erase(body.terminator)
    rewriter.at_end(body, op).op("scf.yield")
    rewriter.rename(op, "scf.parallel")


@expansion(
    "scf.refuse-standing-loop",
    release=18,
    reason="A constant step of `for` had to be positive.",
    ops=["scf.for"],
    is_relaxation=True,
    example="""
        %zero = "arith.constant"() <{value = 0 : index}> : () -> index
        "scf.for"(%from, %to, %zero) ({
        ^bb0(%i: index):
          "scf.yield"() : () -> ()
        }) : (index, index, index) -> ()
    """,
)
def standing_loop(op: ir.Op, rewriter: StepRewriter) -> None:
    step = constant_integer(op.operands[_BOUNDS - 1])
    if step is not None and step <= 0:
        raise Blocked(f"its step is {step}, which is rejected before LLVM {rewriter.release}", "Count upward.")


@expansion(
    "scf.expand-linear-mapping",
    release=18,
    reason="A `mapping` to linear dimensions of a GPU is a hint, and is dropped.",
    ops=["scf.forall"],
    is_relaxation=True,
    example="""
        "scf.forall"() <{mapping = [#gpu.warp<linear_dim_0>], operandSegmentSizes = array<i32: 0, 0, 0, 0>,
            staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 4>}> ({
        ^bb0(%i: index):
          "scf.forall.in_parallel"() ({^bb0:}) : () -> ()
        }) : () -> ()
    """,
)
def linear_mapping(op: ir.Op, rewriter: StepRewriter) -> None:
    mapping = op.attribute("mapping", ir.ArrayAttr).items if "mapping" in op.attributes else ()
    bodies = [str(each.body[0]) for each in mapping if isinstance(each, ir.DialectAttr)]
    # The first three of threads were `#gpu.linear`, and the gpu dialect takes those back.
    if any("linear_dim_" in body and not re.fullmatch(r"thread<linear_dim_[012]>", body) for body in bodies):
        del op.attributes["mapping"]
        rewriter.warn(op, f"the hint `mapping` is dropped: linear dimensions first appear in LLVM {rewriter.release}")


EXPANSIONS: list[Step] = [standing_loop, linear_mapping, unsigned_for, integer_for, index_switch, foreach_thread]
