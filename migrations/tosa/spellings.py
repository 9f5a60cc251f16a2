"""Changes to the custom syntax of the tosa dialect that leave its ops as they are."""

from irupgrade.chain import Step, respelled

_WITH_ATTRIBUTES = """
    apply_scale argmax arithmetic_right_shift assert_equal_shape avg_pool2d avg_pool2d_adaptive
    cast_from_block_scaled cast_to_block_scaled clamp concat const_shape conv2d conv2d_block_scaled conv3d custom
    depthwise_conv2d dim fft2d matmul_t_block_scaled max_pool2d max_pool2d_adaptive maximum minimum reduce_all
    reduce_any reduce_max reduce_min reduce_product reduce_sum rescale reshape_block_scaled resize reverse rfft2d
    row_gather_block_scaled transpose transpose_conv2d
"""
_ATTRIBUTES = """
    acc_type allow_broadcast axis block_size dilation domain_name implementation_attrs input_unsigned inverse kernel
    local_bound max_val min_val mode nan_mode operator_name out_pad output_unsigned pad per_channel perms round
    rounding_mode scale32 stride values
"""

condition_type = Step(
    id="tosa.condition-type",
    release=22,
    upstream="149791",
    landed="2025-07-28",
    reason="`cond_if` states the type of its condition.",
    action=respelled(["tosa.cond_if"]),
    example="""
        %0 = "tosa.cond_if"(%condition) ({
          "tosa.yield"(%x) : (tensor<f32>) -> ()
        }, {
          "tosa.yield"(%y) : (tensor<f32>) -> ()
        }) : (tensor<i1>) -> tensor<f32>
    """,
)

attribute_clauses = Step(
    id="tosa.attribute-clauses",
    release=24,
    upstream="217291",
    landed=("2026-08-26", "2026-10-16"),
    reason="Inherent attributes leave the attribute dictionary, and are written as `axis(0)`.",
    action=respelled(f"tosa.{name}" for name in _WITH_ATTRIBUTES.split()),
    covers=tuple(_ATTRIBUTES.split()),
    example='%0 = "tosa.reverse"(%x) <{axis = 0 : i32}> : (tensor<4xf32>) -> tensor<4xf32>',
)

SPELLINGS = [condition_type, attribute_clauses]
