import math
import random

import ml_dtypes
import numpy as np
import pytest

from irupgrade.ir.floats import FLOAT_FORMATS, bits_to_float, float_to_bits

REFERENCES = {
    "f16": np.float16,
    "bf16": ml_dtypes.bfloat16,
    **{name: getattr(ml_dtypes, f"float{name[1]}_{name[2:].lower()}") for name in FLOAT_FORMATS if name[2] == "E"},
}


def storage(name):
    return np.uint16 if FLOAT_FORMATS[name].width > 8 else np.uint8


@pytest.mark.parametrize("name", REFERENCES)
def test_every_bit_pattern_has_the_reference_value_and_converts_back(name):
    patterns = np.arange(1 << FLOAT_FORMATS[name].width).astype(storage(name))
    with np.errstate(invalid="ignore"):
        expected = patterns.view(REFERENCES[name]).astype(np.float64)
    values = [bits_to_float(int(bits), name) for bits in patterns]
    np.testing.assert_array_equal(values, expected)
    assert all(float_to_bits(value, name) == bits for bits, value in enumerate(values) if not math.isnan(value))


@pytest.mark.parametrize("name", ["f16", "bf16", "f8E5M2", "f8E4M3FN", "f8E4M3FNUZ", "f4E2M1FN"])
def test_rounding_is_to_the_nearest(name):
    rng = random.Random(0)
    values = np.array([rng.uniform(-1, 1) * 2 ** rng.randint(-20, 2) for _ in range(2000)], np.float32)
    expected = values.astype(REFERENCES[name]).view(storage(name))
    assert [float_to_bits(float(value), name) for value in values] == expected.tolist()


@pytest.mark.parametrize(
    ("value", "name", "bits"),
    [
        (1e39, "f32", 0x7F800000),
        (3.4028234e38, "f32", 0x7F7FFFFF),
        (1.0, "f80", 0x3FFF8 << 60),
        (-2.0, "f128", 0xC << 124),
    ],
)
def test_wide_types(value, name, bits):
    assert float_to_bits(value, name) == bits
