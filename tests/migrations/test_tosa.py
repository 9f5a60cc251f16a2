"""The values that TOSA's steps produce, above all where a wrong one would still verify."""

import pytest

import irupgrade
from irupgrade import ir
from tests.builds import generic
from tests.fragments import as_module, checked_upgrade, ops_named, parse, upgrade

UNSIGNED = "!quant.uniform<u8:f32, 0.5:130>"
NO_PADDING = "dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>"


def upgraded(fragment, source, name, target=22):
    (op,) = ops_named(upgrade(fragment, source, target).to_text(), name)
    return op


def constant(value):
    elements = value.defining_op.attributes["values"]
    return ir.floats_of(elements) or ir.integers_of(elements)


def constants(op, start):
    return [constant(operand) for operand in op.operands[start:]]


def refusal(fragment, source, target=22):
    with pytest.raises(irupgrade.BlockedError) as raised:
        upgrade(fragment, source, target)
    (blocker,) = raised.value.blockers
    assert blocker.remedy
    return blocker.step


def transpose_conv(out_pad, kernel, size):
    return f"""
        %0 = "tosa.transpose_conv2d"(%x, %w, %b) {{out_pad = {out_pad}, stride = array<i64: 2, 2>,
            out_shape = array<i64: 1, {size}, {size}, 1>}}
            : (tensor<1x4x4x1xf32>, tensor<1x{kernel}x{kernel}x1xf32>, tensor<1xf32>) -> tensor<1x{size}x{size}x1xf32>
    """


def rescale(data, result, input_zp=0, output_zp=0, multiplier="1073741824", shift="30", flags=""):
    return f"""
        %0 = "tosa.rescale"(%x) {{double_round = true, input_zp = {input_zp} : i32, output_zp = {output_zp} : i32,
            multiplier = array<i32: {multiplier}>, shift = array<i8: {shift}>, per_channel = false, scale32 = true
            {flags}}} : (tensor<{data}>) -> tensor<{result}>
    """


def clamp(element, low, high):
    return f"""
        %0 = "tosa.clamp"(%x) {{min_int = {int(low)}, max_int = {int(high)}, min_fp = {low:.1f} : f32,
            max_fp = {high:.1f} : f32}} : (tensor<4x{element}>) -> tensor<4x{element}>
    """


def test_a_crop_of_llvm_15_is_negated():
    fragment = transpose_conv("[1, 0, 0, 1]", 3, 8).replace("array<i64: 2, 2>", "[2, 2]")
    fragment = fragment.replace("array<i64: 1, 8, 8, 1>", "[1, 8, 8, 1]")
    assert upgraded(fragment, 15, "tosa.transpose_conv2d").integers("out_pad") == [-1, 0, 0, -1]


def test_a_release_keeps_the_sign_of_out_pad_and_the_result_decides_the_rest():
    result = upgrade(transpose_conv("array<i64: 1, 1, 0, 2>", 4, 8), 17)
    assert ops_named(result.to_text(), "tosa.transpose_conv2d")[0].integers("out_pad") == [1, -3, 0, -2]
    assert "TensorFlow" in result.report.warnings[0].message


@pytest.mark.parametrize("target", [19, 22])
def test_the_crops_that_tensorflow_writes_are_negated(target):
    exported = upgrade(transpose_conv("array<i64: 1, 1, 1, 1>", 4, 8), 17, 17).to_bytes()
    start = len(b"ML\xefR") + 1
    producer = exported[start : exported.index(b"\0", start)]
    # Padded to the same length, so that nothing aligned moves.
    exported = exported.replace(producer, b"MLIR18.0.0git".ljust(len(producer)), 1)
    (op,) = ops_named(irupgrade.upgrade(exported, to=target).to_text(), "tosa.transpose_conv2d")
    assert op.integers("out_pad") == [-1, -1, -1, -1]


def test_a_crop_of_a_whole_kernel_is_finished_by_a_slice():
    fragment = transpose_conv("array<i64: -3, 0, 0, 0>", 2, 5)
    text = checked_upgrade(fragment, 19)
    assert ops_named(text, "tosa.transpose_conv2d")[0].integers("out_pad") == [-1, 0, 0, -1]
    assert constants(ops_named(text, "tosa.slice")[0], 1) == [[0, 2, 0, 0], [1, 5, 5, 1]]


