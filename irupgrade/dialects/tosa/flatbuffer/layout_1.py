"""The file format of TOSA 1.0, and of the 1.1 draft, which adds to the ends of its lists."""

from dataclasses import replace

from .layout import BLOCK, GRAPH, OPERATOR, REGION, TENSOR, VERSION, Field, Layout, Operator, fields, numbered

_OPS_1_0 = numbered("""
    argmax avg_pool2d conv2d conv3d depthwise_conv2d fft2d matmul max_pool2d rfft2d transpose_conv2d
    clamp erf sigmoid tanh
    add arithmetic_right_shift bitwise_and bitwise_or bitwise_xor intdiv logical_and logical_left_shift
    logical_right_shift logical_or logical_xor maximum minimum mul pow sub table
    abs bitwise_not ceil clz cos exp floor log logical_not negate reciprocal rsqrt sin
    select equal greater greater_equal
    reduce_all reduce_any reduce_max reduce_min reduce_product reduce_sum
    concat pad reshape reverse slice tile transpose gather scatter resize cast rescale const identity custom
    cond_if while_loop variable variable_write variable_read const_shape
""")
_OPS_1_1 = _OPS_1_0 | numbered(
    """
    matmul_t_block_scaled cast_from_block_scaled cast_to_block_scaled
    dim concat_shape add_shape sub_shape mul_shape slice_shape exp2_shape log2_ceil_shape log2_floor_shape
    max_shape min_shape mod_shape div_ceil_shape div_floor_shape assert_equal_shape
    conv2d_block_scaled max_pool2d_adaptive avg_pool2d_adaptive reshape_block_scaled row_gather_block_scaled
    row_gather matmul_t argmin
    """,
    first=len(_OPS_1_0) + 1,
)

_TYPES_1_0 = numbered("i1 i4 i8 i16 i32 i48 f32 f16 bf16 shape f8E4M3FN f8E5M2")
_TYPES_1_1 = _TYPES_1_0 | numbered("f6E2M3FN f6E3M2FN f4E2M1FN f8E8M0FNU i64 mxint8", first=len(_TYPES_1_0) + 1)

_AXIS = Field("axis", "i32")
_ACC_TYPE = Field("acc_type", "type")
_NAN_MODE = Field("nan_mode", "nan_mode")
_LOCAL_BOUND = Field("local_bound", "bool", "flag")
_WINDOW = fields("[i32]", "kernel", "stride", "pad")

_FIELDS = {
    **{
        name: [*fields("[i32]", "pad", "stride", "dilation"), _LOCAL_BOUND, _ACC_TYPE]
        for name in ("conv2d", "conv3d", "depthwise_conv2d")
    },
    **{name: [_AXIS, _NAN_MODE] for name in ("argmax", "argmin", "reduce_max", "reduce_min")},
    **{
        name: [_AXIS]
        for name in ("reduce_all", "reduce_any", "reduce_product", "reduce_sum", "concat", "reverse", "dim")
    },
    **{name: [_NAN_MODE] for name in ("maximum", "minimum", "max_pool2d_adaptive")},
    **{name: [Field("block_size", "block_size")] for name in _OPS_1_1.values() if name.endswith("_block_scaled")},
    "avg_pool2d": [*_WINDOW, _ACC_TYPE],
    "avg_pool2d_adaptive": [_ACC_TYPE],
    "max_pool2d": [*_WINDOW, _NAN_MODE],
    "fft2d": [Field("inverse", "bool"), _LOCAL_BOUND],
    "rfft2d": [_LOCAL_BOUND],
    "transpose_conv2d": [*fields("[i32]", "out_pad", "stride"), _LOCAL_BOUND, _ACC_TYPE],
    "clamp": [*fields("bytes", "min_val", "max_val", form="element"), _NAN_MODE],
    "arithmetic_right_shift": [Field("round", "bool")],
    "transpose": [Field("perms", "[i32]", "[i32]")],
    "resize": [Field("mode", "resize_mode")],
    "cast": [Field("input_unsigned", "bool", "not in LLVM")],
    "rescale": [
        Field("scale32", "bool"),
        Field("rounding_mode", "rounding_mode"),
        *fields("bool", "per_channel", "input_unsigned", "output_unsigned"),
    ],
    "custom": [*fields("string", "operator_name", "domain_name"), Field("implementation_attrs", "bytes")],
    "cond_if": fields("string", "then_graph", "else_graph", form="region"),
    "while_loop": fields("string", "cond_graph", "body_graph", form="region"),
    "assert_equal_shape": [Field("allow_broadcast", "bool")],
}

LAYOUT_1_0 = Layout(
    version="1.0",
    numbers=(1, 0, 0),
    release=22,
    tables={
        "Version": VERSION,
        "Graph": GRAPH,
        "Region": REGION,
        "Block": [*BLOCK, Field("shapes", "[Shape]")],
        "Operator": OPERATOR,
        # A serialiser that knows the draft writes its fields into a file of 1.0 too, and leaves them empty.
        "Tensor": [
            *TENSOR,
            *fields("u64", "offset", "size"),
            Field("scale_type", "type"),
            Field("scale_data", "bytes"),
            Field("block_shape", "block_shape"),
            *fields("u64", "scale_offset", "scale_size"),
        ],
        "Shape": [Field("name", "string"), Field("rank", "u32"), Field("data", "bytes")],
    },
    enums={
        "op": _OPS_1_0,
        "type": _TYPES_1_0,
        "resize_mode": numbered("NEAREST_NEIGHBOR BILINEAR"),
        "nan_mode": numbered("PROPAGATE IGNORE"),
        "rounding_mode": numbered("SINGLE_ROUND INEXACT_ROUND DOUBLE_ROUND"),
        "block_size": {1: "BLOCK_SIZE_1", 32: "BLOCK_SIZE_32"},
        "block_shape": {},
    },
    attributes={name: _FIELDS.get(name, []) for name in _OPS_1_0.values()},
    operators={name: Operator(name) for name in _OPS_1_0.values()},
)

LAYOUT_1_1 = replace(
    LAYOUT_1_0,
    version="1.1.draft",
    numbers=(1, 1, 0),
    is_draft=True,
    release=23,
    enums={**LAYOUT_1_0.enums, "op": _OPS_1_1, "type": _TYPES_1_1, "block_shape": {32: "BLOCK_SHAPE_32"}},
    attributes={name: _FIELDS.get(name, []) for name in _OPS_1_1.values()},
    operators={name: Operator(name) for name in _OPS_1_1.values()},
)
