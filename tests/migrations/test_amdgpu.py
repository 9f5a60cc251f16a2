"""The steps of the amdgpu dialect, by the instructions that the releases on either side lower to."""

import re

import pytest

import irupgrade
from tests.builds import generic

from .translation import upgraded

NIBBLES = "%0 = amdgpu.wmma %a * %a + %c : vector<16xi4>, vector<16xi4>, vector<8xi32>"


def function(body, halves=16):
    arguments = f"%a: vector<16xi4>, %c: vector<8xi32>, %h: vector<{halves}xf16>, %f: vector<8xf32>"
    return f"func.func @f({arguments}) {{\n{body}\nreturn\n}}"


def instructions(release, text, chip):
    return re.findall(r"rocdl\.wmma[\w.]+", generic(release, text, f"--convert-amdgpu-to-rocdl=chipset={chip}"))


@pytest.mark.parametrize(("chip", "halves", "depth"), [("gfx1100", 16, 16), ("gfx1200", 8, 32)])
def test_the_other_ops_of_a_function_tell_the_depth_of_a_4_bit_wmma(chip, halves, depth):
    other = f"%1 = amdgpu.wmma %h * %h + %f : vector<{halves}xf16>, vector<{halves}xf16>, vector<8xf32>"
    old = function(f"{NIBBLES}\n{other}", halves)
    assert instructions(22, upgraded(old, 21, 22), chip) == instructions(21, old, chip)
    assert instructions(21, old, chip)[0] == f"rocdl.wmma.i32.16x16x{depth}.iu4"


def test_the_target_of_the_module_tells_it_too():
    old = f'gpu.module @m [#rocdl.target<chip = "gfx1201">] {{\n{function(NIBBLES)}\n}}'
    assert "k = 32 : i32" in generic(22, upgraded(old, 21, 22))


def test_otherwise_it_is_a_blocker_until_the_file_says():
    with pytest.raises(irupgrade.BlockedError, match="does not name the chip"):
        upgraded(function(NIBBLES), 21)
    stated = function(NIBBLES.replace(" :", " {k = 32 : i32} :"))
    assert "k = 32 : i32" in generic(23, upgraded(stated, 21))


def test_the_flags_of_a_cast_come_through_bytecode_and_its_size_is_unsigned():
    old = """
        func.func @f(%m: memref<4xf32>, %n: i32) {
          %0 = "amdgpu.fat_raw_buffer_cast"(%m, %n)
              <{boundsCheck = false, operandSegmentSizes = array<i32: 1, 1, 0>, resetOffset = false}>
              : (memref<4xf32>, i32) -> memref<4xf32, #amdgpu.address_space<fat_raw_buffer>>
          return
        }
    """
    new = generic(22, irupgrade.upgrade(old.encode(), 22, 21).to_bytes())
    assert "boundsCheck = false" in new
    assert "resetOffset" not in new
    assert "arith.extui" in new