def test_an_inexact_stride_trims_the_padding_at_the_end_and_then_the_input():
    op = upgraded(
        """
        %0 = "tosa.max_pool2d"(%x) {kernel = array<i64: 2, 2>, pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 3>}
            : (tensor<?x5x6x1xf32>) -> tensor<?x3x2x1xf32>
        """,
        19,
        "tosa.max_pool2d",
    )
    assert op.integers("pad") == [1, 0, 0, 0]
    assert constants(op.operands[0].defining_op, 1) == [[0, 0, 0, 0], [-1, 5, 5, 1]]


@pytest.mark.parametrize(
    "attributes",
    ["quantization_info = #tosa.conv_quant<weight_zp = 4, input_zp = -3>", "input_zp = -3 : i32, weight_zp = 4 : i32"],
)
def test_fully_connected_keeps_its_weights_and_zero_points(attributes):
    fragment = f"""
        %0 = "tosa.fully_connected"(%x, %w, %b) {{{attributes}}}
            : (tensor<?x3xi8>, tensor<2x3xi8>, tensor<2xi32>) -> tensor<?x2xi32>
    """
    op = upgraded(fragment, 20, "tosa.conv2d")
    assert [operand.type.shape for operand in op.operands[:2]] == [(ir.DYNAMIC, 1, 1, 3), (2, 1, 1, 3)]
    assert constants(op, 3) == [[-3], [4]]
    assert op.attributes["acc_type"] == ir.TypeAttr(ir.I32)


@pytest.mark.parametrize(
    ("name", "operands", "attributes", "signature"),
    [
        ("negate", "%x", "input1_zp = 3 : i32, output_zp = -4 : i32", "(tensor<1x1x1xi8>) -> tensor<1x1x1xi8>"),
        (
            "matmul",
            "%x, %x",
            "a_zp = 3 : i32, b_zp = -4 : i32",
            "(tensor<1x1x1xi8>, tensor<1x1x1xi8>) -> tensor<1x1x1xi32>",
        ),
    ],
)
def test_zero_points_of_builds_between_20_and_21(name, operands, attributes, signature):
    op = upgraded(f'%0 = "tosa.{name}"({operands}) {{{attributes}}} : {signature}', 20, f"tosa.{name}")
    assert constants(op, -2) == [[3], [-4]]
    assert op.attributes == {}


@pytest.mark.parametrize(("operand", "type", "expected"), [("", "", -56), (", %value", ", tensor<i8>", 9)])
def test_the_zero_point_pads_unless_there_is_a_value(operand, type, expected):
    fragment = f"""
        %value = "tosa.const"() {{value = dense<9> : tensor<i8>}} : () -> tensor<i8>
        %padding = "tosa.const"() {{value = dense<[[1, 2]]> : tensor<1x2xi64>}} : () -> tensor<1x2xi64>
        %0 = "tosa.pad"(%x, %padding{operand}) {{quantization_info = #tosa.pad_quant<input_zp = -56>}}
            : (tensor<2xi8>, tensor<1x2xi64>{type}) -> tensor<5xi8>
    """
    assert constants(upgraded(fragment, 19, "tosa.pad"), 1) == [[1, 2], [expected]]


def test_unsigned_data_sets_the_flag_and_its_zero_point_keeps_its_bits():
    op = upgraded(rescale("4xui8", "4xi8", input_zp=200, output_zp=-3), 19, "tosa.rescale")
    assert constants(op, 1) == [[1 << 30], [30], [200 - 256], [-3]]
    assert (op.attributes["input_unsigned"], op.attributes["output_unsigned"]) == (ir.TRUE, ir.FALSE)
    assert op.attributes["rounding_mode"] == ir.enum_attr("tosa", "rounding_mode", "DOUBLE_ROUND")


def test_several_multipliers_are_per_channel_whatever_the_flag_said():
    (op,) = ops_named(checked_upgrade(rescale("?x?xi32", "?x?xi8", multiplier="5, 6"), 19), "tosa.rescale")
    assert constants(op, 1)[:2] == [[5, 6], [30, 30]]
    assert op.attributes["per_channel"] == ir.TRUE


