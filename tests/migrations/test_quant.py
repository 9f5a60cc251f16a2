"""The values that the quant dialect's steps produce."""

from contextlib import nullcontext

import pytest

import irupgrade
from tests.builds import Rejected, generic
from tests.fragments import as_module, ops_named, upgrade

FAKE_QUANTS = [
    ("", "min = -0.7 : f32, max = 1.3 : f32, num_bits = 8"),
    ("", "min = 0.5 : f32, max = 6.0 : f32, num_bits = 16, is_signed = true, narrow_range = true"),
    ("", "min = 0.0 : f32, max = 0.0 : f32, num_bits = 8, is_signed = true"),
    ("_per_axis", "min = [-1.0 : f32, -3.0 : f32], max = [1.0 : f32, 0.25 : f32], num_bits = 8, axis = 1"),
]


def test_a_fake_quant_gets_the_type_that_its_own_release_lowered_it_to():
    fragment = "\n".join(
        f'%{at + 1} = "quant.const_fake_quant{suffix}"(%{at}) {{{attributes}}} : (tensor<4x2xf32>) -> tensor<4x2xf32>'
        for at, (suffix, attributes) in enumerate(FAKE_QUANTS)
    )
    theirs = generic(15, as_module(fragment, 15), "--quant-convert-simulated-quantization")
    ours = generic(16, upgrade(fragment, 15, 16).to_text())
    their_types, our_types = ([op.result.type for op in ops_named(text, "quant.qcast")] for text in (theirs, ours))
    assert len(our_types) == len(FAKE_QUANTS)
    assert our_types == their_types


def test_statistics_are_kept_and_warned_of():
    result = upgrade('%0 = "quant.stats_ref"(%x) {statsKey = "conv"} : (f32) -> f32', 15)
    [cast] = ops_named(result.to_text(), "builtin.unrealized_conversion_cast")
    assert cast.attributes["quant.statsKey"].value == "conv"
    assert [each.step for each in result.report.warnings] == ["quant.statistics"]


def test_a_type_needs_a_scale_for_each_index_along_its_axis():
    def dcast(size):
        quantized = "!quant.uniform<i8<-127:127>:f32:0, {0.5:1, 0.25}>"
        return f'%0 = "quant.dcast"(%x) : (tensor<{size}x{quantized}>) -> tensor<{size}xf32>'

    assert upgrade(dcast(2), 19).report.changes == {}
    with pytest.raises(irupgrade.BlockedError, match="a scale for each index"):
        upgrade(dcast(3), 19)


@pytest.mark.parametrize(
    ("parameters", "fits"),
    [("f16, 6.0e-8", True), ("f16, 5.9e-8:3", False), ("f16, 65504.0", True), ("f16:0, {1.0:-1, 65505.0}", False)],
)
def test_a_scale_is_refused_exactly_if_the_release_rejects_it(parameters, fits):
    text = generic(19, f"func.func private @f(tensor<2x!quant.uniform<i8<-127:127>:{parameters}>>)")
    with nullcontext() if fits else pytest.raises(Rejected):
        generic(20, text)
    with nullcontext() if fits else pytest.raises(irupgrade.BlockedError, match="beyond the range of f16"):
        irupgrade.upgrade(text.encode(), to=20, from_=19)
