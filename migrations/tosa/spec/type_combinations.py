"""Ops with element types that the specification does not list for them, where listed ones give the same result."""

from __future__ import annotations

from collections.abc import Callable

from irupgrade import ir
from irupgrade.chain import OnOps, Step, StepRewriter

from ..tensors import element_of, is_float, shape_of
from .compliance import is_supported, type_name
from .editing import Builder, become, compute_in

_F16, _F32 = ir.FloatType("f16"), ir.FloatType("f32")
_FP8 = ("f8E4M3FN", "f8E5M2")
_WITHIN_F32 = ("f16", "bf16", *_FP8)
_WIDENED = tuple(
    f"tosa.{name}" for name in ("abs", "add", "sub", "maximum", "minimum", "equal", "greater", "greater_equal")
)


def _name(value: ir.Value) -> str:
    return type_name(element_of(value))


def _cast(op: ir.Op, rewriter: StepRewriter) -> None:
    emit, (value,), result = Builder.before(op, rewriter), op.operands, op.result
    if element_of(value) == element_of(result):
        rewriter.rename(op, "tosa.identity")
    elif _name(value) in _WITHIN_F32 and _name(result) != "f32":  # exact, so the result is still rounded only once
        op.operands = [emit.cast(value, _F32)]
        if _name(result) == "i1":
            _cast(op, rewriter)
    elif shape_of(value) is None:
        return
    elif _name(value) == "i1" and _name(result) in ("f16", "bf16", "f32"):
        choices = [emit.scalar(number, element_of(result), value) for number in (1, 0)]
        become(op, "tosa.select", [value, *choices], rewriter)
    elif _name(value) == "f32" and _name(result) == "i1":
        is_zero = emit.elementwise("tosa.equal", [value, emit.scalar(0, _F32, value)], ir.I1)
        become(op, "tosa.logical_not", [is_zero], rewriter)


def _clamp(op: ir.Op, rewriter: StepRewriter) -> None:
    emit, (value,) = Builder.before(op, rewriter), op.operands
    if _name(value) == "i32" and shape_of(value) is not None:
        low, high = (
            emit.scalar(op.attribute(name, ir.IntegerAttr).value, ir.I32, value) for name in ("min_val", "max_val")
        )
        become(
            op, "tosa.minimum", [emit.elementwise("tosa.maximum", [value, low]), high], rewriter, "min_val", "max_val"
        )


def _widen(op: ir.Op, rewriter: StepRewriter) -> None:
    if all(_name(each) in ("i8", "i16") for each in op.operands):
        op.operands = [Builder.before(op, rewriter).cast(each, ir.I32) for each in op.operands]
        if _name(op.result) != "i1":
            compute_in(op, ir.I32, rewriter)


def _booleans_as_bytes(op: ir.Op, rewriter: StepRewriter) -> None:
    if _name(op.result) == "i1":
        emit = Builder.before(op, rewriter)
        op.operands = [emit.cast(each, ir.I8) if _name(each) == "i1" else each for each in op.operands]
        compute_in(op, ir.I8, rewriter)


def _matmul(op: ir.Op, rewriter: StepRewriter) -> None:
    """An f16 holds every 8-bit float, and the zero points of floats are 0."""
    if all(_name(each) in _FP8 for each in op.operands) and is_float(op.result):
        emit, zero_points = Builder.before(op, rewriter), op.operands[2:]
        op.operands = [*(emit.cast(each, _F16) for each in op.operands[:2]), *[emit.const([0], _F16)] * 2]
        for constant in (each.defining_op for each in zero_points):
            if constant and constant.name == "tosa.const":
                rewriter.erase_if_unused(constant)


_REWRITES: dict[str, Callable[[ir.Op, StepRewriter], None]] = {
    "tosa.cast": _cast,
    "tosa.clamp": _clamp,
    "tosa.matmul": _matmul,
    **dict.fromkeys(("tosa.gather", "tosa.scatter"), _booleans_as_bytes),
    **dict.fromkeys(_WIDENED, _widen),
}


def listed_combinations(version: str) -> Step:
    def rewrite(op: ir.Op, rewriter: StepRewriter) -> None:
        if not is_supported(op, version):
            _REWRITES[op.name](op, rewriter)

    return Step(
        id="tosa.listed-types",
        reason="An op with element types that the specification does not list for it is computed with listed ones.",
        action=OnOps(tuple(_REWRITES), rewrite),
        example='%0 = "tosa.add"(%x, %y) : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>',
    )