@pytest.mark.parametrize(
    ("element", "low", "high", "expected"),
    [
        ("i8", -300, 300, [-128, 127]),
        ("ui8", -5, 300, [0, 255]),
        (UNSIGNED, 3, 200, [3, 200]),
        ("f16", -1.5, 1e6, [-1.5, float("inf")]),
        ("f8E4M3FN", -1e6, 1e6, [-448, 448]),
    ],
)
def test_the_bounds_of_clamp_saturate(element, low, high, expected):
    op = upgraded(clamp(element, low, high), 19, "tosa.clamp")
    assert [op.attributes[name].value for name in ("min_val", "max_val")] == expected


@pytest.mark.parametrize("target", [21, 22])
def test_unsigned_quantised_types_reach_each_release(target):
    fragment = f"""
        %w = "tosa.const"() {{value = dense<200> : tensor<1x1x1x1xui8>}} : () -> tensor<1x1x1x1x{UNSIGNED}>
        %0 = "tosa.conv2d"(%x, %w, %b) {{{NO_PADDING},
            quantization_info = #tosa.conv_quant<input_zp = 130, weight_zp = 131>}}
            : (tensor<1x2x2x1x{UNSIGNED}>, tensor<1x1x1x1x{UNSIGNED}>, tensor<1xi32>) -> tensor<1x2x2x1xi32>
    """
    (op,) = ops_named(checked_upgrade(fragment, 19, target), "tosa.conv2d")
    assert [constant(op.operands[index])[0] % 256 for index in (1, 3, 4)] == [200, 130, 131]


def test_a_fixed_point_resize_keeps_its_numerator_and_offset():
    fragment = """
        %0 = "tosa.resize"(%x) {mode = "BILINEAR", offset = [-64, 32], offset_fp = [0.0 : f32, 0.0 : f32],
            output_size = [4, 3], shift = 8 : i32, stride = [128, 64], stride_fp = [0.0 : f32, 0.0 : f32]}
            : (tensor<1x2x2x1xi8>) -> tensor<1x4x3x1xi32>
    """
    assert constants(upgraded(fragment, 15, "tosa.resize"), 1) == [[256, 128, 256, 64], [-64, 32], [64, -96]]


def test_a_float_resize_ignores_an_annotation_that_is_named_scale():
    fragment = """
        %0 = "tosa.resize"(%x) {mode = "BILINEAR", offset = [0, 0], offset_fp = [0.0 : f32, -0.25 : f32], scale = [9],
            output_size = [4, 4], shift = 0 : i32, stride = [0, 0], stride_fp = [0.333333343 : f32, 0.5 : f32]}
            : (tensor<1x2x2x1xf32>) -> tensor<1x4x4x1xf32>
    """
    assert constants(upgraded(fragment, 15, "tosa.resize"), 1) == [[3, 1, 4, 2], [0, -1], [0, 1]]


def test_argmax_goes_on_skipping_nan_and_says_so():
    result = upgrade('%0 = "tosa.argmax"(%x) {axis = 0 : i64} : (tensor<4xf32>) -> tensor<i32>', 17)
    assert "#tosa.nan_mode<IGNORE>" in result.to_text()
    assert [warning.step for warning in result.report.warnings] == ["tosa.argmax-nan-mode"]


def test_argmax_that_may_be_from_either_side_needs_its_source():
    text = """
        func.func @f(%x: tensor<4xf32>) -> tensor<i32> {
          %0 = tosa.argmax %x {axis = 0 : i32} : (tensor<4xf32>) -> tensor<i32>
          return %0 : tensor<i32>
        }
    """
    with pytest.raises(irupgrade.BlockedError, match="--from"):
        irupgrade.upgrade(text.encode(), to=22)
    assert "IGNORE" not in irupgrade.upgrade(text.encode(), to=22, from_=21).to_text()


@pytest.mark.parametrize(
    ("shape", "expanded", "name"),
    [("3", (1, 1, 3), "tosa.reshape"), ("?x?", (1, ir.DYNAMIC, ir.DYNAMIC), "tensor.expand_shape")],
)
def test_a_lower_rank_gains_leading_ones(shape, expanded, name):
    fragment = f'%0 = "tosa.sub"(%x, %y) : (tensor<2x3x3xf32>, tensor<{shape}xf32>) -> tensor<2x3x3xf32>'
    right = ops_named(checked_upgrade(fragment, 19), "tosa.sub")[0].operands[1]
    assert (right.defining_op.name, right.type.shape) == (name, expanded)


