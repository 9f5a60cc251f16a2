"""The custom syntax of nvvm, rocdl and amdgpu is read and printed as the real releases do."""

import pytest

import irupgrade
from tests.builds import generic

ARGUMENTS = """
    %n: i32, %s: i16, %p: i1, %x: f32, %h: vector<2xf16>, %words: vector<4xi32>, %six: vector<6xi32>,
    %halves: vector<2xi16>, %row: vector<16xf16>, %sums: vector<8xf32>, %tensor: !llvm.ptr<6>, %buffer: !llvm.ptr<8>
"""
FLOATS = "!llvm.struct<(f32, f32, f32, f32)>"
OPS = [
    (20, "%0 = nvvm.vote.ballot.sync %n, %p : i32"),
    (
        17,
        f"""%0 = nvvm.mma.sync A[%h, %h] B[%h] C[%x, %x, %x, %x]
            {{layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>,
             shape = #nvvm.shape<m = 16, n = 8, k = 8>}}
            : (vector<2xf16>, vector<2xf16>, f32) -> {FLOATS}""",
    ),
    (
        22,
        f"""%0 = nvvm.mma.sp.sync A[%h, %h] B[%h, %h] C[%x, %x, %x, %x] sparseMetadata[%n] selector[%n]
            {{shape = #nvvm.shape<m = 16, n = 8, k = 16>}} : (vector<2xf16>, vector<2xf16>, f32) -> {FLOATS}""",
    ),
    (
        23,
        f"""%0 = nvvm.mma.block_scale A[%n, %n, %n, %n] B[%n, %n] C[%x, %x, %x, %x]
            scaleA[%n, %s, %s] scaleB[%n, %s, %s] {{
              shape = #nvvm.shape<m = 16, n = 8, k = 64>, kind = #nvvm.block_scale_kind<mxf4>,
              multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>,
              scaleVecSize = #nvvm.scale_vec_size<x2>, blockScaleFormat = #nvvm.block_scale_format<ue8m0>
            }} : (i32, i32, f32) -> {FLOATS}""",
    ),
    (22, "%0 = nvvm.tcgen05.ld %tensor {shape = #nvvm.tcgen05_ldst_shape<shape_32x32b>} : i32"),
    (18, "rocdl.buffer.store %x, %words, %n, %n, %p, %p : f32"),
    (22, "%0 = rocdl.raw.buffer.load %words, %n, %n, %n : f32"),
    (23, "%0 = rocdl.raw.buffer.load %words, %n, %n, gfx12<nt|scope_se> : f32"),
    (23, "%0 = rocdl.raw.ptr.buffer.atomic.fadd %x, %buffer, %n, %n, gfx12_atomic<nt> : f32"),
    (23, "rocdl.raw.ptr.buffer.store %x, %buffer, %n, %n, 4294967295 : f32"),
    (23, "rocdl.sched.barrier valu|salu"),
    (22, "%0 = rocdl.cvt.scalef32.pk32.f16.fp6 %six, %x : vector<32xf16>"),
    (22, "%0 = rocdl.cvt.scalef32.pk.fp8.f16 %h, %x -> %halves[false] : vector<2xi16>"),
    (22, "%0 = amdgpu.wmma 16x16x16 %row * %row + %sums : vector<16xf16>, vector<16xf16>, vector<8xf32>"),
]


@pytest.mark.parametrize(("release", "op"), OPS, ids=[op.removeprefix("%0 = ").split()[0] for _, op in OPS])
def test_an_op_is_read_and_printed_as_its_release_does(release, op):
    text = f"llvm.func @f({ARGUMENTS}) {{\n{op}\nllvm.return\n}}"
    expected = generic(release, text)
    assert generic(release, irupgrade.upgrade(text.encode(), release, release).to_text("generic")) == expected
    printed = irupgrade.upgrade(expected.encode(), release, release).to_text("custom")
    assert f'"{op.removeprefix("%0 = ").split()[0]}"' not in printed
    assert generic(release, printed) == expected
