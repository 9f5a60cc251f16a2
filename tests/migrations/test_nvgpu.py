"""The steps of the nvgpu dialect."""

import pytest

import irupgrade
from tests.builds import generic, opt

BARRIER = "!nvgpu.mbarrier.barrier<memorySpace = #gpu.address_space<workgroup>>"
WAITING = f"""func.func @f(%count: index, %phase: index, %ticks: index) {{
  %b = nvgpu.mbarrier.create -> {BARRIER}
  nvgpu.mbarrier.init %b, %count : {BARRIER}
  %t = nvgpu.mbarrier.arrive.nocomplete %b, %count : {BARRIER} -> !nvgpu.mbarrier.token
  nvgpu.mbarrier.try_wait.parity %b, %phase, %ticks : {BARRIER}
  return
}}"""


def test_each_op_means_the_one_barrier_of_its_group():
    printed = opt(22, irupgrade.upgrade(WAITING.encode(), to=22, from_=17).to_text(), "--cse")
    assert "nvgpu.mbarrier.init %0[%c0], %arg0 :" in printed
    assert "nvgpu.mbarrier.arrive.nocomplete %0[%c0], %arg0 :" in printed
    assert "%2 = arith.index_cast %arg1 : index to i1" in printed
    assert "nvgpu.mbarrier.try_wait.parity %0[%c0], %2, %arg2 :" in printed


def test_only_a_group_of_one_goes_down():
    new = irupgrade.upgrade(WAITING.encode(), to=18, from_=17).to_text()
    assert generic(17, irupgrade.downgrade(new.encode(), 17, 18).to_text()) == generic(17, WAITING)
    several = generic(18, new).replace("<workgroup>>", "<workgroup>, num_barriers = 2>")
    with pytest.raises(irupgrade.BlockedError, match="several barriers"):
        irupgrade.downgrade(several.encode(), 17, 18)


def test_a_reciprocal_stays_approximate():
    text = """func.func @f(%x: vector<2xf32>) -> vector<2xf32> {
      %r = nvgpu.rcp %x {rounding = approx, ftz} : vector<2xf32>
      return %r : vector<2xf32>
    }"""
    for release, source in ((22, text), (23, irupgrade.upgrade(text.encode(), to=23, from_=22).to_text())):
        assert opt(release, source, "--convert-nvgpu-to-nvvm").count("nvvm.rcp.approx.ftz.f") == 2
