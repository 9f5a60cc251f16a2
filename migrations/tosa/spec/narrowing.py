"""64-bit integers where 32 bits give the same result: indices, and what is cast down or only compared."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import OnOps, Step, StepRewriter

from ..constant_values import erase_abandoned, is_constant
from ..tensors import constant_integers, element_of, shape_of, with_element
from .compliance import is_supported
from .editing import Builder
from .plain_types import MOVING_OPS

_COMPARISONS = ("tosa.equal", "tosa.greater", "tosa.greater_equal")
_CHOOSING = (*MOVING_OPS, "tosa.select", "tosa.gather", "tosa.scatter")
_BITWISE = tuple(f"tosa.bitwise_{name}" for name in ("and", "not", "or", "xor"))
_ORDERING = ("tosa.maximum", "tosa.minimum", "tosa.reduce_max", "tosa.reduce_min")
_WRAPPING = ("tosa.add", "tosa.sub", "tosa.reduce_sum")  # the low bits of their results depend only on low bits
_INDEXING = ("tosa.gather", "tosa.scatter")


def _is_wide(value: ir.Value) -> bool:
    return element_of(value) == ir.I64


class _Narrower:
    """Makes 32-bit copies of the ops that compute a value, just before the op that uses it."""

    def __init__(self, user: ir.Op, rewriter: StepRewriter) -> None:
        self._user, self._rewriter = user, rewriter
        self._fits: dict[tuple[ir.Value, bool], bool] = {}
        self._copies: dict[ir.Value, ir.Value] = {}

    def can_narrow(self, value: ir.Value, exactly: bool) -> bool:
        """Whether the value fits 32 bits, or unless `exactly`, whether its low 32 bits can be had."""
        if _is_wide(value) and (value, exactly) not in self._fits:
            self._fits[value, exactly] = False  # for a value that a graph region defines by itself
            self._fits[value, exactly] = bool(value.defining_op) and self._can_narrow_maker(value, exactly)
        return not _is_wide(value) or self._fits[value, exactly]

    def _can_narrow_maker(self, value: ir.Value, exactly: bool) -> bool:
        op = value.defining_op
        assert op is not None
        if is_constant(value):
            numbers = constant_integers(value, self._rewriter.module)
            return numbers is not None and not (
                exactly and any(each != ir.wrap_integer(each, ir.I32) for each in numbers)
            )
        if op.name == "tosa.argmax":  # 1.0 has no tensor with more elements than 32 bits count
            return self.can_narrow(op.operands[0], True) and max(shape_of(op.operands[0]) or (0,)) < 1 << 31
        if op.name == "tosa.cast":
            return (ir.integer_width(element_of(op.operands[0])) or 64) <= 32
        if op.name in _ORDERING:
            exactly = True
        elif op.name not in (*_CHOOSING, *_BITWISE) and (exactly or op.name not in _WRAPPING):
            return False
        return all(self.can_narrow(each, exactly) for each in op.operands)

    def narrowed(self, value: ir.Value) -> ir.Value:
        op = value.defining_op
        if op is None or not _is_wide(value):
            return value
        if value not in self._copies:
            self._copies[value] = self._copy(op)
        return self._copies[value]

    def _copy(self, op: ir.Op) -> ir.Value:
        emit = Builder.before(self._user, self._rewriter)
        if is_constant(op.result):
            numbers = constant_integers(op.result, self._rewriter.module) or []
            return emit.const([ir.wrap_integer(each, ir.I32) for each in numbers], ir.I32, shape_of(op.result))
        if op.name == "tosa.cast":
            return emit.cast(op.operands[0], ir.I32)
        return emit.copy(op, [self.narrowed(each) for each in op.operands], with_element(op.result, ir.I32))


def narrow_integers(version: str) -> Step:
    def rewrite(op: ir.Op, rewriter: StepRewriter) -> None:
        if _is_wide(op.result) or not any(map(_is_wide, op.operands)) or is_supported(op, version):
            return
        # A valid index is less than a size, so its low bits are all of it.
        is_truncated = op.name == "tosa.cast" and 1 < (ir.integer_width(element_of(op.result)) or 0) <= 32
        narrower, old = _Narrower(op, rewriter), op.operands
        if all(narrower.can_narrow(each, not is_truncated and op.name not in _INDEXING) for each in old):
            op.operands = [narrower.narrowed(each) for each in old]
            erase_abandoned(old, rewriter, lambda each: len(each.results) == 1 and _is_wide(each.result))

    return Step(
        id="tosa.narrow-integers",
        reason="64-bit integers become 32-bit ones where that provably changes no result.",
        action=OnOps(("tosa.cast", *_INDEXING, *_COMPARISONS), rewrite),
        example="""
            %0 = "tosa.argmax"(%x) <{axis = 1 : i32}> : (tensor<2x4xf32>) -> tensor<2xi64>
            %1 = "tosa.cast"(%0) : (tensor<2xi64>) -> tensor<2xf32>
        """,
    )
