"""Real networks as `.tosa` files, in Arm's reference model and in Vela."""

import numpy as np
import pytest

from tests.builds import FIXTURES, Rejected
from tools import toolchains

from . import arm

FILES = FIXTURES / "tosa_files"
EXPORTS = [each.with_suffix(".tosa") for each in sorted(FILES.glob("*.npz"))]


def assert_computes_as_recorded(path, model):
    arrays = np.load(model.with_suffix(".npz"))
    (output,) = arm.reference_outputs(path, [arrays["input"]])
    tolerance = 2 if arrays["output"].dtype == np.int8 else 1e-5  # the frameworks round quantised values otherwise
    assert output.shape == arrays["output"].shape
    np.testing.assert_allclose(output.astype(float), arrays["output"], rtol=0, atol=tolerance)


@pytest.mark.parametrize("model", [*EXPORTS, *sorted(FIXTURES.glob("models/tf*.mlirbc"))], ids=lambda path: path.stem)
def test_a_network_computes_its_frameworks_numbers_in_1_0_and_after_a_trip_through_0_80(model, tmp_path):
    new = arm.convert(model, "1.0", tmp_path / "new.tosa")
    assert_computes_as_recorded(new, model)
    old = arm.convert(new, "0.80", tmp_path / "old.tosa")
    assert_computes_as_recorded(arm.convert(old, "1.0", tmp_path / "again.tosa"), model)


def test_each_vela_compiles_its_own_version_and_not_the_other(tmp_path):
    new = arm.convert(FILES / "cnn_int8.tosa", "1.0", tmp_path / "new.tosa")
    old = arm.convert(new, "0.80", tmp_path / "old.tosa")
    for name, own, other in ((toolchains.VELA_FOR_1_0, new, old), (toolchains.VELA_FOR_0_80, old, new)):
        with pytest.raises(Rejected, match="Failed to load TOSA model"):
            arm.vela(name, other)
        assert "CPU operators = 0 " in arm.vela(name, own)


@pytest.mark.parametrize("route", [["1.0"], ["0.80", "1.0"]])
@pytest.mark.parametrize(("is_on", "expected"), [(True, [2 * -172, 2 * -428]), (False, [172, 428])])
def test_a_file_of_0_60_with_unsigned_pixels_and_branches_as_blocks(route, is_on, expected, tmp_path):
    path = FILES / "unsigned_branch_0_60.tosa"
    for version in route:
        path = arm.convert(path, version, tmp_path / f"{version}.tosa")
    pixels = np.array([[200, 4]], np.uint8)
    result, centred = arm.reference_outputs(path, [pixels.view(np.int8), np.array(is_on)])
    assert (result.tolist(), centred.tolist()) == ([expected], [[72, -124]])


@pytest.mark.parametrize("route", [["1.0"], ["0.80", "1.0"]])
def test_a_file_of_0_80_with_a_variable_wide_bf16_and_an_unsigned_flag(route, tmp_path):
    path = FILES / "variable_flags_0_80.tosa"
    for version in route:
        path = arm.convert(path, version, tmp_path / f"{version}.tosa")
    bits = np.array([200, 4], np.uint8).view(np.int8)
    total, centred = arm.reference_outputs(path, [np.array([10, 20], np.float32), bits])
    assert (total.tolist(), centred.tolist()) == ([11.5, 21.5], [72, -124])
    variables = [each for each in arm.main_block(path)["tensors"] if each["variable"]]
    assert [(each["name"], each["variable_name"]) for each in variables] == [("state", "net/state")]
