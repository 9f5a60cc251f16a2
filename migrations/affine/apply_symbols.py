"""`affine.apply` no longer takes a dimension where its map has a symbol."""

from collections.abc import Mapping

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, StepRewriter, step

from ..arith.constants import splat_constant
from .identifiers import Scope


def _substituted(expression: ir.AffineExpr, names: Mapping[ir.AffineExpr, ir.AffineExpr]) -> ir.AffineExpr:
    match expression:
        case ir.Binary(operator, left, right):
            return ir.Binary(operator, _substituted(left, names), _substituted(right, names))
        case ir.Negation(operand):
            return ir.Negation(_substituted(operand, names))
    return names.get(expression, expression)


def _holds_dimension(expression: ir.AffineExpr) -> bool:
    match expression:
        case ir.Binary(_, left, right):
            return _holds_dimension(left) or _holds_dimension(right)
        case ir.Negation(operand):
            return _holds_dimension(operand)
    return isinstance(expression, ir.Dim)


def _is_affine(expression: ir.AffineExpr) -> bool:
    """Nothing is divided by a dimension, and no two are multiplied."""
    match expression:
        case ir.Binary(operator, left, right):
            is_linear = (
                operator in "+-" or not _holds_dimension(right) or (operator == "*" and not _holds_dimension(left))
            )
            return is_linear and _is_affine(left) and _is_affine(right)
        case ir.Negation(operand):
            return _is_affine(operand)
    return True


def feeds_affine_op(value: ir.Value, rewriter: StepRewriter) -> bool:
    """Whether an op that needs it to be a dimension may use it, directly or through applications."""
    pending, seen = [value], {value}
    while pending:
        for user in rewriter.users(pending.pop()):
            if user.name == "affine.apply" and user.result not in seen:
                seen.add(user.result)
                pending.append(user.result)
            elif user.dialect == "affine" and user.name not in (
                "affine.apply",
                "affine.max",
                "affine.min",
                "affine.yield",
            ):
                return True
    return False


@step(
    "affine.apply-symbols",
    release=21,
    landed=("2025-01-29", "2025-04-30"),
    reason="An induction variable that `apply` takes must be a dimension of its map, and not a symbol.",
    ops=["affine.apply"],
    back=NOTHING_TO_UNDO,
    example="""
        "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, operandSegmentSizes = array<i32: 0, 0, 0>,
            step = 1 : index, upperBoundMap = affine_map<() -> (4)>}> ({
        ^bb0(%i: index):
          %0 = "affine.apply"(%n, %i) <{map = affine_map<()[n, i] -> (n + i * 2)>}> : (index, index) -> index
          "affine.yield"() : () -> ()
        }) : () -> ()
    """,
)
def apply_symbols(op: ir.Op, rewriter: StepRewriter) -> None:
    old = op.attribute("map", ir.AffineMapAttr)
    if not old.symbols:
        return
    scope = rewriter.notes.setdefault((op.parent, rewriter.edits), Scope(op))
    operands = op.operands[old.dims :]
    moved = [at for at, each in enumerate(operands) if scope.is_dimension(each) and not scope.is_symbol(each)]
    if not moved:
        return
    kept = [at for at in range(old.symbols) if at not in moved]
    names: dict[ir.AffineExpr, ir.AffineExpr] = {ir.Symbol(at): ir.Symbol(new) for new, at in enumerate(kept)}
    names.update({ir.Symbol(at): ir.Dim(new) for new, at in enumerate(moved, old.dims)})
    results = tuple(_substituted(each, names) for each in old.results)
    if all(map(_is_affine, results)):
        op.attributes["map"] = ir.AffineMapAttr(old.dims + len(moved), len(kept), results)
        op.operands[old.dims :] = [operands[at] for at in moved + kept]
        return
    if feeds_affine_op(op.result, rewriter):
        raise Blocked(
            "it multiplies or divides by an induction variable, so the affine ops that use it are not affine",
            "Lower them with the old release's --lower-affine.",
        )
    # The result of any other op is no dimension, and `apply` takes such a value anywhere.
    builder = rewriter.before(op)
    zero = splat_constant(builder, ir.INDEX, 0)
    for at in moved:
        op.operands[old.dims + at] = builder.value("arith.addi", [operands[at], zero], ir.INDEX)
