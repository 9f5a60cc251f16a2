"""Ops that an older release accepts, and then lowers to other numbers or not at all."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import Blocked, OnOps, Step, StepRewriter, expansion

from .emitter import Emitter
from .lowerings import has_no_offsets, has_wide_bound, narrows_integers
from .tensors import element_of, integer, integer_range, is_float, shape_of

_FIRST_WRAPPING_NEGATE = 20


def _signless_element(value: ir.Value, problem: str, rewriter: StepRewriter) -> ir.IntegerType:
    element = element_of(value)
    if not isinstance(element, ir.IntegerType) or element.signedness:
        raise Blocked(f"before LLVM {rewriter.release} {problem}", "Give it signless integers.")
    return element


@expansion(
    "tosa.saturating-negate",
    release=22,
    reason="LLVM 20 and 21 let `negate` of the lowest integer wrap around, so that is first raised by one.",
    ops=["tosa.negate"],
    example="""
        %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
        %0 = "tosa.negate"(%x, %zero, %zero) : (tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
    """,
)
def saturating_negate(op: ir.Op, rewriter: StepRewriter) -> None:
    # Earlier releases saturate once it has a `quantization_info`.
    if rewriter.target.newest < _FIRST_WRAPPING_NEGATE or is_float(op.result) or not has_no_offsets(op, rewriter):
        return
    emit, data = Emitter.for_expansion(rewriter.before(op), rewriter), op.operands[0]
    if isinstance(element := element_of(data), ir.IntegerType) and not element.signedness and element.width <= 32:
        least, _ = integer_range(element.width, unsigned=False)
        op.operands[0] = emit.elementwise("tosa.maximum", [data, emit.scalar(least + 1, element, data)])


def _repeat_single_bias(op: ir.Op, rewriter: StepRewriter) -> None:
    shape = shape_of(op.result)
    if shape_of(op.operands[2]) == (1,) and shape and shape[-1] > 1:
        op.operands[2] = Emitter.for_expansion(rewriter.before(op), rewriter).tile(op.operands[2], shape[-1:])


single_depthwise_bias = Step(
    id="tosa.single-depthwise-bias",
    release=21,
    reason="One bias for all channels of `depthwise_conv2d` is repeated by `tile`.",
    action=OnOps(("tosa.depthwise_conv2d",), _repeat_single_bias),
    example="""
        %0 = "tosa.depthwise_conv2d"(%x, %w, %b, %zero, %zero) <{acc_type = f32, dilation = array<i64: 1, 1>,
            pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}>
            : (tensor<1x4x4x2xf32>, tensor<1x1x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>)
            -> tensor<1x4x4x2xf32>
    """,
    is_only_down=True,
)

single_bias = Step(
    id="tosa.single-bias",
    release=19,
    reason="One bias for all channels of a convolution or `fully_connected` is repeated by `tile`.",
    action=OnOps(("tosa.conv2d", "tosa.conv3d", "tosa.fully_connected", "tosa.transpose_conv2d"), _repeat_single_bias),
    example="""
        %0 = "tosa.conv2d"(%x, %w, %b) <{dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>,
            stride = array<i64: 1, 1>}> : (tensor<1x4x4x2xf32>, tensor<3x1x1x2xf32>, tensor<1xf32>)
            -> tensor<1x4x4x3xf32>
    """,
    is_only_down=True,
)


@expansion(
    "tosa.wide-clamp",
    release=19,
    reason="Older releases cut the bounds of `clamp` to 32 bits, so wider ones go to `maximum` and `minimum`.",
    ops=["tosa.clamp"],
    example="""
        %0 = "tosa.clamp"(%x) <{max_fp = 0.0 : f32, max_int = 4294967295 : i64, min_fp = 0.0 : f32, min_int = 0 : i64}>
            : (tensor<4xi64>) -> tensor<4xi64>
    """,
)
def wide_clamp(op: ir.Op, rewriter: StepRewriter) -> None:
    if not has_wide_bound(op, rewriter):
        return
    data = op.operands[0]
    element = _signless_element(data, "its bounds are cut to 32 bits", rewriter)
    least, greatest = integer_range(element.width, unsigned=False)
    bounds = [min(max(integer(op, name), least), greatest) for name in ("min_int", "max_int")]
    if element.width <= 32:
        op.attributes.update(min_int=ir.IntegerAttr(bounds[0]), max_int=ir.IntegerAttr(bounds[1]))
        return
    emit = Emitter.for_expansion(rewriter.before(op), rewriter)
    low, high = (emit.scalar(bound, element, data) for bound in bounds)
    op.operands = [emit.elementwise("tosa.maximum", [data, low]), high]
    for name in ("min_int", "max_int", "min_fp", "max_fp"):
        del op.attributes[name]
    rewriter.rename(op, "tosa.minimum")


@expansion(
    "tosa.truncating-cast",
    release=16,
    reason="Older releases saturate in a `cast` to a narrower integer, so the high bits are first shifted out.",
    ops=["tosa.cast"],
    example='%0 = "tosa.cast"(%x) : (tensor<4xi32>) -> tensor<4xi8>',
)
def truncating_cast(op: ir.Op, rewriter: StepRewriter) -> None:
    if not narrows_integers(op, rewriter):
        return
    data = op.operands[0]
    wide, narrow = (_signless_element(each, "it saturates", rewriter) for each in (data, op.result))
    emit = Emitter.for_expansion(rewriter.before(op), rewriter)
    amount = emit.scalar(wide.width - narrow.width, wide, data)
    raised = emit.elementwise("tosa.logical_left_shift", [data, amount])
    op.operands[0] = emit.builder.value("tosa.arithmetic_right_shift", [raised, amount], data.type, round=ir.FALSE)
