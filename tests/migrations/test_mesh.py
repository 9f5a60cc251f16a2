"""The steps and the syntax of the mesh dialect, and of shard, its later name."""

import pytest

import irupgrade
from tests.builds import bytecode, generic, opt
from tests.text.ops.custom_oracle import assert_printed_for, assert_read_as_by

OLD = """mesh.cluster @m(shape = 2x?)
func.func @f(%x: tensor<4x8xf32>) -> tensor<2x8xf32> {
  %0 = mesh.shard %x to <@m, [[], [0, 1]]> annotate_for_users : tensor<4x8xf32>
  %1 = mesh.reduce_scatter %0 on @m mesh_axes = [0] reduction = <max> scatter_axis = 0
      : tensor<4x8xf32> -> tensor<2x8xf32>
  return %1 : tensor<2x8xf32>
}"""
NEW = """shard.grid @m(shape = 2x?)
func.func @f(%x: tensor<4x8xf32>) -> tensor<2x8xf32> {
  %s = shard.sharding @m split_axes = [[], [0, 1]] : !shard.sharding
  %0 = shard.shard %x to %s annotate_for_users : tensor<4x8xf32>
  %1 = shard.reduce_scatter %0 on @m grid_axes = [0] reduction = max scatter_dim = 0
      : tensor<4x8xf32> -> tensor<2x8xf32>
  return %1 : tensor<2x8xf32>
}"""


@pytest.mark.parametrize(("release", "text"), [(18, OLD), (23, NEW)])
def test_reads_and_prints_what_the_release_reads(release, text):
    assert_read_as_by(release, text)
    assert_printed_for(release, text)


@pytest.mark.parametrize("form", [lambda release, text: text, generic, bytecode])
def test_every_form_goes_up_and_down(form):
    old, new = (each if isinstance(each, bytes) else each.encode() for each in (form(18, OLD), form(23, NEW)))
    assert opt(23, irupgrade.upgrade(old, to=23).to_text()) == opt(23, NEW)
    assert opt(18, irupgrade.downgrade(new, to=18).to_text()) == opt(18, OLD)


def test_a_linear_index_is_split_by_the_axes():
    text = b"""mesh.mesh @m(shape = 2x3)
    func.func @f() -> index {
      %s = mesh.sharding @m split_axes = [[0]] : !mesh.sharding
      %device = arith.constant 5 : index
      %0 = mesh.shard_shape 8 %s %device : index
      return %0 : index
    }"""
    assert "device = [%c1, %c2]" in opt(22, irupgrade.upgrade(text, to=22, from_=20).to_text(), "--canonicalize")


def test_a_partial_sharding_lasts_as_long_as_it_can():
    text = OLD.replace("[[], [0, 1]]", "[[0]], partial = min[1]").encode()
    assert "partial = min [1]" in " ".join(opt(21, irupgrade.upgrade(text, to=21, from_=18).to_text()).split())
    with pytest.raises(irupgrade.Error, match="no partial shardings"):
        irupgrade.upgrade(text, to=22, from_=18).to_text()
