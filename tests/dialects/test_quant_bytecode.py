"""The quant dialect's binary types."""

import pytest

import irupgrade
from tests.builds import bytecode, generic


@pytest.mark.parametrize(
    "type",
    [
        "!quant.uniform<i8<-100:100>:f32, 2.0:1>",
        "!quant.uniform<si8:f32, 2.0>",
        "!quant.uniform<ui8:f32, 2.0>",
        "!quant.uniform<f8E5M2:f32, 2.0>",
        "!quant.uniform<f8E4M3FN<-100:100>:f32, 2.0:1>",
        "tensor<1x2x!quant.uniform<f4E2M1FN:f16:1, {1.0, 2.0}>>",
        "!quant.any<f8E5M2:f32>",
        "!quant.quantile<i2:f16, {-1.0, 0.5, 0.75, 1.0}>",
        "!quant.quantile<i2:f16, {-1.0, 0.5, 1.0}, <-1:1>>",
        "!quant.uniform<!quant.quantile<ui2:f16, {-1.0, 0.5, 0.75, 1.0}>:f32, 2.0>",
    ],
)
def test_each_kind_of_storage_is_read(type):
    text = f"func.func private @f({type})"
    result = irupgrade.upgrade(bytecode(23, text), to=23)
    assert generic(23, result.to_text()) == generic(23, result.to_bytes()) == generic(23, text)
