"""The steps of the nvvm dialect, by the LLVM IR that the releases on either side translate to."""

import pytest

import irupgrade

from .translation import calls, downgraded, kernel, llvm_ir, upgraded

SHAPE = "layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 8, k = 16>"


def test_ops_that_were_renamed_or_merged_call_the_same_intrinsics_up_and_down():
    old = kernel(
        "%shared: !llvm.ptr<3>, %n: i32, %p: i1",
        """
        %0 = nvvm.vote.ballot.sync %n, %p : i32
        %1 = nvvm.redux.sync umax %n, %n : i32 -> i32
        %2 = nvvm.ldmatrix %shared {layout = #nvvm.mma_layout<col>, num = 1 : i32} : (!llvm.ptr<3>) -> i32
        nvvm.mbarrier.init.shared %shared, %n : !llvm.ptr<3>, i32
        """,
    )
    new = upgraded(old, 19)
    assert len(calls(19, old)) == 4
    assert calls(23, new) == calls(19, old) == calls(19, downgraded(new, 23, 19))


def test_barriers_keep_their_intrinsics():
    old = kernel("%n: i32", "nvvm.barrier0\nnvvm.barrier id = %n\n%0 = nvvm.barrier #nvvm.reduction<popc> %n -> i32")
    new = upgraded(old, 22)
    assert calls(23, new) == calls(22, old) == calls(22, downgraded(new, 23, 22))


def test_launch_bounds_survive():
    old = kernel("", "", "nvvm.kernel, nvvm.maxntid = [32, 4, 2]")
    new = upgraded(old, 16)
    assert '"nvvm.maxntid"="32,4,2"' in llvm_ir(23, new)
    assert llvm_ir(16, downgraded(new, 23, 16)) == llvm_ir(16, old)


@pytest.mark.parametrize(("flag", "cache"), [("{bypass_l1}", "cg"), ("", "ca")])
def test_a_copy_bypasses_the_cache_only_if_it_did(flag, cache):
    old = kernel("%to: !llvm.ptr<i8, 3>, %from: !llvm.ptr<i8, 1>", f"nvvm.cp.async.shared.global %to, %from, 16 {flag}")
    assert calls(23, upgraded(old, 16)) == calls(16, old)
    assert f"cp.async.{cache}." in calls(16, old)[0]


def test_offsets_become_the_mode_im2col():
    old = kernel(
        "%map: !llvm.ptr, %x: i32, %offset: i16",
        "nvvm.cp.async.bulk.tensor.prefetch %map, box[%x, %x, %x] im2col[%offset] : !llvm.ptr",
    )
    [call] = calls(23, upgraded(old, 20))
    assert call.startswith("llvm.nvvm.cp.async.bulk.tensor.prefetch.im2col.3d(")


def test_a_tensor_load_keeps_its_barrier_apart_from_its_coordinates():
    old = kernel(
        "%to: !llvm.ptr<3>, %map: !llvm.ptr, %barrier: !llvm.ptr<3>, %x: i32",
        "nvvm.cp.async.bulk.tensor.shared.cluster.global %to, %map, %barrier, box[%x]"
        " : !llvm.ptr<3>, !llvm.ptr, !llvm.ptr<3>, i32",
    )
    text = llvm_ir(23, upgraded(old, 17))
    assert "%5 = addrspacecast ptr addrspace(3) %0 to ptr addrspace(7)" in text
    assert "g2s.tile.1d(ptr addrspace(7) %5, ptr addrspace(3) %2, ptr %1, i32 %3," in text


def test_an_accumulator_of_halves_is_extended_in_order():
    old = kernel(
        "%a: vector<2xf16>",
        f"""
        %low = llvm.mlir.constant(dense<[1.0, 2.0]> : vector<2xf16>) : vector<2xf16>
        %high = llvm.mlir.constant(dense<[3.0, 4.0]> : vector<2xf16>) : vector<2xf16>
        %0 = nvvm.mma.sync A[%a, %a, %a, %a] B[%a, %a] C[%low, %high] {{{SHAPE}}}
            : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !llvm.struct<(f32, f32, f32, f32)>
        """,
    )
    [call] = calls(22, upgraded(old, 21, 22))
    assert call.endswith("float 1.000000e+00, float 2.000000e+00, float 3.000000e+00, float 4.000000e+00)")


def test_an_address_in_another_block_cannot_go_down():
    new = kernel("%barrier: !llvm.ptr<7>, %n: i32", "nvvm.mbarrier.arrive.expect_tx %barrier, %n : !llvm.ptr<7>, i32")
    with pytest.raises(irupgrade.BlockedError, match="space 7"):
        downgraded(new, 22, 21)


def test_a_shuffle_goes_down_to_the_oldest_release():
    new = kernel("%n: i32", "%0 = nvvm.shfl.sync bfly %n, %n, %n, %n : i32 -> i32")
    assert calls(14, downgraded(new, 23, 14)) == calls(23, new)
