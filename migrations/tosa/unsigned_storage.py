"""Where a plain integer type stands for a quantised one, it comes to have the sign of that type's storage."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import StepRewriter, step

from .constants import with_element_type
from .emitter import Emitter, replace_operand
from .tensors import CONVOLUTIONS, constant_integers, has_quantized_type, is_unsigned, stored_element
from .zero_point_operands import offset_values


def _is_unsigned_quantized(value: ir.Value) -> bool:
    return has_quantized_type(value) and is_unsigned(value)


def _retype_zero_points(op: ir.Op, rewriter: StepRewriter) -> None:
    emit = Emitter.before(op, rewriter)
    for index, value in enumerate(offset_values(op), len(op.operands) - 2):
        zero_point, stored = op.operands[index], stored_element(value)
        if not _is_unsigned_quantized(value) or stored_element(zero_point) == stored:
            continue
        numbers = constant_integers(zero_point, rewriter.module)
        if numbers is None:
            op.operands[index] = emit.cast(zero_point, stored)
        else:
            replace_operand(op, index, emit.const(numbers, stored), rewriter)


@step(
    "tosa.unsigned-storage",
    release=22,
    reason="Constants, bounds and zero points of an unsigned quantised type go from signless to unsigned integers.",
    ops=[*CONVOLUTIONS, "tosa.avg_pool2d", "tosa.clamp", "tosa.const", "tosa.matmul", "tosa.negate"],
    example="""
        %0 = "tosa.const"() <{values = dense<[1, -56]> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<u8:f32, 0.5>>
    """,
)
def unsigned_storage(op: ir.Op, rewriter: StepRewriter) -> None:
    if op.name not in ("tosa.clamp", "tosa.const"):
        _retype_zero_points(op, rewriter)
        return
    if not _is_unsigned_quantized(op.result):
        return
    stored = stored_element(op.result)
    if op.name == "tosa.clamp":
        for name in ("min_val", "max_val"):
            op.attributes[name] = ir.IntegerAttr(
                ir.wrap_integer(op.attribute(name, ir.IntegerAttr).value, stored), stored
            )
    elif getattr(op.attributes["values"], "type", None) != op.result.type:
        op.attributes["values"] = with_element_type(op.attributes["values"], stored)
