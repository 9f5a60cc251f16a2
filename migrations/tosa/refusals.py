"""What verifiers came to reject, and no other TOSA says."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import Step, refuse

from .tensors import CONVOLUTIONS, has_quantized_type, integer, is_float, is_unsigned, shape_of, sizes_agree


def _uneven_transform(op: ir.Op) -> str | None:
    if not all(map(is_float, op.operands)):
        return "it transforms integers"
    sizes = [size for operand in op.operands for size in (shape_of(operand) or ())[1:]]
    uneven = [size for size in sizes if size != ir.DYNAMIC and size.bit_count() != 1]
    return f"it transforms {uneven[0]} points, not a power of two" if uneven else None


def _unmatched_bias(op: ir.Op) -> str | None:
    bias, result = shape_of(op.operands[2]), shape_of(op.result)
    if not bias or not result or bias[0] == 1 or sizes_agree(bias[0], result[-1]):
        return None
    return f"it has {bias[0]} biases for {result[-1]} channels"


def _unmatched_rank(op: ir.Op) -> str | None:
    shape = shape_of(op.operands[0])
    for name in ("start", "size") if op.name == "tosa.slice" else ("multiples",):
        if shape is not None and name in op.attributes and len(op.integers(name)) != len(shape):
            return f"its `{name}` does not have one value for each of the input's {len(shape)} axes"
    return None


def _reversed_as_signed(op: ir.Op) -> str | None:
    if not has_quantized_type(op.result) or not is_unsigned(op.result) or "min_val" not in op.attributes:
        return None
    is_reversed = integer(op, "min_val") > integer(op, "max_val")
    return "its bounds are unsigned, and in the wrong order when read as signed" if is_reversed else None


one_size_per_axis = Step(
    id="tosa.one-size-per-axis",
    release=18,
    landed=("2023-09-26", "2024-01-23"),
    reason="`slice` and `tile` must have one value for each axis of their input.",
    action=refuse(["tosa.slice", "tosa.tile"], _unmatched_rank, "Older releases did not check this. Correct the list."),
    example='%0 = "tosa.tile"(%x) <{multiples = array<i64: 2>}> : (tensor<2x3xf32>) -> tensor<4x3xf32>',
)

fft_power_of_two = Step(
    id="tosa.fft-power-of-two",
    release=21,
    upstream="129273",
    landed=("2025-02-28", "2025-03-07"),
    reason="A Fourier transform must be of floats, with a height and a width that are powers of two.",
    action=refuse(
        ["tosa.fft2d", "tosa.rfft2d"],
        _uneven_transform,
        "Lower the op to linalg with the release that wrote it, or change the model to pad the signal.",
    ),
    example='%0:2 = "tosa.rfft2d"(%x) : (tensor<1x4x6xf32>) -> (tensor<1x4x4xf32>, tensor<1x4x4xf32>)',
)

conv_bias_channels = Step(
    id="tosa.conv-bias-channels",
    release=21,
    landed=("2025-02-25", "2025-07-15"),
    reason="A convolution must have one bias, or one for each channel of its result.",
    action=refuse(CONVOLUTIONS, _unmatched_bias, "Older releases did not check this. Correct the bias."),
    example="""
        %0 = "tosa.conv2d"(%x, %w, %b) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>,
            stride = array<i64: 1, 1>}> : (tensor<1x4x4x2xf32>, tensor<3x1x1x2xf32>, tensor<2xf32>)
            -> tensor<1x4x4x3xf32>
    """,
)

clamp_signed_bounds = Step(
    id="tosa.clamp-signed-bounds",
    release=21,
    lifted_in=22,
    reason="LLVM 21 alone reads the bounds of `clamp` on an unsigned quantised type as signed.",
    action=refuse(["tosa.clamp"], _reversed_as_signed, "Upgrade to LLVM 22 or later."),
    example="""
        %0 = "tosa.clamp"(%x) <{max_fp = 0.0 : f32, max_int = 255 : i64, min_fp = 0.0 : f32, min_int = 0 : i64}>
            : (tensor<4x!quant.uniform<u8:f32, 0.5>>) -> tensor<4x!quant.uniform<u8:f32, 0.5>>
    """,
)
