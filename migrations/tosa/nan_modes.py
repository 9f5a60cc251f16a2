"""Spelling out a `nan_mode` with other ops. Without one, `argmax` skips NaN and every other op propagates it."""

from __future__ import annotations

import math

from irupgrade import ir
from irupgrade.chain import OnOps, Step, StepRewriter, expansion

from .emitter import Emitter
from .tensors import element_of, is_float, shape_of
from .windows import lowest_finite

IGNORE = ir.StringAttr("IGNORE")

_PROPAGATING = ("clamp", "max_pool2d", "maximum", "minimum", "reduce_max", "reduce_min")


def _is_number(emit: Emitter, value: ir.Value) -> ir.Value:
    return emit.elementwise("tosa.equal", [value, value], ir.I1)


def _reduced(emit: Emitter, name: str, flags: ir.Value, axis: ir.IntegerAttr) -> ir.Value:
    shape = shape_of(flags)
    type = ir.TensorType(shape and (*shape[: axis.value], 1, *shape[axis.value + 1 :]), ir.I1)
    return emit.builder.value(name, [flags], type, axis=axis)


def mark_first_nan(op: ir.Op, rewriter: StepRewriter) -> None:
    """Along an axis that holds a NaN, `argmax` gets 1 for each NaN and 0 for the rest, and so finds the first."""
    data = op.operands[0]
    if not is_float(data) or op.attributes.get("nan_mode") == IGNORE:
        return
    emit = Emitter.for_expansion(rewriter.before(op), rewriter)
    is_number = _is_number(emit, data)
    marks = emit.select(is_number, *(emit.scalar(mark, element_of(data), data) for mark in (0.0, 1.0)))
    has_no_nan = _reduced(emit, "tosa.reduce_all", is_number, op.attribute("axis", ir.IntegerAttr))
    op.operands[0] = emit.builder.value("tosa.select", [has_no_nan, data, marks], data.type)
    op.attributes["nan_mode"] = IGNORE


def _stand_in(op: ir.Op) -> float:
    """A number that has no more effect on the result than a NaN that is ignored."""
    if op.name == "tosa.clamp":
        return op.attribute("min_val" if "min_val" in op.attributes else "min_fp", ir.FloatAttr).value
    element = element_of(op.result)
    has_infinity = isinstance(element, ir.FloatType) and math.isinf(ir.FloatAttr.of(math.inf, element).value)
    lowest = -math.inf if has_infinity else lowest_finite(op.result)
    return -lowest if op.name == "tosa.reduce_min" else lowest


def _replace_nans(op: ir.Op, rewriter: StepRewriter) -> None:
    emit = Emitter.for_expansion(rewriter.before(op), rewriter)
    data, element = op.operands[0], element_of(op.result)
    if op.name in ("tosa.maximum", "tosa.minimum"):
        op.operands = [
            emit.builder.value("tosa.select", [_is_number(emit, one), one, other], op.result.type)
            for one, other in (op.operands, op.operands[::-1])
        ]
        return
    is_number = _is_number(emit, data)
    op.operands[0] = emit.select(is_number, data, emit.scalar(_stand_in(op), element, data))
    if op.name in ("tosa.reduce_max", "tosa.reduce_min"):
        has_number = _reduced(emit, "tosa.reduce_any", is_number, op.attribute("axis", ir.IntegerAttr))
        nan, type = emit.scalar(math.nan, element, data), op.result.type
        rewriter.wrap_result(op, type, lambda to, value: to.value("tosa.select", [has_number, value, nan], type))


def _spell_out(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.name == "tosa.argmax":
        mark_first_nan(op, rewriter)
    elif op.attributes.get("nan_mode") == IGNORE:
        if is_float(op.result):
            _replace_nans(op, rewriter)
        del op.attributes["nan_mode"]


_EXAMPLE = '%0 = "tosa.maximum"(%x, %y) <{nan_mode = "IGNORE"}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>'

ignored_nans = Step(
    id="tosa.ignored-nans",
    release=20,
    reason="With `nan_mode = IGNORE`, each NaN is first replaced by a number that has no effect.",
    action=OnOps(tuple(f"tosa.{name}" for name in _PROPAGATING), _spell_out),
    example=_EXAMPLE,
    is_only_down=True,
)

unlowered_nan_modes = Step(
    id="tosa.unlowered-nan-modes",
    release=21,
    reason="LLVM 20 accepts a `nan_mode` and lowers the op as if it had none, so other ops deal with NaN.",
    action=OnOps(("tosa.argmax", *ignored_nans.op_names), _spell_out),
    example=_EXAMPLE,
    is_only_down=True,
)


@expansion(
    "tosa.propagated-nans",
    release=16,
    reason="Older releases compare and select to find a maximum or a minimum, which may lose a NaN, so it is put back.",
    ops=["tosa.maximum", "tosa.minimum", "tosa.reduce_max", "tosa.reduce_min"],
    example='%0 = "tosa.maximum"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>',
)
def propagated_nans(op: ir.Op, rewriter: StepRewriter) -> None:
    if not is_float(op.result):
        return
    emit, data, type = Emitter.for_expansion(rewriter.before(op), rewriter), op.operands[0], op.result.type
    is_kept, nan = _is_number(emit, data), data  # of two operands, only the first can be lost
    if "axis" in op.attributes:
        is_kept = _reduced(emit, "tosa.reduce_all", is_kept, op.attribute("axis", ir.IntegerAttr))
        nan = emit.scalar(math.nan, element_of(data), data)
    rewriter.wrap_result(op, type, lambda to, value: to.value("tosa.select", [is_kept, value, nan], type))
