"""`reluN` becomes `clamp`, and `clamp` comes to have one pair of bounds."""

from __future__ import annotations

import math

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, StepRewriter, step
from irupgrade.ir.dense import scalar_width

from .tensors import element_of, integer, integer_range, is_unsigned, number_of, signless_storage, width_of

_OLD_BOUNDS = ("min_int", "max_int", "min_fp", "max_fp")


@step(
    "tosa.relu-n",
    release=16,
    landed=("2022-07-28", "2022-08-18"),
    reason="`reluN` is removed in favour of `clamp`.",
    ops=["tosa.reluN"],
    back=NOTHING_TO_UNDO,
    example='%0 = "tosa.reluN"(%x) {max_fp = 6.0 : f32, max_int = 6 : i64} : (tensor<4xf32>) -> tensor<4xf32>',
)
def relu_n(op: ir.Op, rewriter: StepRewriter) -> None:
    op.attributes.update(min_int=ir.IntegerAttr(0), min_fp=ir.FloatAttr.of(0, ir.F32))
    rewriter.rename(op, "tosa.clamp")


def _float_bound(bound: ir.FloatAttr, element: ir.FloatType) -> ir.FloatAttr:
    if bound.type == element:
        return bound
    rounded = ir.FloatAttr.of(bound.value, element)
    if not math.isnan(rounded.value):
        return rounded
    # Only types of at most 8 bits have no infinity to overflow to.
    finite = [each for bits in range(1 << 8) if math.isfinite((each := ir.FloatAttr(bits, element)).value)]
    return (max if bound.value > 0 else min)(finite, key=lambda each: each.value)


def _no_range(low: float, high: float) -> Blocked:
    return Blocked(f"its bounds, {low} and {high}, are no range, which is now an error", "Correct the bounds.")


def _float_bounds(op: ir.Op, element: ir.FloatType) -> list[ir.Attribute]:
    low, high = op.attribute("min_fp", ir.FloatAttr), op.attribute("max_fp", ir.FloatAttr)
    if not low.value <= high.value:
        raise _no_range(low.value, high.value)
    return [_float_bound(low, element), _float_bound(high, element)]


def _integer_bounds(op: ir.Op) -> list[ir.Attribute]:
    low, high = integer(op, "min_int"), integer(op, "max_int")
    if low > high:
        raise _no_range(low, high)
    data = op.operands[0]
    least, greatest = integer_range(width_of(data), is_unsigned(data))
    stored = signless_storage(element_of(data))
    return [ir.IntegerAttr(ir.wrap_integer(min(max(each, least), greatest), stored), stored) for each in (low, high)]


def _as_f32(bound: ir.FloatAttr) -> ir.FloatAttr:
    """The oldest releases take no other type. Wider floats need bounds of their own width."""
    return bound if (scalar_width(bound.type) or 0) > 32 else ir.FloatAttr.of(bound.value, ir.F32)


def _two_pairs(op: ir.Op, rewriter: StepRewriter) -> None:
    """Only one pair counts. The other is as near to it as it can be."""
    if "min_val" not in op.attributes:
        return
    for side in ("min", "max"):
        bound = op.attributes[f"{side}_val"]
        if isinstance(bound, ir.FloatAttr):
            least, greatest = integer_range(32, unsigned=False)
            whole, real = int(min(max(bound.value, least), greatest)), _as_f32(bound)
        else:
            whole = number_of(integer(op, f"{side}_val"), op.operands[0])
            real = ir.FloatAttr.of(whole, ir.F32)
        del op.attributes[f"{side}_val"]
        op.attributes.update({f"{side}_int": ir.IntegerAttr(ir.wrap_integer(whole, ir.I64)), f"{side}_fp": real})


@step(
    "tosa.clamp-bounds",
    release=21,
    upstream="125197",
    landed=("2025-02-11", "2025-02-12"),
    reason="`clamp` takes `min_val` and `max_val` of the element type, in place of an integer and a float pair.",
    ops=["tosa.clamp"],
    covers=[*_OLD_BOUNDS, "min_val", "max_val"],
    back=_two_pairs,
    example="""
        %0 = "tosa.clamp"(%x) <{max_fp = 0.0 : f32, max_int = 300 : i64, min_fp = 0.0 : f32, min_int = -5 : i64}>
            : (tensor<4xi8>) -> tensor<4xi8>
    """,
)
def clamp_bounds(op: ir.Op, rewriter: StepRewriter) -> None:
    is_old = any(name in op.attributes for name in _OLD_BOUNDS)
    is_new = "min_val" in op.attributes and (
        "min_int" not in op.attributes or rewriter.source.has_changes_of(rewriter.release)
    )
    if is_new or not is_old:
        return
    element = element_of(op.operands[0])
    low, high = _float_bounds(op, element) if isinstance(element, ir.FloatType) else _integer_bounds(op)
    for name in _OLD_BOUNDS:
        op.attributes.pop(name, None)
    op.attributes.update(min_val=low, max_val=high)
