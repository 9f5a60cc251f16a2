"""The ops that simulated quantization are removed. They stood for a `qcast` and a `dcast`."""

import math
import sys
from dataclasses import replace

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, StepRewriter, step

_STORAGE_WIDTHS = (8, 16, 32)


def _scale_and_zero_point(low: float, high: float, stored: range) -> str:
    """The parameters that spread [low, high] over the stored integers, shifted so that one of them is 0.0."""
    first, last = stored[0], stored[-1]
    if abs(high - low) < sys.float_info.epsilon:
        return f"1.0:{first}"
    scale = (high - low) / (last - first)
    if not 0 < scale < math.inf:
        raise Blocked("`min` and `max` are no finite range", "Correct them.")
    # Either end gives the zero point. The one with the smaller terms has the smaller rounding error.
    from_low = abs(first) + abs(low / scale) < abs(last) + abs(high / scale)
    zero = min(max(first - low / scale if from_low else last - high / scale, first), last)
    return f"{scale:.17e}:{int(math.copysign(math.floor(abs(zero) + 0.5), zero))}"


def _floats(op: ir.Op, name: str) -> list[float]:
    found = op.attribute(name, ir.Attribute)
    items = found.items if isinstance(found, ir.ArrayAttr) else (found,)
    return [item.value for item in items if isinstance(item, ir.FloatAttr)]


@step(
    "quant.fake-quant",
    release=16,
    reason="`const_fake_quant` and `const_fake_quant_per_axis` are removed, and are a `qcast` followed by a `dcast`.",
    ops=["quant.const_fake_quant", "quant.const_fake_quant_per_axis"],
    back=NOTHING_TO_UNDO,
    example="""
        %0 = "quant.const_fake_quant"(%x) {max = 1.0 : f32, min = -0.5 : f32, num_bits = 8}
            : (tensor<4xf32>) -> tensor<4xf32>
    """,
)
def fake_quant(op: ir.Op, rewriter: StepRewriter) -> None:
    width = op.attribute("num_bits", ir.IntegerAttr).value
    if width not in _STORAGE_WIDTHS:
        raise Blocked(
            f"it is specified to round to {width} bits, and was lowered to a wider storage type's whole range",
            "Choose one of the two, and write it as `quant.qcast` and `quant.dcast`.",
        )
    is_signed, is_narrow = (op.attributes.get(name) == ir.TRUE for name in ("is_signed", "narrow_range"))
    lowest = -(1 << (width - 1)) if is_signed else 0
    stored = range(lowest + is_narrow, lowest + (1 << width))
    ranges = zip(_floats(op, "min"), _floats(op, "max"), strict=True)
    parameters = ", ".join(_scale_and_zero_point(low, high, stored) for low, high in ranges)
    if op.name == "quant.const_fake_quant_per_axis":
        parameters = f":{op.attribute('axis', ir.IntegerAttr).value}, {{{parameters}}}"
    else:
        parameters = f", {parameters}"
    storage = f"{'i' if is_signed else 'u'}{width}<{stored[0]}:{stored[-1]}>"
    quantized = ir.DialectType("quant", (f"uniform<{storage}:f32{parameters}>",))
    type = replace(op.result.shaped_type, element=quantized)
    op.operands = [rewriter.before(op).value("quant.qcast", op.operands, type)]
    for name in ("axis", "is_signed", "max", "min", "narrow_range", "num_bits"):
        op.attributes.pop(name, None)
    rewriter.rename(op, "quant.dcast")
