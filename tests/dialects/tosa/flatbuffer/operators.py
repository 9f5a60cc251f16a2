"""Graphs that use every operator, each field with a value of its own, as LLVM 23's generic syntax."""

import re
from itertools import count

F, I32, BOOL = "2x4xf32", "2x4xi32", "2x4xi1"
IMAGE, QUANTIZED = "1x6x8x2xf32", "1x6x8x2xi8"
IGNORE = "nan_mode = #tosa.nan_mode<IGNORE>"
BLOCKS = "block_size = #tosa.block_size<BLOCK_SIZE_32>"


def lists(**numbers):
    return ", ".join(f"{name} = array<i64: {str(each)[1:-1]}>" for name, each in numbers.items())


def rescale(scale32=True, mode="SINGLE_ROUND", per_channel=False, unsigned=""):
    flags = {"scale32": scale32, "per_channel": per_channel}
    flags |= {f"{side}_unsigned": side == unsigned for side in ("input", "output")}
    listed = ", ".join(f"{name} = {str(value).lower()}" for name, value in flags.items())
    return f"{listed}, rounding_mode = #tosa.rounding_mode<{mode}>"


CONVOLUTION = lists(pad=[0, 1, 2, 3], stride=[1, 2], dilation=[2, 1])
WINDOW = lists(kernel=[2, 3], stride=[1, 2], pad=[0, 1, 1, 2])
NO_OFFSETS = "0.0:1xf32; 0.0:1xf32"

