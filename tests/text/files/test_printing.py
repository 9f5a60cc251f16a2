"""`--emit custom`: the real target reads it as it reads the generic output."""

import pytest

import irupgrade
from tests.builds import FIXTURES, bytecode, generic, opt
from tests.text.ops.custom_oracle import generic_ops

MODELS = [
    "tf2.18.1_unet_int8",
    "tf2.16.2_keyword_f32",
    "torch-iree3.0_residual_f32",
    "torch-iree20240621_attention_f32",
]


@pytest.mark.parametrize("target", [20, 22])
@pytest.mark.parametrize("model", MODELS)
def test_a_model_in_custom_syntax(model, target):
    result = irupgrade.upgrade(FIXTURES / "models" / f"{model}.mlirbc", to=target)
    custom = result.to_text("custom")
    assert generic_ops(custom) <= {"tosa.const"}  # it has no other syntax
    assert opt(target, custom, "--mlir-print-local-scope") == opt(target, result.to_bytes(), "--mlir-print-local-scope")


def test_an_op_that_its_custom_syntax_cannot_express_is_printed_generically():
    text = """
        "func.func"() <{function_type = (tensor<f32>) -> (), sym_name = "f"}> ({
        ^bb0(%x: tensor<f32>):
          %0 = "linalg.exp"(%x, %x) <{operandSegmentSizes = array<i32: 1, 1>}> ({
          ^bb0(%in: f32, %out: f32):
            %1 = "math.log"(%in) : (f32) -> f32
            "linalg.yield"(%1) : (f32) -> ()
          }) : (tensor<f32>, tensor<f32>) -> tensor<f32>
          "func.return"() : () -> ()
        }) : () -> ()
    """
    custom = irupgrade.upgrade(text.encode(), from_=22).to_text("custom")
    assert generic_ops(custom) == {"linalg.exp"}
    assert generic(22, custom) == generic(22, text)


def test_default_indexing_maps_are_left_out():
    text = """func.func @f(%m: memref<2x2xf32>) {
      linalg.matmul ins(%m, %m : memref<2x2xf32>, memref<2x2xf32>) outs(%m : memref<2x2xf32>)
      return
    }"""
    custom = irupgrade.upgrade(bytecode(19, text), to=22).to_text("custom")
    assert "linalg.matmul ins(" in custom