def test_a_shift_attribute_that_llvm_20_ignored_stays_without_effect():
    fragment = '%0 = "tosa.mul"(%x, %x) {shift = 3 : i8} : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>'
    assert constants(upgraded(fragment, 19, "tosa.mul"), 2) == [[3]]
    assert constants(upgraded(fragment, 20, "tosa.mul"), 2) == [[0]]


def test_ops_on_rank_zero_work_on_rank_one():
    fragment = """
        %none = "tosa.const"() {value = dense<> : tensor<0xi32>} : () -> tensor<0xi32>
        %0 = "tosa.transpose"(%x, %none) : (tensor<f32>, tensor<0xi32>) -> tensor<f32>
        %1 = "tosa.slice"(%0) {size = array<i64>, start = array<i64>} : (tensor<f32>) -> tensor<f32>
        %2 = "tosa.tile"(%1) {multiples = array<i64>} : (tensor<f32>) -> tensor<f32>
        %3 = "tosa.reverse"(%2) {axis = 0 : i32} : (tensor<f32>) -> tensor<f32>
        %4 = "tosa.reduce_max"(%3) {axis = 0 : i32} : (tensor<f32>) -> tensor<f32>
    """
    ops = [op for op in parse(checked_upgrade(fragment, 19)).root.walk() if op.dialect == "tosa" and op.operands]
    assert [op.operands[0].type.shape for op in ops if op.name != "tosa.reshape"] == [(1,)] * 5


@pytest.mark.parametrize("target", [17, 22])
def test_a_quantised_mul_works_on_the_stored_integers(target):
    narrow, wide = "tensor<4x!quant.uniform<i8:f32, 0.5>>", "tensor<4x!quant.uniform<i32:f32, 0.25>>"
    fragment = f'%0 = "tosa.mul"(%x, %x) {{shift = 0 : i32}} : ({narrow}, {narrow}) -> {wide}'
    (op,) = ops_named(checked_upgrade(fragment, 16, target), "tosa.mul")
    assert {value.type.element for value in (*op.operands[:2], op.result)} == {ir.I32}


def test_variables_move_to_the_module_under_names_that_are_free():
    fragment = """
        "tosa.variable"() {name = "example", type = tensor<2xf32>} : () -> ()
        "tosa.variable.write"(%x) {name = "example"} : (tensor<2xf32>) -> ()
        %0 = "tosa.variable.read"() {name = "example"} : () -> tensor<2xf32>
    """
    text = checked_upgrade(fragment, 19)
    (variable,) = ops_named(text, "tosa.variable")
    assert (variable.parent_op.name, variable.integers("var_shape")) == ("builtin.module", [2])
    assert text.count('name = "example_1"') == 3


def test_a_constant_with_other_users_stays():
    fragment = """
        %perms = "tosa.const"() {value = dense<[1, 0]> : tensor<2xi64>} : () -> tensor<2xi64>
        %0 = "tosa.transpose"(%x, %perms) : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<3x2xf32>
        %1 = "tosa.abs"(%perms) : (tensor<2xi64>) -> tensor<2xi64>
    """
    assert constant(upgraded(fragment, 19, "tosa.const").result) == [1, 0]


@pytest.mark.parametrize(
    ("step", "fragment"),
    [
        (
            "transpose-perms-attribute",
            '%0 = "tosa.transpose"(%x, %p) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>',
        ),
        (
            "conv-acc-type",
            f"""%0 = "tosa.conv2d"(%x, %x, %b) {{{NO_PADDING}}}
                : (tensor<1x1x1x1xf64>, tensor<1x1x1x1xf64>, tensor<1xf64>) -> tensor<1x1x1x1xf64>""",
        ),
        (
            "exact-strides",
            f"""%0 = "tosa.conv2d"(%x, %x, %b) {{{NO_PADDING}}}
                : (tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>""",
        ),
        (
            "verified-result-shapes",
            """%0 = "tosa.scatter"(%x, %i, %y)
                : (tensor<1x2x1xf32>, tensor<1x3xi32>, tensor<1x3x1xf32>) -> tensor<1x2x1xf32>""",
        ),
        ("clamp-bounds", clamp("f32", 2, 1)),
        ("zero-point-range", rescale("4xi48", "4xi8", input_zp=7)),
    ],
)
def test_what_tosa_can_no_longer_say_is_refused(step, fragment):
    assert refusal(fragment, 19) == f"tosa.{step}"
    generic(19, as_module(fragment, 19))
