"""The history of the TOSA dialect, from version 0.2x of its specification to 1.0."""

from irupgrade.chain import Exemption, Step

from . import (
    accumulators,
    argmax,
    attribute_kinds,
    clamp,
    constants,
    fully_connected,
    pad,
    quantization_info,
    ranks,
    renames,
    rescale,
    reshape,
    resize,
    shape_operands,
    transpose_conv,
    unsigned_storage,
    variables,
    windows,
    zero_point_operands,
    zero_point_range,
)
from .tensors import CONVOLUTIONS

# Within a release, a step that creates ops comes before the steps that respell them. See emitter.py.
STEPS: list[Step] = [
    # LLVM 15
    transpose_conv.transpose_conv_dilation,
    transpose_conv.transpose_conv_four_pads,
    quantization_info.quantization_info_attribute,
    # LLVM 16
    clamp.relu_n,
    resize.resize_scale,
    renames.custom_config,
    transpose_conv.transpose_conv_pad_sign,
    attribute_kinds.dense_arrays,
    attribute_kinds.rescale_dense_arrays,
    # LLVM 17
    constants.const_shape_matches,
    accumulators.avg_pool_acc_type,
    # LLVM 18
    ranks.reduce_keeps_rank,
    attribute_kinds.axis_i32,
    attribute_kinds.mul_shift_i8,
    attribute_kinds.rescale_shift_i8,
    renames.custom_names,
    # LLVM 19
    reshape.reshape_matches_result,
    renames.int_div,
    # LLVM 20
    constants.const_element_type,
    ranks.equal_ranks,
    shape_operands.transpose_perms_i32,
    rescale.rescale_unsigned_flags,
    accumulators.conv_acc_type,
    shape_operands.tile_multiples_operand,
    pad.pad_padding_shape,
    argmax.argmax_nan_mode,
    shape_operands.mul_shift_operand,
    # LLVM 21
    fully_connected.fully_connected,
    zero_point_range.zero_point_range,
    ranks.at_least_rank_one,
    windows.exact_strides,
    windows.pool_padding,
    transpose_conv.transpose_conv_out_shape,
    resize.resize_exact_border,
    zero_point_operands.conv_zero_point_operands,
    quantization_info.quantization_info_removed,
    pad.pad_value_required,
    pad.pad_value_rank,
    shape_operands.slice_shape_operands,
    shape_operands.reshape_shape_operand,
    clamp.clamp_bounds,
    shape_operands.resize_shape_operands,
    zero_point_operands.conv_zero_points_required,
    shape_operands.transpose_perms_attribute,
    renames.reduce_product,
    shape_operands.mul_shift_required,
    rescale.rescale_flags_required,
    zero_point_operands.avg_pool_zero_point_operands,
    rescale.rescale_scale_operands,
    zero_point_operands.matmul_zero_point_operands,
    zero_point_operands.negate_zero_point_operands,
    rescale.rounding_mode,
    zero_point_operands.rescale_zero_point_operands,
    renames.const_values,
    renames.intdiv,
    variables.variable_access_names,
    variables.variable_shape,
    # LLVM 22
    attribute_kinds.mode_enums,
    variables.variable_symbol,
    unsigned_storage.unsigned_storage,
]

EXEMPTIONS: list[Exemption] = [
    Exemption(
        release=17,
        subjects=(*CONVOLUTIONS, "tosa.fully_connected"),
        fields=("weight", "filter"),
        reason="From LLVM 17 to 20, weights must be ranked, and of floats, i4, i8 or a quantised type.",
    ),
    Exemption(
        release=20,
        subjects=("tosa.*",),
        fields=(
            *("input", "input1", "input2", "inputs", "input_list", "output", "output_list", "z", "bias", "table"),
            *("cond", "pred", "on_true", "on_false", "value", "multiplier", "shift"),
        ),
        reason="TOSA no longer has tensors with a size of 0, and nothing stands for them.",
    ),
    Exemption(
        release=20,
        subjects=("tosa.transpose_conv2d",),
        fields=("out_shape",),
        reason="`out_shape` must have all four sizes. No release could lower the op with fewer.",
    ),
]
