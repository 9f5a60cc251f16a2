"""A build that may or may not know an attribute gets it only where ignoring it changes nothing."""

import json

import pytest

import irupgrade
from tests.builds import FIXTURES


@pytest.fixture
def probed(tmp_path):
    """As a probe finds IREE 3.2: it does not measure which attributes the ops have."""
    profile = json.loads((FIXTURES.parent / "schemas/profiles/iree-3.2.0.json").read_text())
    del profile["properties"]
    path = tmp_path / "probed.json"
    path.write_text(json.dumps(profile))
    return str(path)


def matmul(left):
    maps = ", ".join(f"affine_map<(m, n, k) -> ({each})>" for each in (left, "k, n", "m, n"))
    return f"""func.func @f(%a: memref<2x2xf32>) {{
      linalg.matmul indexing_maps = [{maps}] ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%a : memref<2x2xf32>)
      return
    }}""".encode()


def test_the_default_maps_of_matmul_stay(probed):
    assert "linalg.matmul" in irupgrade.downgrade(matmul("m, k"), probed, 22).to_text()


def test_other_maps_block(probed):
    with pytest.raises(irupgrade.BlockedError, match="is not known to have it"):
        irupgrade.downgrade(matmul("k, m"), probed, 22)
