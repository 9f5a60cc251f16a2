"""What affine gained, in terms of `affine.apply` and arith."""

from functools import reduce

from irupgrade import ir
from irupgrade.chain import Step, StepRewriter, expansion

from ..arith.building import same_type
from .apply_symbols import feeds_affine_op
from .computed_symbols import computed_symbols
from .reduction_types import later_reductions

_LINEARIZE, _DELINEARIZE = "affine.linearize_index", "affine.delinearize_index"


def _inner_sizes(op: ir.Op, rank: int, dynamic: list[ir.Value]) -> tuple[list[ir.AffineExpr], list[ir.Value]]:
    """All but the outermost, which takes no part in the result. Those that are operands become symbols."""
    basis = op.integers("static_basis") if "static_basis" in op.attributes else [ir.DYNAMIC] * len(dynamic)
    inner = basis[len(basis) - rank + 1 :]
    symbols = dynamic[len(dynamic) - inner.count(ir.DYNAMIC) :]
    return [
        ir.Symbol(inner[:at].count(ir.DYNAMIC)) if size == ir.DYNAMIC else size for at, size in enumerate(inner)
    ], symbols


def _linearize(op: ir.Op, rewriter: StepRewriter) -> None:
    indices, dynamic = rewriter.segments(op)
    sizes, symbols = _inner_sizes(op, len(indices), dynamic)
    linear: ir.AffineExpr = ir.Dim(0)
    for at, size in enumerate(sizes, 1):
        linear = ir.Binary("+", ir.Binary("*", linear, size), ir.Dim(at))
    rewriter.drop_segments(op)
    op.attributes.pop("disjoint", None)
    del op.attributes["static_basis"]
    op.attributes["map"] = ir.AffineMapAttr(len(indices), len(symbols), (linear,))
    op.operands = indices + symbols
    rewriter.rename(op, "affine.apply")


def _delinearize(op: ir.Op, rewriter: StepRewriter) -> None:
    linear, *dynamic = op.operands
    sizes, symbols = _inner_sizes(op, len(op.results), dynamic)
    build, indices, start = rewriter.before(op), [], ir.Dim(0)
    for at in range(len(op.results)):
        index: ir.AffineExpr = start
        if sizes[at:]:
            index = ir.Binary("floordiv", index, reduce(lambda left, right: ir.Binary("*", left, right), sizes[at:]))
        if at:
            index = ir.Binary("mod", index, sizes[at - 1])
        map = ir.AffineMapAttr(1, len(symbols), (index,))
        indices.append(build.value("affine.apply", [linear, *symbols], ir.INDEX, map=map))
    rewriter.replace(op, indices)


@expansion(
    "affine.expand-index-dimensions",
    release=21,
    reason="A `linearize_index` or `delinearize_index` whose result is used as a dimension becomes `apply`.",
    ops=[_LINEARIZE, _DELINEARIZE],
    is_relaxation=True,
    example="""
        %0:2 = "affine.delinearize_index"(%i) <{static_basis = array<i64: 2, 4>}> : (index) -> (index, index)
        %1 = "affine.load"(%m, %0#1) <{map = affine_map<(i) -> (i)>}> : (memref<4xf32>, index) -> f32
    """,
)
def index_dimensions(op: ir.Op, rewriter: StepRewriter) -> None:
    if any(feeds_affine_op(each, rewriter) for each in op.results):
        (_linearize if op.name == _LINEARIZE else _delinearize)(op, rewriter)


linearize_index = expansion(
    "affine.expand-linearize-index",
    release=20,
    reason="`linearize_index` becomes `apply`.",
    ops=[_LINEARIZE],
    example="""
        %0 = "affine.linearize_index"(%i, %j, %k, %n) <{operandSegmentSizes = array<i32: 3, 1>,
            static_basis = array<i64: 2, -9223372036854775808, 5>}> : (index, index, index, index) -> index
    """,
)(_linearize)


@expansion(
    "affine.expand-delinearize-index",
    release=16,
    reason="`delinearize_index` becomes divisions. They are those of arith, since `apply` divided only by constants.",
    ops=[_DELINEARIZE],
    example='%0:2 = "affine.delinearize_index"(%i, %rows, %columns) : (index, index, index) -> (index, index)',
)
def delinearize_index(op: ir.Op, rewriter: StepRewriter) -> None:
    rest, _, *sizes = op.operands
    build, indices = rewriter.before(op), []
    for size in reversed(sizes):
        quotient = same_type(build, "arith.floordivsi", rest, size)
        indices.append(same_type(build, "arith.subi", rest, same_type(build, "arith.muli", quotient, size)))
        rest = quotient
    rewriter.replace(op, [rest, *reversed(indices)])


EXPANSIONS: list[Step] = [later_reductions, index_dimensions, linearize_index, computed_symbols, delinearize_index]