# The op, its operands, its results and its attributes. An operand is an input's type, `VALUES:TYPE` or a `[shape]`.
SINCE_0_80 = [
    *((name, F, F, "") for name in ("abs", "ceil", "erf", "exp", "floor", "identity", "log", "reciprocal", "rsqrt")),
    *((name, F, F, "") for name in ("sigmoid", "tanh")),
    *((name, I32, I32, "") for name in ("bitwise_not", "clz")),
    *((name, f"{F}; {F}", F, "") for name in ("add", "sub", "pow", "maximum", "minimum")),
    *((name, f"{F}; {F}", BOOL, "") for name in ("equal", "greater", "greater_equal")),
    *((f"bitwise_{name}", f"{I32}; {I32}", I32, "") for name in ("and", "or", "xor")),
    *((name, f"{I32}; 3:1x1xi32", I32, "") for name in ("intdiv", "logical_left_shift", "logical_right_shift")),
    *((f"logical_{name}", f"{BOOL}; {BOOL}", BOOL, "") for name in ("and", "or", "xor")),
    *((f"reduce_{name}", F, "2x1xf32", "axis = 1 : i32") for name in ("max", "min", "product", "sum")),
    *((f"reduce_{name}", BOOL, "2x1xi1", "axis = 1 : i32") for name in ("all", "any")),
    ("logical_not", BOOL, BOOL, ""),
    ("arithmetic_right_shift", f"{I32}; 1:1x1xi32", I32, "round = true"),
    ("argmax", F, "2xi32", "axis = 1 : i32"),
    ("avg_pool2d", f"{QUANTIZED}; 3:1xi8; -4:1xi8", "1x6x5x2xi8", f"{WINDOW}, acc_type = i32"),
    ("max_pool2d", IMAGE, "1x6x5x2xf32", WINDOW),
    (
        "conv2d",
        f"{QUANTIZED}; [[[[1, -7]]], [[[-3, 4]]]]:2x1x1x2xi4; [5, 6]:2xi32; -9:1xi8; 0:1xi4",
        "1x7x7x2xi32",
        f"{CONVOLUTION}, acc_type = i32",
    ),
    (
        "conv2d",
        "1x2x2x2xi16; 3:2x1x1x2xi8; [-5000000000, 6]:2xi48; 0:1xi16; 2:1xi8",
        "1x2x2x2xi48",
        f"{lists(pad=[0] * 4, stride=[1, 1], dilation=[1, 1])}, acc_type = i48",
    ),
    (
        "conv3d",
        f"1x3x3x3x1xf32; 1x1x2x1x1xf32; 1xf32; {NO_OFFSETS}",
        "1x4x3x2x1xf32",
        f"{lists(pad=[0, 1, 2, 0, 0, 0], stride=[1, 1, 2], dilation=[1, 2, 1])}, acc_type = f32, local_bound = true",
    ),
    (
        "depthwise_conv2d",
        f"{QUANTIZED}; 1x1x2x3xi8; 6xi32; 1:1xi8; 2:1xi8",
        "1x7x7x6xi32",
        f"{CONVOLUTION}, acc_type = i32",
    ),
    (
        "transpose_conv2d",
        f"{QUANTIZED}; 3x2x2x2xi8; 3xi32; 7:1xi8; -2:1xi8",
        "1x8x15x3xi32",
        f"{lists(out_pad=[0, 1, -1, 0], stride=[1, 2])}, acc_type = i32",
    ),
    ("fft2d", "1x2x4xf32; 1x2x4xf32", "1x2x4xf32; 1x2x4xf32", "inverse = true"),
    ("rfft2d", "1x2x4xf32", "1x2x3xf32; 1x2x3xf32", "local_bound = true"),
    ("matmul", "1x2x3xi8; 1x3x4xi8; 5:1xi8; -6:1xi8", "1x2x4xi32", ""),
    ("clamp", F, F, "min_val = 0.25 : f32, max_val = 0.75 : f32"),
    ("clamp", "4xi8", "4xi8", "min_val = -3 : i8, max_val = 6 : i8"),
    ("clamp", "4xf16", "4xf16", "min_val = 0.25 : f16, max_val = 0.5 : f16"),
    ("clamp", "4xbf16", "4xbf16", "min_val = 0.25 : bf16, max_val = 0.5 : bf16"),
    ("mul", f"{I32}; {I32}; 2:1xi8", I32, ""),
    ("add", "3xf16; [1.0, -2.5, 3.0]:3xf16", "3xf16", ""),
    ("add", "3xbf16; [1.0, -2.5, 3.0]:3xbf16", "3xbf16", ""),
    ("table", f"4xi8; {list(range(127, -129, -1))}:256xi8", "4xi8", ""),
    ("table", f"4xi16; {list(range(-256, 257))}:513xi16", "4xi32", ""),
    ("negate", "4xi8; 3:1xi8; -4:1xi8", "4xi8", ""),
    ("select", f"{[True, False, False] * 3}:9xi1; 9xf32; 9xf32".lower(), "9xf32", ""),
    ("concat", f"{F}; 2x1xf32; {F}", "2x9xf32", "axis = 1 : i32"),
    ("pad", f"{F}; [0, 1, 2, 3]; 1.5:1xf32", "3x9xf32", ""),
    ("pad", "4xi8; [1, 2]; -7:1xi8", "7xi8", ""),
    ("pad", "4xi1; [1, 2]; true:1xi1", "7xi1", ""),
    ("reshape", f"{F}; [4, 2]", "4x2xf32", ""),
    ("reverse", F, F, "axis = 1 : i32"),
    ("slice", f"{F}; [0, 1]; [2, 3]", "2x3xf32", ""),
    ("tile", f"{F}; [2, 3]", "4x12xf32", ""),
    ("transpose", "2x3x4xf32", "3x4x2xf32", "perms = array<i32: 1, 2, 0>"),
    ("gather", "1x3x2xf32; [[2, 0]]:1x2xi32", "1x2x2xf32", ""),
    ("scatter", "1x3x2xf32; [[2, 0]]:1x2xi32; 1x2x2xf32", "1x3x2xf32", ""),
    ("resize", f"{IMAGE}; [4, 2, 6, 2]; [-1, -2]; [1, 2]", "1x12x24x2xf32", "mode = #tosa.resize_mode<BILINEAR>"),
    ("resize", f"{IMAGE}; [2, 1, 2, 1]; [0, 0]; [1, 1]", "1x12x16x2xf32", "mode = #tosa.resize_mode<NEAREST_NEIGHBOR>"),
    ("cast", I32, F, ""),
    (
        "rescale",
        "3x2xi32; [1073741824, 1200000000]:2xi32; [32, 33]:2xi8; 0:1xi32; -5:1xi8",
        "3x2xi8",
        rescale(mode="DOUBLE_ROUND", per_channel=True),
    ),
    ("rescale", "4xi8; 16384:1xi16; 14:1xi8; -128:1xi8; 0:1xi8", "4xi8", rescale(scale32=False, unsigned="input")),
    ("rescale", "4xi8; 1073741824:1xi32; 30:1xi8; 1:1xi8; -56:1xi8", "4xi8", rescale(unsigned="output")),
]

