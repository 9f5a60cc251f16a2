"""The custom syntax of the gpu and nvgpu dialects, against each real release."""

import pytest

import irupgrade
from irupgrade.revisions import LATEST, RELEASES
from tests.builds import generic, iree_tool, run
from tests.text.ops.custom_oracle import assert_printed_for, assert_read_as_by, read_by

ON_DEVICE = """
14-23 %i = gpu.thread_id y  %l = gpu.subgroup_id : index  gpu.barrier
14-23 %s, %ok = gpu.shuffle xor %x, %k, %k : f32  %r = gpu.all_reduce add %s {} : (f32) -> f32
14-23 %c = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<16x16xf32, "COp">
14-19 gpu.printf "%f" %x : f32
20-23 gpu.printf "%f", %x : f32
16-23 %u = gpu.subgroup_reduce mul %x uniform : (f32) -> f32
20-23 %v = gpu.subgroup_reduce maxnumf %x cluster(size = 4, stride = 2) : (f32) -> f32
20-23 %y = gpu.warp_execute_on_lane_0(%i)[32] -> (f32) { gpu.yield %x : f32 }
23-23 gpu.barrier memfence [#gpu.address_space<workgroup>] scope <subgroup>
15-23 %t = nvgpu.device_async_copy %p[%i], %w[%i], 4 : memref<4xf32, 5> to memref<4xf32, 3>  nvgpu.device_async_wait %t
"""
ON_HOST = """
14-23 %t = gpu.wait async  %m, %u = gpu.alloc async [%t] (%n) : memref<?xf32>  gpu.wait [%t, %u]
14-23 gpu.launch GRID dynamic_shared_memory_size %k { gpu.terminator } {note}
15-23 %v = gpu.launch async [%t] GRID { gpu.terminator }
17-23 gpu.launch GRID workgroup(%w : memref<4xf32, 3>) private(%p : memref<2xf32, 5>) { gpu.terminator }
18-23 gpu.launch clusters(%c0, %c1, %c2) in (%c3 = %n, %c4 = %o, %c5 = %n) GRID {
  %sum = arith.addi %c1, %c5 : index  gpu.terminator }
22-23 gpu.launch GRID module(@a) function(@b) { gpu.terminator }
23-23 gpu.launch GRID cooperative { gpu.terminator }
14-23 gpu.launch_func @device::@k blocks in (%n, %o, %n) threads in (%o, %n, %n) args(%x : f32, %k : i32)
18-23 gpu.launch_func @device::@k clusters in (%k, %k, %k) blocks in (%k, %k, %k) threads in (%k, %k, %k) : i32
  args(%x : f32, %k : i32)
17-23 %d, %e = gpu.create_dn_tensor async [%t] %m, %n : index into memref<?xf32>
"""
SYMBOLS = """
17-23 gpu.module @aligned { gpu.func @f() workgroup(%w : memref<4xf32, 3> {llvm.align = 8}) { gpu.return } }
18-23 gpu.module @targeted <#gpu.select_object<0 : i64>> [#nvvm.target] attributes {note} {}
18-23 gpu.binary @compiled [#gpu.object<#nvvm.target, "code">]
"""
GRID = (
    "blocks(%b0, %b1, %b2) in (%b3 = %n, %b4 = %o, %b5 = %n) threads(%t0, %t1, %t2) in (%t3 = %o, %t4 = %n, %t5 = %n)"
)


def module_for(release):
    device, host, symbols = ("\n".join(read_by(release, table)) for table in (ON_DEVICE, ON_HOST, SYMBOLS))
    return f"""
    module attributes {{gpu.container_module}} {{
      gpu.module @device {{
        gpu.func @k(%x: f32 {{my.note}}, %k: i32)
            workgroup(%w : memref<4xf32, 3>) private(%p : memref<4xf32, 5>) kernel {{
          {device}
          gpu.return
        }}
      }}
      {"func" if release == 14 else "func.func"} @main(%n: index, %o: index, %k: i32, %x: f32) {{
        {host.replace("GRID", GRID)}
        return
      }}
      {symbols}
    }}"""


# LLVM 14 prints the bodies of attributes in quotes, which only a step takes away. test_gpu.py reads its syntax.
@pytest.mark.parametrize("release", RELEASES[1:])
def test_reads_what_the_release_reads(release):
    assert_read_as_by(release, module_for(release))


@pytest.mark.parametrize("release", RELEASES[1:])
def test_prints_what_the_release_reads(release):
    assert_printed_for(release, module_for(release))


def test_the_syntax_of_later_builds_goes_down_to_the_same_module():
    text = """func.func @f(%m: memref<16x16xf16>, %s: memref<16x16xf16, 3>, %i: index) {
      %a = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 16 : index, transpose}
          : memref<16x16xf16> -> !gpu.mma_matrix<16x16xf16, "AOp">
      %t = nvgpu.device_async_copy %m[%i, %i], %s[%i, %i], 8 {bypassL1} : memref<16x16xf16> to memref<16x16xf16, 3>
      nvgpu.device_async_wait %t {numGroups = 1 : i32}
      %l = nvgpu.ldmatrix %s[%i, %i] {numTiles = 4 : i32, transpose = true} : memref<16x16xf16, 3> -> vector<4x2xf16>
      return
    }"""
    later = run(iree_tool("iree-opt"), stdin=generic(LATEST, text).encode())
    assert b"leadDimension 16 transpose" in later
    assert generic(LATEST, irupgrade.downgrade(later, LATEST).to_text()) == generic(LATEST, text)
