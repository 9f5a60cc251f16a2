"""The result of any pure op on symbols came to be a symbol. Before, only constants, sizes and `apply` gave one."""

from irupgrade import ir
from irupgrade.chain import Blocked, StepRewriter, expansion

from .carried_indices import PLAIN_ACCESSES, indices_of, make_plain
from .identifiers import FIRST_INDEX, SIZES, Scope


def _is_constant(op: ir.Op) -> bool:
    return not op.operands and (op.name.endswith("constant") or op.name == "ub.poison")


def _is_computed_in_a_loop(value: ir.Value, scope: Scope, seen: set[ir.Value]) -> bool:
    op = value.defining_op
    if op is None or value in seen or scope.is_top_level(value) or op.name in SIZES or _is_constant(op):
        return False
    seen.add(value)
    return op.name != "affine.apply" or any(_is_computed_in_a_loop(each, scope, seen) for each in op.operands)


@expansion(
    "affine.expand-computed-symbols",
    release=20,
    reason="An access whose index is computed within a loop, by other ops than `apply`, is not affine.",
    ops=[*FIRST_INDEX, "affine.for", "affine.if", "affine.parallel"],
    is_relaxation=True,
    example="""
        "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, operandSegmentSizes = array<i32: 0, 0, 0>,
            step = 1 : index, upperBoundMap = affine_map<() -> (4)>}> ({
        ^bb0(%i: index):
          %at = "arith.addi"(%n, %n) : (index, index) -> index
          %0 = "affine.load"(%m, %at) <{map = affine_map<()[s] -> (s)>}> : (memref<8xf32>, index) -> f32
          "affine.yield"() : () -> ()
        }) : () -> ()
    """,
)
def computed_symbols(op: ir.Op, rewriter: StepRewriter) -> None:
    scope = Scope(op)
    if not any(_is_computed_in_a_loop(each, scope, set()) for each in indices_of(op)):
        return
    if op.name not in PLAIN_ACCESSES:
        raise Blocked(
            f"it takes a value that is computed within a loop for a symbol, which needs LLVM {rewriter.release}",
            "Run --loop-invariant-code-motion or --lower-affine with the newer release first.",
        )
    make_plain(op, rewriter)
