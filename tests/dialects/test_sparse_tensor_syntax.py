"""The custom syntax of the sparse_tensor dialect, against each real release."""

import pytest

from tests.text.ops.custom_oracle import assert_printed_for, assert_read_as_by

LOOPS = """
#csr = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>
!space = !sparse_tensor.iter_space<<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>, lvls = 0 to 2>
func.func @loops(%t: tensor<4x8xf32, #csr>, %first: index) {
  %s = sparse_tensor.extract_iteration_space %t lvls = 0 to 2
      : tensor<4x8xf32, #csr>
      -> !sparse_tensor.iter_space<<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>, lvls = 0 to 2>
  %r = sparse_tensor.iterate %i in %s at(_, %column) iter_args(%last = %first) : !space -> index {
    sparse_tensor.yield %column : index
  }
  sparse_tensor.iterate %i in %s : !space { }
  MORE
  return
}
"""
COITERATE = """
  %q = sparse_tensor.coiterate (%s, %s) at(%row, _) iter_args(%last = %first) : (!space, !space) -> index
      case %a, _ { sparse_tensor.yield %row : index }
      case %a, %b { sparse_tensor.yield %last : index }
"""


@pytest.mark.parametrize("release", [19, 20, 23])
def test_reads_what_the_release_reads(release):
    assert_read_as_by(release, LOOPS.replace("MORE", COITERATE if release > 19 else ""))


@pytest.mark.parametrize("release", [19, 20, 23])
def test_prints_what_the_release_reads(release):
    assert_printed_for(release, LOOPS.replace("MORE", ""))
