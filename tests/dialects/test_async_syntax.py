"""The custom syntax of the async dialect, against each real release."""

import pytest

import irupgrade
from irupgrade.revisions import RELEASES
from tests.text.ops.custom_oracle import assert_printed_for, assert_read_as_by, read_by

BODY = """
  %t, %v = async.execute -> !async.value<f32> { async.yield %x : f32 }
  %u, %w:2 = async.execute [%t] (%v as %y: !async.value<f32>) -> (!async.value<f32>, !async.value<memref<2xi8>>)
      attributes {note} { async.yield %y, %m : f32, memref<2xi8> }
  async.await %u : !async.token
  %r = async.await %w#1 : !async.value<memref<2xi8>>
  %g = async.create_group %n : !async.group
  %rank = async.add_to_group %t, %g : !async.token
  async.await_all %g
  async.runtime.store %x, %v : !async.value<f32>
  %l = async.runtime.load %v : !async.value<f32>
"""
FUNCTIONS = """
16-23 async.func private @later(%x: f32) -> !async.value<f32> { return %x : f32 }
16-23 async.func @now(%x: f32) -> !async.token { %v = call @later(%x) : (f32) -> !async.value<f32>  return }
"""


def module_for(release):
    function = "func" if release == 14 else "func.func"
    main = f"{function} @main(%x: f32, %m: memref<2xi8>, %n: index) {{{BODY}  return\n}}"
    return "\n".join([main, *read_by(release, FUNCTIONS)])


@pytest.mark.parametrize("release", RELEASES)
def test_reads_what_the_release_reads(release):
    assert_read_as_by(release, module_for(release))


@pytest.mark.parametrize("release", RELEASES)
def test_prints_what_the_release_reads(release):
    assert_printed_for(release, module_for(release))


def test_only_a_value_is_unwrapped():
    text = b"func.func @f(%t: !async.token) { %u = async.execute (%t as %x: !async.token) { async.yield } return }"
    with pytest.raises(irupgrade.InputError, match=r"expected `!async\.value<type>`"):
        irupgrade.upgrade(text, to=22, from_=22).to_text("generic")
