"""The main job: real exports from TensorFlow and torch-mlir compute, after the upgrade, what their framework did."""

import numpy as np
import pytest

import irupgrade
from irupgrade.bytecode import read_header
from irupgrade.revisions import LATEST, revision_of_producer
from tests.builds import FIXTURES, generic, iree_tool, run

MODELS = sorted(FIXTURES.glob("models/*.mlirbc"))
every_model = pytest.mark.parametrize("model", MODELS, ids=lambda path: path.stem)


@every_model
def test_iree_compiles_the_model_and_it_computes_the_same(model, tmp_path):
    irupgrade.upgrade(model, to=LATEST).write(tmp_path / "model.mlirbc")
    arrays = np.load(model.with_suffix(".npz"))
    np.save(tmp_path / "in.npy", arrays["input"])

    device = ["--iree-hal-target-device=local", "--iree-hal-local-target-device-backends=llvm-cpu"]
    run(iree_tool("iree-compile"), "model.mlirbc", *device, "-o", "model.vmfb", cwd=tmp_path)
    files = ["--module=model.vmfb", "--input=@in.npy", "--output=@out.npy"]
    run(iree_tool("iree-run-module"), "--function=main", *files, cwd=tmp_path)

    # TOSA and the TFLite interpreter round quantised values differently.
    tolerance = 2 if arrays["output"].dtype == np.int8 else 1e-5
    np.testing.assert_allclose(np.load(tmp_path / "out.npy").astype(float), arrays["output"], rtol=0, atol=tolerance)


@every_model
def test_every_release_on_the_way_is_a_target_and_leads_to_the_same_end(model):
    first = revision_of_producer(read_header(model.read_bytes(), model.name).producer).newest
    direct = generic(LATEST, irupgrade.upgrade(model, to=LATEST).to_bytes())
    for release in range(first, LATEST):
        halfway = irupgrade.upgrade(model, to=release).to_bytes()
        generic(release, halfway)
        assert generic(LATEST, irupgrade.upgrade(halfway, to=LATEST).to_bytes()) == direct


@every_model
def test_upgrading_twice_changes_nothing(model):
    once = irupgrade.upgrade(model)
    assert irupgrade.upgrade(once.to_bytes()).to_bytes() == once.to_bytes()
    assert irupgrade.upgrade(once.to_text().encode()).to_text() == once.to_text()