# The reference model cannot run it.
CUSTOM = [
    ("custom", f"{F}; {I32}", f"{I32}; {F}", 'operator_name = "o", domain_name = "d", implementation_attrs = "a"')
]

SINCE_1_0 = [
    *((name, F, F, "") for name in ("sin", "cos")),
    *((name, f"{F}; {F}", F, IGNORE) for name in ("maximum", "minimum")),
    *((f"reduce_{name}", F, "2x1xf32", f"axis = 1 : i32, {IGNORE}") for name in ("max", "min")),
    ("argmax", F, "2xi32", f"axis = 1 : i32, {IGNORE}"),
    ("max_pool2d", IMAGE, "1x6x5x2xf32", f"{WINDOW}, {IGNORE}"),
    ("clamp", F, F, f"min_val = 0.25 : f32, max_val = 0.75 : f32, {IGNORE}"),
    ("rescale", "4xi32; 1073741824:1xi32; 31:1xi8; 0:1xi32; 0:1xi8", "4xi8", rescale(mode="INEXACT_ROUND")),
    *(("cast", f"[1.0, -0.5, 3.0]:3x{name}", "3xf32", "") for name in ("f8E4M3FN", "f8E5M2")),
]

_DATA, _SCALE = "2x4x32xf8E4M3FN", "2x4x1xf8E8M0FNU"
SINCE_1_1 = [
    *((f"{name}_shape", "[8, 6]; [2, 3]", "[2]", "") for name in ("add", "sub", "mul", "max", "min", "mod")),
    *((f"div_{name}_shape", "[8, 6]; [2, 3]", "[2]", "") for name in ("ceil", "floor")),
    *((f"{name}_shape", "[8, 6]", "[2]", "") for name in ("exp2", "log2_ceil", "log2_floor")),
    ("concat_shape", "[8, 6]; [2]", "[3]", ""),
    ("slice_shape", "[8, 6, 2]; 1:1xi32; 2:1xi32", "[2]", ""),
    ("assert_equal_shape", "[8, 6]; [8, 1]", "", "allow_broadcast = true"),
    ("dim", F, "[1]", "axis = 1 : i32"),
    ("add", "2xi64; [5000000000, -1]:2xi64", "2xi64", ""),
    ("cast_to_block_scaled", "2x4x32xf32", f"{_DATA}; {_SCALE}", BLOCKS),
    *(
        ("cast_from_block_scaled", f"{[[1.0, -0.5, 3.0, 2.0] * 8]}:1x32x{name}; 2.0:1x1xf8E8M0FNU", "1x32xf32", BLOCKS)
        for name in ("f4E2M1FN", "f6E2M3FN", "f6E3M2FN")
    ),
    ("cast_from_block_scaled", f"2x4x32x!tosa.mxint8; {_SCALE}", "2x4x32xf32", BLOCKS),
    ("matmul_t_block_scaled", f"{_DATA}; {_SCALE}; {_DATA}; {_SCALE}", "2x4x4xf32", BLOCKS),
    (
        "conv2d_block_scaled",
        f"1x{_DATA}; 1x{_SCALE}; 3x1x1x32xf8E4M3FN; 3x1x1x1xf8E8M0FNU; 3xf32; [0, 1, 0, 0]; [1, 1]; [1, 2]",
        "1x3x4x3xf32",
        BLOCKS,
    ),
    ("max_pool2d_adaptive", f"{IMAGE}; [2, 3]; [1, 2]; [0, 1, 1, 2]", "1x6x5x2xf32", IGNORE),
    ("avg_pool2d_adaptive", f"{IMAGE}; {NO_OFFSETS}; [2, 3]; [1, 2]; [0, 1, 1, 2]", "1x6x5x2xf32", "acc_type = f32"),
    ("reshape_block_scaled", f"{_DATA}; {_SCALE}; [8, 32]", "8x32xf8E4M3FN; 8x1xf8E8M0FNU", BLOCKS),
    ("row_gather_block_scaled", f"{_DATA}; {_SCALE}; 2x1xi32; 2:1xi32", "2x2x32xf8E4M3FN; 2x2x1xf8E8M0FNU", BLOCKS),
    ("row_gather", "1x4x2xf32; 1x1xi32; 2:1xi32", "1x2x2xf32", ""),
    ("matmul_t", f"1x2x3xf32; 1x4x3xf32; {NO_OFFSETS}", "1x2x4xf32", ""),
    ("cast", "2x32xf32", "2x32x!tosa.block_scaled<BLOCK_SHAPE_32:f8E8M0FNU:f8E4M3FN>", ""),
]

