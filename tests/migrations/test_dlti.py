"""Data layouts and descriptions of devices, on the way down."""

import pytest

import irupgrade
from tests.builds import generic

LAYOUT = """module attributes {
  dlti.dl_spec = #dlti.dl_spec<"my.a=b" = "c", i64 = dense<[32, 64]> : vector<2xi64>,
    !llvm.ptr<3> = dense<32> : vector<3xi64>>,
  dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cores" = 4 : ui32>>} {}"""


def test_entries_go_down_with_their_keys_and_values():
    older = generic(19, irupgrade.downgrade(LAYOUT.encode(), 19, 22).to_text())
    assert '#dlti.dl_entry<"my.a=b", "c">' in older
    assert generic(22, irupgrade.upgrade(older.encode(), 22, 19).to_text()) == generic(22, LAYOUT)


def test_an_attribute_that_the_target_lacks_does_not_go_down():
    text = b'module attributes {my.costs = #dlti.map<"add" = 1>} {}'
    generic(20, irupgrade.downgrade(text, 20, 22).to_text())
    with pytest.raises(irupgrade.BlockedError, match="first appears in LLVM 20"):
        irupgrade.downgrade(text, 19, 22)
