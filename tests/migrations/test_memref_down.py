"""What the ways back and the expansions of memref, tensor and bufferization produce."""

import pytest

import irupgrade
from irupgrade import ir
from tests.builds import generic, opt
from tests.fragments import ops_named


def downgrade(arguments, ops, target):
    text = f"func.func @f({arguments}) {{\n{ops}\nreturn\n}}"
    generic(22, text)
    return irupgrade.downgrade(text.encode(), target, 22)


def down(arguments, ops, target):
    return opt(target, downgrade(arguments, ops, target).to_text(), "--mlir-print-local-scope")


def test_a_strided_layout_becomes_the_map_that_15_writes():
    text = down("%m: memref<?x?x4xf32, strided<[?, 8, 1], offset: ?>>, %n: memref<4xf32, strided<[1]>>", "", 15)
    assert "affine_map<(d0, d1, d2)[s0, s1] -> (d0 * s1 + s0 + d1 * 8 + d2)>>, %arg1: memref<4xf32>" in text


@pytest.mark.parametrize("target", [15, 19])
def test_a_stride_of_zero_blocks(target):
    with pytest.raises(irupgrade.BlockedError):
        downgrade("%m: memref<4xf32, strided<[0]>>", "", target)


@pytest.mark.parametrize("kind", ["andi", "minu", "assign", "ori"])
def test_an_atomic_kind_keeps_its_name(kind):
    ops = f"%0 = memref.atomic_rmw {kind} %x, %m[] : (i32, memref<i32>) -> i32"
    text = irupgrade.downgrade(
        generic(22, f"func.func @f(%x: i32, %m: memref<i32>) {{ {ops} return }}").encode(), 19, 22
    )
    assert f"atomic_rmw {kind} " in opt(19, text.to_text())


def test_a_subview_of_dynamic_strides_has_a_dynamic_offset_before_19():
    ops = "%0 = memref.subview %m[0, 2] [2, 2] [1, 1] : memref<?x?xf32> to memref<2x2xf32, strided<[?, 1], offset: 2>>"
    assert "offset: ?>> to memref<2x2xf32, strided<[?, 1], offset: 2>>" in down("%m: memref<?x?xf32>", ops, 17)


def test_a_rotating_transpose_becomes_two_swaps_in_15():
    ops = (
        "%0 = memref.transpose %m (i, j, k) -> (j, k, i) : memref<2x3x4xf32> to memref<3x4x2xf32, strided<[4, 1, 12]>>"
    )
    text = down("%m: memref<2x3x4xf32>", ops, 15)
    assert text.count("memref.transpose") == 2
    assert "to memref<3x4x2xf32, affine_map<(d0, d1, d2) -> (d0 * 4 + d1 + d2 * 12)>>" in text


def test_minus_one_stays_a_stride_and_marks_a_dynamic_size_in_15():
    ops = "%0 = tensor.extract_slice %t[7] [%n] [-1] : tensor<8xf32> to tensor<?xf32>"
    (op,) = ops_named(generic(15, down("%t: tensor<8xf32>, %n: index", ops, 15)), "tensor.extract_slice")
    assert op.attributes["static_sizes"] == op.attributes["static_strides"] == ir.integer_list([-1])
    assert len(op.operands) == 2


def test_the_hints_of_a_load_are_dropped_with_warnings():
    result = downgrade("%m: memref<f32>", "%0 = memref.load %m[] {alignment = 8, nontemporal = true} : memref<f32>", 16)
    assert len(result.report.warnings) == 2
    assert "{" not in opt(16, result.to_text()).partition("memref.load")[2]


def test_a_tensor_with_an_encoding_has_no_buffer_in_19():
    with pytest.raises(irupgrade.BlockedError, match="encoding"):
        downgrade("%m: memref<4xf32>", '%0 = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32, "a">', 19)


def test_a_write_to_a_memref_is_a_tensor_store_in_17():
    ops = "bufferization.materialize_in_destination %t in writable %m : (tensor<4xf32>, memref<4xf32>) -> ()"
    assert "memref.tensor_store %arg0, %arg1" in down("%t: tensor<4xf32>, %m: memref<4xf32>", ops, 17)
