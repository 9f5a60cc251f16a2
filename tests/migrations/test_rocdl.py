"""The steps of the rocdl dialect, by the LLVM IR that the releases on either side translate to."""

import pytest

import irupgrade

from .translation import calls, downgraded, kernel, llvm_ir, upgraded

NUMBERS = "".join(f"%c{each} = llvm.mlir.constant({each} : i32) : i32\n" for each in range(6))
FLAGS = "%yes = llvm.mlir.constant(true) : i1\n%no = llvm.mlir.constant(false) : i1\n"


def test_constant_operands_keep_their_values_and_places_up_and_down():
    old = kernel(
        "%x: f32, %d: f64, %c: vector<4xf32>, %v: vector<4xi32>, %w: vector<8xi32>, %n: i32, %buffer: !llvm.ptr<8>",
        f"""{NUMBERS}{FLAGS}
        %0 = rocdl.mfma.f32.4x4x1f32 %x, %x, %c, %c1, %c2, %c5
            : (f32, f32, vector<4xf32>, i32, i32, i32) -> vector<4xf32>
        %1 = rocdl.mfma.f64.4x4x4f64 %d, %d, %d, %c0, %c0, %c5 : (f64, f64, f64, i32, i32, i32) -> f64
        %2 = rocdl.mfma.scale.f32.16x16x128.f8f6f4 %w, %v, %c, %c1, %c4, %c2, %n, %c3, %n
            : (vector<8xi32>, vector<4xi32>, vector<4xf32>, i32, i32, i32, i32, i32, i32) -> vector<4xf32>
        %3 = rocdl.wmma.i32.16x16x16.iu8 %yes, %v, %no, %v, %w, %yes
            : (i1, vector<4xi32>, i1, vector<4xi32>, vector<8xi32>, i1) -> vector<8xi32>
        %4 = rocdl.cvt.f32.fp8 %n[%c3] : f32
        rocdl.raw.ptr.buffer.atomic.fadd %x, %buffer, %n, %c4, %c2 : f32
        rocdl.sched.barrier 14
        """,
    )
    new = upgraded(old, 20)
    assert len(calls(20, old)) == 7
    assert calls(23, new) == calls(20, old) == calls(20, downgraded(new, 23, 20))


def test_an_immediate_that_is_not_constant_is_a_blocker():
    old = kernel("%n: i32", "%0 = rocdl.cvt.f32.fp8 %n[%n] : f32")
    with pytest.raises(irupgrade.BlockedError, match="`byteSel` is not a constant"):
        upgraded(old, 20)


def test_dimensions_become_the_calls_that_they_were():
    old = kernel("", "%0 = rocdl.workgroup.dim.y : i64\n%1 = rocdl.workgroup.dim.z : i64\n%2 = rocdl.grid.dim.x : i64")
    assert calls(23, upgraded(old, 22)) == calls(22, old)


def test_a_legacy_access_is_structured_only_with_an_index():
    old = kernel(
        "%buffer: vector<4xi32>, %index: i32, %offset: i32",
        f"""{NUMBERS}{FLAGS}
        %0 = rocdl.buffer.load %buffer, %c0, %offset, %yes, %no : f32
        %1 = rocdl.buffer.load %buffer, %index, %offset, %no, %yes : f32
        """,
    )
    assert calls(23, upgraded(old, 18)) == [
        "llvm.amdgcn.raw.buffer.load.f32(<4 x i32> %0, i32 %2, i32 0, i32 1)",
        "llvm.amdgcn.struct.buffer.load.f32(<4 x i32> %0, i32 %1, i32 %2, i32 0, i32 2)",
    ]


def test_the_number_of_records_is_unsigned():
    old = kernel(
        "%p: !llvm.ptr, %stride: i16, %n: i32", "%0 = rocdl.make.buffer.rsrc %p, %stride, %n, %n : !llvm.ptr to <8>"
    )
    assert "zext i32 %2 to i64" in llvm_ir(23, upgraded(old, 21))


def test_a_range_survives():
    old = kernel("", "%0 = rocdl.workitem.id.x {range = array<i32: 0, 64>} : i32")
    assert "range(i32 0, 64)" in llvm_ir(23, upgraded(old, 17))


def test_an_atomic_whose_result_is_used_cannot_go_down():
    new = kernel(
        "%x: f32, %buffer: !llvm.ptr<8>, %n: i32",
        "%0 = rocdl.raw.ptr.buffer.atomic.fadd %x, %buffer, %n, %n, 0 : f32\n%1 = llvm.fneg %0 : f32",
    )
    with pytest.raises(irupgrade.BlockedError, match="old value"):
        downgraded(new, 23, 22)


def test_the_width_of_the_number_of_records_tells_the_release():
    old = kernel(
        "%p: !llvm.ptr, %s: i16, %n: i32", "%0 = rocdl.make.buffer.rsrc %p, %s, %n, %n : !llvm.ptr to !llvm.ptr<8>"
    )
    assert "zext i32 %2 to i64" in llvm_ir(23, upgraded(old, None))
