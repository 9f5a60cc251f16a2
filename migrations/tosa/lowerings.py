"""Ops that stay as they are, while their lowering to linalg changes what it computes."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import Step, StepRewriter, lowered_otherwise, step

from .emitter import Emitter, wrap_result
from .quantization_info import zero_points
from .tensors import constant_integers, element_of, integer, is_float, shape_of, width_of, with_element
from .zero_point_operands import has_zero_point_operands

_ROUNDING_OPS = ("tosa.floor", "tosa.ceil")


def _narrows_integers(op: ir.Op, rewriter: StepRewriter) -> bool:
    return (
        not is_float(op.operands[0]) and not is_float(op.result) and 1 < width_of(op.result) < width_of(op.operands[0])
    )


cast_truncates = Step(
    id="tosa.cast-truncates",
    release=16,
    reason="A `cast` to a narrower integer drops the high bits, as specified. It used to saturate.",
    action=lowered_otherwise(["tosa.cast"], _narrows_integers, "it drops the high bits, where it used to saturate"),
    example='%0 = "tosa.cast"(%x) : (tensor<4xi16>) -> tensor<4xi8>',
)


def _samples_before_the_start(op: ir.Op, rewriter: StepRewriter) -> bool:
    return "stride_fp" in op.attributes and integer(op, "shift") != 0 and min(op.integers("offset")) < 0


resize_edge = Step(
    id="tosa.resize-edge",
    release=16,
    reason="An integer `resize` with a negative offset repeats the first row and column, as specified.",
    action=lowered_otherwise(
        ["tosa.resize"], _samples_before_the_start, "before its first row and column it repeats them, as specified"
    ),
    example="""
        %0 = "tosa.resize"(%x) {mode = "BILINEAR", offset = [-64, -64], offset_fp = [0.0 : f32, 0.0 : f32],
            output_size = [4, 4], shift = 8 : i32, stride = [128, 128], stride_fp = [0.0 : f32, 0.0 : f32]}
            : (tensor<1x2x2x1xi8>) -> tensor<1x4x4x1xi32>
    """,
)


def _is_whole(value: ir.Value) -> bool:
    op = value.defining_op
    if op is not None and op.name == "tosa.select":
        return all(map(_is_whole, op.operands[1:]))
    return op is not None and op.name in _ROUNDING_OPS


@step(
    "tosa.cast-ties",
    release=17,
    as_is="misread",
    reason="A `cast` to an integer rounds halves to even. It rounded them away from zero, which is kept by ops.",
    ops=["tosa.cast"],
    example='%0 = "tosa.cast"(%x) : (tensor<4xf32>) -> tensor<4xi8>',
)
def cast_ties(op: ir.Op, rewriter: StepRewriter) -> None:
    value, is_newer = op.operands[0], rewriter.source.has_changes_of(rewriter.release)
    if is_newer or not is_float(value) or is_float(op.result) or width_of(op.result) == 1 or _is_whole(value):
        return
    if is_newer is None:
        rewriter.warn(op, "if it is from before LLVM 17, it rounded halves away from zero, and --from keeps that")
        return
    emit, ones = Emitter.before(op, rewriter), [1] * len(shape_of(value) or ())
    build, type = emit.builder, value.type
    zero, half = (emit.const([number], element_of(value), ones) for number in (0.0, 0.5))
    is_negative = build.value("tosa.greater", [zero, value], with_element(value, ir.I1))
    below = build.value("tosa.ceil", [build.value("tosa.sub", [value, half], type)], type)
    above = build.value("tosa.floor", [build.value("tosa.add", [value, half], type)], type)
    op.operands[0] = build.value("tosa.select", [is_negative, below, above], type)


def _has_wide_bound(op: ir.Op, rewriter: StepRewriter) -> bool:
    bounds = [integer(op, name) for name in ("min_int", "max_int") if name in op.attributes]
    return not is_float(op.result) and any(each != ir.wrap_integer(each, ir.I32) for each in bounds)


clamp_wide_bounds = Step(
    id="tosa.clamp-wide-bounds",
    release=19,
    reason="An integer bound of `clamp` counts in full. It used to be cut to its low 32 bits.",
    action=lowered_otherwise(["tosa.clamp"], _has_wide_bound, "a bound is no longer cut to its low 32 bits"),
    example="""
        %0 = "tosa.clamp"(%x) <{max_fp = 0.0 : f32, max_int = 4294967295 : i64, min_fp = 0.0 : f32, min_int = 0 : i64}>
            : (tensor<4xi32>) -> tensor<4xi32>
    """,
)


def _negates_without_offsets(op: ir.Op, rewriter: StepRewriter) -> bool:
    if is_float(op.result) or width_of(op.result) >= 32:
        return False
    if not has_zero_point_operands(op):
        return not any(zero_points(op))
    return all(constant_integers(each, rewriter.module) == [0] for each in op.operands[1:])


negate_saturates = Step(
    id="tosa.negate-saturates",
    release=22,
    reason="`negate` of the lowest integer saturates, as specified. Without zero points it used to wrap around.",
    action=lowered_otherwise(
        ["tosa.negate"], _negates_without_offsets, "the lowest integer saturates, and no longer wraps"
    ),
    example="""
        %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
        %0 = "tosa.negate"(%x, %zero, %zero) : (tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
    """,
)


@step(
    "tosa.mul-shift-in-i32",
    release=22,
    as_is="understood",
    reason="A `mul` with a shift is lowered only if its result has 32 bits, so a narrower one goes between casts.",
    ops=["tosa.mul"],
    example="""
        %shift = "tosa.const"() <{values = dense<4> : tensor<1xi8>}> : () -> tensor<1xi8>
        %0 = "tosa.mul"(%x, %y, %shift) : (tensor<4xi8>, tensor<4xi8>, tensor<1xi8>) -> tensor<4xi8>
    """,
)
def mul_shift_in_i32(op: ir.Op, rewriter: StepRewriter) -> None:
    narrow = element_of(op.result)
    if narrow not in (ir.I8, ir.I16) or not any(constant_integers(op.operands[2], rewriter.module) or ()):
        return
    emit = Emitter.before(op, rewriter)
    op.operands[:2] = [emit.cast(factor, ir.I32) for factor in op.operands[:2]]
    wrap_result(op, rewriter, with_element(op.result, ir.I32), lambda after, value: after.cast(value, narrow))
