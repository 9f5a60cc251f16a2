"""The file format of TOSA 0.80. Those of 0.60 and 0.70 are the same, without the fields at the ends of some tables."""

from .layout import BLOCK, GRAPH, OPERATOR, REGION, TENSOR, VERSION, Field, Layout, Operator, fields, numbered

_OPS = numbered("""
    argmax avg_pool2d conv2d conv3d depthwise_conv2d fully_connected matmul max_pool2d transpose_conv2d
    clamp - sigmoid tanh
    add arithmetic_right_shift bitwise_and bitwise_or bitwise_xor int_div logical_and logical_left_shift
    logical_right_shift logical_or logical_xor maximum minimum mul pow sub table
    abs bitwise_not ceil clz exp floor log logical_not negate reciprocal rsqrt
    select equal greater greater_equal
    reduce_any reduce_all reduce_max reduce_min reduce_prod reduce_sum
    concat pad reshape reverse slice tile transpose gather scatter resize cast rescale const identity custom
    cond_if while_loop fft2d rfft2d erf dim
""")

_LOCAL_BOUND = Field("local_bound", "bool", "flag")
_CONVOLUTION_ZERO_POINTS = fields("i32", "input_zp", "weight_zp", form="conv_quant")
_UNARY_ZERO_POINTS = fields("i32", "input_zp", "output_zp", form="unary_quant")

_ATTRIBUTES = {
    "pool": [*fields("[i32]", "pad", "kernel", "stride"), *_UNARY_ZERO_POINTS, Field("acc_type", "type")],
    "conv": [*fields("[i32]", "pad", "stride", "dilation"), *_CONVOLUTION_ZERO_POINTS, _LOCAL_BOUND],
    "transpose_conv2d": [*fields("[i32]", "out_pad", "stride", "out_shape"), *_CONVOLUTION_ZERO_POINTS, _LOCAL_BOUND],
    "pad": [
        Field("padding", "[i32]", "operand"),
        Field("pad_const_int", "i32", "operand"),
        Field("pad_const_fp", "bytes", "operand"),
    ],
    "axis": [Field("axis", "i32")],
    "reshape": [Field("new_shape", "[i32]")],
    "slice": fields("[i32]", "start", "size"),
    "tile": [Field("multiples", "[i32]")],
    "resize": [*fields("[i16]", "scale", "offset", "border"), Field("mode", "resize_mode", "string")],
    "clamp": [*fields("i32", "min_int", "max_int", form="i64"), *fields("bytes", "min_fp", "max_fp", form="f32")],
    "rescale": [
        *fields("i32", "input_zp", "output_zp"),
        Field("multiplier", "[i32]", "[i32]"),
        Field("shift", "[i32]", "[i8]"),
        *fields("bool", "scale32", "double_round", "per_channel"),
        *fields("bool", "input_unsigned", "output_unsigned", form="sign"),
    ],
    "mul": [Field("shift", "i32", "i8")],
    "arithmetic_right_shift": [Field("round", "bool")],
    "cond_if": fields("string", "then_graph", "else_graph", form="region"),
    "while_loop": fields("string", "cond_graph", "body_graph", form="region"),
    "transpose": [Field("perms", "[i32]", "operand")],
    "table": [Field("table", "[i16]", "operand")],
    "matmul": fields("i32", "a_zp", "b_zp", form="matmul_quant"),
    "fully_connected": _CONVOLUTION_ZERO_POINTS,
    "negate": _UNARY_ZERO_POINTS,
    "custom": [*fields("string", "operator_name", "domain_name"), Field("implementation_attrs", "bytes")],
    "fft2d": [Field("inverse", "bool"), _LOCAL_BOUND],
    "rfft2d": [_LOCAL_BOUND],
}

_ALONG_AN_AXIS = ["argmax", "concat", "reverse", "dim", *(name for name in _OPS.values() if name.startswith("reduce_"))]

LAYOUT_0_80 = Layout(
    version="0.80",
    numbers=(0, 80, 0),
    also_reads=((0, 60), (0, 70)),
    release=19,
    tables={
        "Version": VERSION,
        "Graph": GRAPH,
        "Region": REGION,
        "Block": BLOCK,
        "Operator": OPERATOR,
        "Tensor": TENSOR,
    },
    enums={
        "op": _OPS,
        "type": numbered("i1 ui8 i4 i8 i16 i32 i48 f32 ui16 f16 bf16 shape"),
        "resize_mode": numbered("NEAREST_NEIGHBOR BILINEAR"),
    },
    attributes=_ATTRIBUTES,
    operators={
        **{name: Operator(name if name in _ATTRIBUTES else "") for name in _OPS.values()},
        **dict.fromkeys(_ALONG_AN_AXIS, Operator("axis")),
        **dict.fromkeys(["conv2d", "conv3d", "depthwise_conv2d"], Operator("conv")),
        "avg_pool2d": Operator("pool"),
        "max_pool2d": Operator("pool", unused=("input_zp", "output_zp", "acc_type")),
    },
    stored_as={"bf16": "f32"},
)
