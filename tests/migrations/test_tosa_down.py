"""The values that TOSA's ways back produce, and what they refuse. Programs in corpus_fixtures check the numbers."""

import pytest

import irupgrade
from irupgrade import ir
from tests.builds import FIXTURES, generic
from tests.fragments import as_module, ops_named

WINDOW = "dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>"


def down(fragment, target=19, source=22):
    """The real target's generic print."""
    return generic(target, irupgrade.downgrade(as_module(fragment, source).encode(), target, source).to_text())


def constant(name, value, type):
    return f'%{name} = "tosa.const"() <{{values = dense<{value}> : tensor<{type}>}}> : () -> tensor<{type}>\n'


def conv(data, point):
    return f"""
        %0 = "tosa.conv2d"(%x, %w, %b, %input_zp, %weight_zp) <{{acc_type = i32, {WINDOW}}}>
            : (tensor<1x4x4x2x{data}>, tensor<3x1x1x2xi8>, tensor<3xi32>, tensor<1x{point}>, tensor<1xi8>)
            -> tensor<1x4x4x3xi32>
    """


def rescale(mode):
    constants = constant("m", 1 << 30, "1xi32") + constant("s", 31, "1xi8") + constant("zp", -56, "1xi8")
    return f"""{constants}
        %0 = "tosa.rescale"(%x, %m, %s, %zp, %zp) <{{input_unsigned = true, output_unsigned = false,
            per_channel = false, rounding_mode = #tosa.rounding_mode<{mode}>, scale32 = true}}>
            : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
    """


@pytest.mark.parametrize(
    ("data", "point", "value"), [("i8", "i8", -56), ("!quant.uniform<u8:f32, 0.5>", "ui8", 200)], ids=["i8", "u8"]
)
def test_zero_points_keep_their_order_and_their_sign(data, point, value):
    text = down(constant("input_zp", value, f"1x{point}") + constant("weight_zp", 2, "1xi8") + conv(data, point))
    assert f"#tosa.conv_quant<input_zp = {value}, weight_zp = 2>" in text
    assert "tosa.const" not in text


def test_a_zero_point_that_is_no_constant_blocks():
    with pytest.raises(irupgrade.BlockedError, match="zero point is not a known constant"):
        down(conv("i8", "i8"))


def test_an_unsigned_input_of_rescale_is_moved_into_the_signed_range():
    text = down(rescale("DOUBLE_ROUND"))
    (op,) = ops_named(text, "tosa.rescale")
    assert op.operands[0].defining_op.name == "tosa.bitwise_xor"
    assert [op.attributes[name].value for name in ("input_zp", "output_zp")] == [200 - 128, -56]
    assert op.attributes["double_round"] == ir.TRUE
    assert "unsigned" not in text


def test_inexact_rounding_blocks():
    with pytest.raises(irupgrade.BlockedError, match="INEXACT_ROUND first appears in LLVM 21"):
        down(rescale("INEXACT_ROUND"))


def test_the_bounds_of_clamp_keep_all_64_bits():
    text = down('%0 = "tosa.clamp"(%x) <{max_val = 0.1 : f64, min_val = 0.0 : f64}> : (tensor<4xf64>) -> tensor<4xf64>')
    assert ops_named(text, "tosa.clamp")[0].attributes["max_fp"].value == 0.1


def test_a_computed_shape_becomes_an_attribute():
    text = down("""
        %rows = "tosa.dim"(%x) <{axis = 0 : i32}> : (tensor<4x4xf32>) -> !tosa.shape<1>
        %size = "tosa.mul_shape"(%rows, %rows) : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
        %0 = "tosa.reshape"(%x, %size) : (tensor<4x4xf32>, !tosa.shape<1>) -> tensor<16xf32>
    """)
    assert ops_named(text, "tosa.reshape")[0].integers("new_shape") == [16]


def test_matmul_t_transposes_and_repeats_its_second_operand():
    fragment = """
        %0 = "tosa.matmul_t"(%a, %b, %zero, %zero)
            : (tensor<5x2x3xf32>, tensor<1x4x3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<5x2x4xf32>
    """
    (op,) = ops_named(down(fragment, source=23), "tosa.matmul")
    assert op.operands[1].type == ir.TensorType((5, 3, 4), ir.F32)
    assert op.operands[1].defining_op.name == "tosa.transpose"


def test_a_pool_that_the_older_verifier_rejects_blocks():
    fragment = """
        %0 = "tosa.avg_pool2d"(%x, %zero, %zero) <{acc_type = f16, kernel = array<i64: 2, 2>,
            pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}>
            : (tensor<1x4x4x1xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x2x2x1xf16>
    """
    assert "tosa.cast" not in down(fragment, 18)
    with pytest.raises(irupgrade.BlockedError, match="before LLVM 18 it cannot average"):
        down(fragment, 17)


def test_a_cast_comes_back_without_the_rounding_that_the_upgrade_gave_it():
    old = as_module('%0 = "tosa.cast"(%x) : (tensor<4xf32>) -> tensor<4xi8>', 16)
    new = irupgrade.upgrade(old.encode(), 22, 16).to_text()
    assert "tosa.select" in new
    assert generic(16, irupgrade.downgrade(new.encode(), 16, 22).to_text()) == generic(16, old)


@pytest.mark.parametrize("target", [18, 19])
def test_tosa_1_goes_back_to_0_80(target):
    text = generic(22, (FIXTURES / "downgrades/22/tosa_windows.mlir").read_text())
    result = irupgrade.downgrade(text.encode(), target, versions={"tosa": "0.80"})
    assert "const_shape" not in generic(target, result.to_text())


@pytest.mark.parametrize(
    ("type", "first"), [("uniform<i8:f32:{0:1}, {{1.0}, {2.0}}>", 21), ("uniform<f8E5M2:f32, 1.0>", 23)]
)
def test_a_later_quantized_type_blocks(type, first):
    text = f"func.func private @f(tensor<2x2x!quant.{type}>)".encode()
    generic(first, irupgrade.downgrade(text, first).to_text())
    with pytest.raises(irupgrade.BlockedError, match=f"first appears in LLVM {first}"):
        irupgrade.downgrade(text, first - 1)
