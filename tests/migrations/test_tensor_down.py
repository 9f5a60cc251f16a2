"""Expansions of tensor, memref and linalg ops that LLVM 22 cannot itself run, against numbers worked out by hand."""

import math

import pytest

import irupgrade
from tests.builds import generic
from tests.execution import printed_numbers

MATRIX = "%x = arith.constant dense<[[0.0, 1.0, 2.0], [3.0, 4.0, 5.0]]> : tensor<2x3xf32>"


def elements(ops, type, target, folder):
    """Those of `%result`, which has this type."""
    unranked = type.partition("<")[0] + "<*xf32>"
    text = f"""
        memref.global constant @six : memref<6xf32> = dense<[0.0, 1.0, 2.0, 3.0, 4.0, 5.0]>
        func.func private @printMemrefF32({unranked})
        func.func @main() {{
          {ops}
          %shown = {type.partition("<")[0]}.cast %result : {type} to {unranked}
          call @printMemrefF32(%shown) : ({unranked}) -> ()
          return
        }}
    """
    older = irupgrade.downgrade(generic(22, text).encode(), target, 22).to_text()
    rank, *numbers = printed_numbers(target, generic(target, older), folder)
    return numbers[int(rank) :]


def test_softmax(tmp_path):
    ops = f"""{MATRIX}
        %result = linalg.softmax dimension(0) ins(%x : tensor<2x3xf32>) outs(%x : tensor<2x3xf32>) -> tensor<2x3xf32>
    """
    low = 1 / (1 + math.exp(3))
    assert elements(ops, "tensor<2x3xf32>", 16, tmp_path) == pytest.approx([low] * 3 + [1 - low] * 3, rel=1e-4)


def test_gather(tmp_path):
    ops = f"""{MATRIX}
        %at = arith.constant dense<[[2], [0]]> : tensor<2x1xi32>
        %result = tensor.gather %x[%at] gather_dims([1]) : (tensor<2x3xf32>, tensor<2x1xi32>) -> tensor<2x2xf32>
    """
    assert elements(ops, "tensor<2x2xf32>", 15, tmp_path) == [2, 5, 0, 3]


def test_unpack_with_both_permutations(tmp_path):
    ops = """
        %x = arith.constant dense<[[[[0.0, 1.0]], [[2.0, 3.0]]], [[[4.0, 5.0]], [[6.0, 7.0]]]]> : tensor<2x2x1x2xf32>
        %empty = tensor.empty() : tensor<3x2xf32>
        %result = linalg.unpack %x outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [1, 2] into %empty
          : tensor<2x2x1x2xf32> -> tensor<3x2xf32>
    """
    assert elements(ops, "tensor<3x2xf32>", 15, tmp_path) == [0, 4, 1, 5, 2, 6]


@pytest.mark.parametrize("target", [15, 17])
def test_a_memref_expands_into_two_dynamic_dimensions(target, tmp_path):
    ops = """
        %two = arith.constant 2 : index
        %three = arith.constant 3 : index
        %six = memref.get_global @six : memref<6xf32>
        %any = memref.cast %six : memref<6xf32> to memref<?xf32>
        %rows = memref.expand_shape %any [[0, 1]] output_shape [%two, %three] : memref<?xf32> into memref<?x?xf32>
        %result = memref.transpose %rows (i, j) -> (j, i) : memref<?x?xf32> to memref<?x?xf32, strided<[1, ?]>>
    """
    assert elements(ops, "memref<?x?xf32, strided<[1, ?]>>", target, tmp_path) == [0, 3, 1, 4, 2, 5]


def test_realloc_keeps_what_fits(tmp_path):
    ops = """
        %six = memref.get_global @six : memref<6xf32>
        %old = memref.alloc() : memref<6xf32>
        memref.copy %six, %old : memref<6xf32> to memref<6xf32>
        %result = memref.realloc %old : memref<6xf32> to memref<4xf32>
    """
    assert elements(ops, "memref<4xf32>", 15, tmp_path) == [0, 1, 2, 3]
