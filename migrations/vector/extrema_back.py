"""The way back to `maxf` and `minf`, which skipped NaN in a `reduction` and propagated it in other ops."""

import math

from irupgrade import ir
from irupgrade.chain import Blocked, StepRewriter
from irupgrade.ir.dense import scalar_width

from ..arith.building import cast, compare, is_nan, same_type, select, with_element, without_nan
from ..arith.constants import splat_constant
from .kinds import kind_attr, kind_of
from .unmasking import REDUCTIONS, mask_around, unmask_reduction

_OLD_KINDS = {"maximumf": "maxf", "maxnumf": "maxf", "minimumf": "minf", "minnumf": "minf"}


def restore_maxf(op: ir.Op, rewriter: StepRewriter) -> None:
    kind, mask = kind_of(op), mask_around(op)
    if kind not in _OLD_KINDS:
        return
    skips_nan, old = kind.endswith("numf"), _OLD_KINDS[kind]
    if op.name in REDUCTIONS:
        if mask:
            unmask_reduction(op, mask, rewriter)
        if not skips_nan:
            _propagate_nan(op, rewriter, old)
        elif len(op.operands) == 2:
            _skip_nan(op, rewriter, old)
    elif skips_nan and (mask or op.name != "vector.outerproduct"):
        raise Blocked(
            f"`{kind}` skips NaN, which this op cannot do before LLVM {rewriter.release}",
            f"Use `{kind.replace('numf', 'imumf')}` if there is no NaN.",
        )
    elif skips_nan and len(op.operands) == 3:
        accumulator = op.operands.pop()
        rewriter.wrap_result(
            op,
            op.result.type,
            lambda build, product: same_type(build, f"arith.{old}", *without_nan(build, product, accumulator)),
        )
    op.attributes["kind"] = kind_attr(old)


def _reduce_alike(build: ir.Builder, op: ir.Op, kind: str, operands: list[ir.Value]) -> ir.Value:
    """Other operands, along the dimensions that `op` reduces."""
    attributes = {name: value for name, value in op.attributes.items() if name == "reduction_dims"}
    type = with_element(op.result.type, ir.element_of(operands[0].type))
    return build.value(op.name, operands, type, kind=kind_attr(kind), **attributes)


def _skip_nan(op: ir.Op, rewriter: StepRewriter, kind: str) -> None:
    build, identity = rewriter.before(op), -math.inf if kind == "maxf" else math.inf
    flags = [is_nan(build, each) for each in op.operands]
    op.operands = [
        select(build, flag, splat_constant(build, each.type, identity), each)
        for flag, each in zip(flags, op.operands, strict=True)
    ]
    all_nan, nan = _reduce_alike(build, op, "and", flags), splat_constant(build, op.result.type, math.nan)
    rewriter.wrap_result(op, nan.type, lambda after, value: select(after, all_nan, nan, value))


def _propagate_nan(op: ir.Op, rewriter: StepRewriter, kind: str) -> None:
    """The old intrinsic also took the two zeros for equal. A maximum is negative only if all its elements are."""
    build, type = rewriter.before(op), op.result.type
    element = ir.element_of(type)
    integer = ir.IntegerType(scalar_width(element) or 0)
    any_nan = _reduce_alike(build, op, "or", [is_nan(build, each) for each in op.operands])
    bits = [cast(build, "arith.bitcast", each, integer) for each in op.operands]
    merged = _reduce_alike(build, op, "and" if kind == "maxf" else "or", bits)
    sign = same_type(build, "arith.andi", merged, splat_constant(build, merged.type, 1 << (integer.width - 1)))
    zero, nan = cast(build, "arith.bitcast", sign, element), splat_constant(build, type, math.nan)

    def corrected(after: ir.Builder, value: ir.Value) -> ir.Value:
        return select(after, any_nan, nan, select(after, compare(after, "oeq", value, zero), zero, value))

    rewriter.wrap_result(op, type, corrected)
