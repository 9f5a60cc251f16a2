"""Taking `rescale` back to when its element types, and no flags, said which of its sides are unsigned."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import Blocked, StepRewriter, expansion

from .emitter import Emitter, wrap_result
from .tensors import element_of, has_quantized_type, integer, is_true, is_unsigned, width_of, with_element


def _as_element(emit: Emitter, value: ir.Value, element: ir.Type) -> ir.Value:
    """The same bits."""
    if element_of(value) == element or has_quantized_type(value) or not isinstance(element, ir.IntegerType):
        return emit.reinterpret(value, element)
    return emit.builder.value("tensor.bitcast", [value], with_element(value, element))


def _signless(value: ir.Value) -> ir.IntegerType:
    return ir.IntegerType(width_of(value))


def _top_bit(value: ir.Value) -> int:
    return 1 << (width_of(value) - 1)


def _flipped(emit: Emitter, value: ir.Value) -> ir.Value:
    """Read as signed, this is less by its top bit than `value` is when read as unsigned."""
    bits = _as_element(emit, value, _signless(value))
    return emit.elementwise("tosa.bitwise_xor", [bits, emit.scalar(-_top_bit(value), element_of(bits), bits)])


def without_unsigned_flags(op: ir.Op, rewriter: StepRewriter) -> None:
    data, result, claimed = op.operands[0], op.result, element_of(op.result)
    flips_input = is_true(op, "input_unsigned") and not is_unsigned(data)
    flips_output = is_true(op, "output_unsigned") and not is_unsigned(result)
    if (flips_input and width_of(data) > 16) or (flips_output and width_of(result) > 16):
        raise Blocked("it takes more than 16 signless bits as unsigned", "Name a target from LLVM 20 on.")
    if flips_input:
        op.attributes["input_zp"] = ir.IntegerAttr(integer(op, "input_zp") - _top_bit(data), ir.I32)
        op.operands[0] = _flipped(Emitter.before(op, rewriter), data)
    if flips_output:
        op.attributes["output_zp"] = ir.IntegerAttr(integer(op, "output_zp") - _top_bit(result), ir.I32)
        signed = with_element(result, _signless(result))
        wrap_result(op, rewriter, signed, lambda emit, value: _as_element(emit, _flipped(emit, value), claimed))
    op.attributes.pop("input_unsigned", None)
    op.attributes.pop("output_unsigned", None)


@expansion(
    "tosa.rescale-signed-by-flag",
    release=21,
    reason="A side of `rescale` that its flag calls signed gets a signless type, as older releases go by the type.",
    ops=["tosa.rescale"],
    example="""
        %multiplier = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
        %shift = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
        %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
        %0 = "tosa.rescale"(%x, %multiplier, %shift, %zero, %zero) <{input_unsigned = false, output_unsigned = false,
            per_channel = false, rounding_mode = "SINGLE_ROUND", scale32 = true}>
            : (tensor<4x!quant.uniform<u8:f32, 0.5>>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>)
            -> tensor<4xi8>
    """,
)
def signed_by_flag(op: ir.Op, rewriter: StepRewriter) -> None:
    if "input_zp" in op.attributes:
        return
    data, claimed = op.operands[0], element_of(op.result)
    if is_unsigned(data) and not is_true(op, "input_unsigned"):
        op.operands[0] = _as_element(Emitter.before(op, rewriter), data, _signless(data))
    if is_unsigned(op.result) and not is_true(op, "output_unsigned"):
        signed = with_element(op.result, _signless(op.result))
        wrap_result(op, rewriter, signed, lambda emit, value: _as_element(emit, value, claimed))