# While the count is below the input, it is added to a variable, twice if it is 2.
CONTROL_FLOW_AND_VARIABLES = """
"tosa.variable"() <{sym_name = "total", type = f32, var_shape = dense<1> : tensor<1xindex>,
  initial_value = dense<100.0> : tensor<1xf32>}> : () -> ()
func.func @main(%limit: !t) -> !t {
  %zero = "tosa.const"() <{values = dense<0> : !t}> : () -> !t
  %read = "tosa.variable_read"() <{name = "total"}> : () -> tensor<1xf32>
  %start = "tosa.cast"(%read) : (tensor<1xf32>) -> !t
  %end:3 = "tosa.while_loop"(%zero, %start, %limit) ({
  ^bb0(%count: !t, %sum: !t, %most: !t):
    %more = "tosa.greater"(%most, %count) : (!t, !t) -> tensor<1xi1>
    "tosa.yield"(%more) : (tensor<1xi1>) -> ()
  }, {
  ^bb0(%count: !t, %sum: !t, %most: !t):
    %one = "tosa.const"() <{values = dense<1> : !t}> : () -> !t
    %two = "tosa.const"() <{values = dense<2> : !t}> : () -> !t
    %is_two = "tosa.equal"(%count, %two) : (!t, !t) -> tensor<1xi1>
    %part = "tosa.cond_if"(%is_two, %count) ({
    ^bb0(%x: !t):
      %twice = "tosa.add"(%x, %x) : (!t, !t) -> !t
      "tosa.yield"(%twice) : (!t) -> ()
    }, {
    ^bb0(%x: !t):
      "tosa.yield"(%x) : (!t) -> ()
    }) : (tensor<1xi1>, !t) -> !t
    %next = "tosa.add"(%count, %one) : (!t, !t) -> !t
    %more = "tosa.add"(%sum, %part) : (!t, !t) -> !t
    "tosa.yield"(%next, %more, %most) : (!t, !t, !t) -> ()
  }) : (!t, !t, !t) -> (!t, !t, !t)
  %new = "tosa.cast"(%end#1) : (!t) -> tensor<1xf32>
  "tosa.variable_write"(%new) <{name = "total"}> : (tensor<1xf32>) -> ()
  return %end#1 : !t
}
""".replace("!t", "tensor<1xi32>").encode()


def module_of(cases):
    """One function. It returns every tensor that the cases compute."""
    numbers, inputs, outputs, lines = count(), {}, {}, []

    def add(op, operands, types, attributes):
        results = {f"%{next(numbers)}": each for each in types}
        signature = f"({', '.join(operands.values())}) -> ({', '.join(types)})"
        head = ", ".join(results) + " = " * bool(results)
        lines.append(
            f'{head}"tosa.{op}"({", ".join(operands)}) {f"<{{{attributes}}}> " * bool(attributes)}: {signature}'
        )
        return results

    def operand(text):
        if text.endswith("]"):
            rank = text.count(",") + 1
            return add("const_shape", {}, [f"!tosa.shape<{rank}>"], f"values = dense<{text}> : tensor<{rank}xindex>")
        values, _, type = text.rpartition(":")
        if values:
            return add("const", {}, [f"tensor<{type}>"], f"values = dense<{values}> : tensor<{type}>")
        inputs[name := f"%input{len(inputs)}"] = f"tensor<{type}>"
        return {name: inputs[name]}

    for op, operands, results, attributes in cases:
        used = {name: type for each in operands.split("; ") for name, type in operand(each).items()}
        types = [
            re.sub(r"tensor<\[(\d)\]>", r"!tosa.shape<\1>", f"tensor<{each}>") for each in results.split("; ") if each
        ]
        outputs |= {name: type for name, type in add(op, used, types, attributes).items() if "shape" not in type}
    arguments, types = ", ".join(map(": ".join, inputs.items())), ", ".join(outputs.values())
    head, end = f"func.func @main({arguments}) -> ({types}) {{", f"return {', '.join(outputs)} : {types}\n}}"
    return "\n".join([head, *lines, end]).encode()
