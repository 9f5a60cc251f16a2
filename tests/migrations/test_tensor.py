"""The values that the steps of the tensor dialect produce."""

import pytest

import irupgrade
from irupgrade import ir
from irupgrade.migrations.builtin.index_lists import with_one_sentinel
from tests.fragments import checked_upgrade, ops_named, upgrade

ANY = ir.DYNAMIC


def only(text, name):
    (op,) = ops_named(text, name)
    return op


def constant(value):
    return value.defining_op.attributes["value"].value


@pytest.mark.parametrize(
    ("values", "operands", "expected"),
    [([-1, 2], 1, [ANY, 2]), ([-1, 2], 0, [-1, 2]), ([ANY, -1], 1, [ANY, -1]), ([], 0, [])],
)
def test_the_operands_tell_what_minus_one_means(values, operands, expected):
    assert with_one_sentinel(values, operands) == expected


def test_a_list_that_fits_neither_sentinel_is_malformed():
    with pytest.raises(ir.Malformed):
        with_one_sentinel([-1, -1], 1)


def test_the_output_shape_is_the_source_size_over_the_static_sizes():
    old = """
        %0 = "tensor.expand_shape"(%t) <{reassociation = [[0, 1], [2], [3, 4, 5]]}>
            : (tensor<4x?x?xf32>) -> tensor<2x2x?x3x?x5xf32>
    """
    op = only(upgrade(old, 17).to_text(), "tensor.expand_shape")
    whole, divided = (each.defining_op for each in op.operands[1:])
    assert op.integers("static_output_shape") == [2, 2, ANY, 3, ANY, 5]
    assert (whole.name, constant(whole.operands[1])) == ("tensor.dim", 1)
    assert (divided.name, constant(divided.operands[1])) == ("arith.divui", 15)
    assert constant(divided.operands[0].defining_op.operands[1]) == 2


def test_two_dynamic_sizes_in_a_group_are_refused():
    old = '%0 = "tensor.expand_shape"(%t) <{reassociation = [[0, 1]]}> : (tensor<?xf32>) -> tensor<?x?xf32>'
    with pytest.raises(irupgrade.BlockedError, match="several dynamic"):
        upgrade(old, 17)


def test_the_offset_of_a_parallel_insert_is_made_outside_the_terminator():
    old = """
        %0 = "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64: 0>,
            staticStep = array<i64: 1>, staticUpperBound = array<i64: 1>}> ({
        ^bb0(%i: index, %out: tensor<4xf32>):
          "scf.forall.in_parallel"() ({
            "tensor.parallel_insert_slice"(%part, %out) <{operandSegmentSizes = array<i32: 1, 1, 0, 0, 0>,
                static_offsets = array<i64: 3>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}>
                : (tensor<2xf32>, tensor<4xf32>) -> ()
          }) : () -> ()
        }) : (tensor<4xf32>) -> tensor<4xf32>
    """
    offset = only(checked_upgrade(old, 20), "tensor.parallel_insert_slice").operands[2]
    assert (constant(offset), offset.defining_op.parent_op.name) == (3, "scf.forall")


def test_tile_sizes_follow_the_packed_type():
    old = """
        %c4 = "arith.constant"() <{value = 4 : index}> : () -> index
        %0 = "tensor.pack"(%t, %init, %c4) <{inner_dims_pos = array<i64: 0, 1>,
            operandSegmentSizes = array<i32: 1, 1, 0, 1>, static_inner_tiles = array<i64: -9223372036854775808, 8>}>
            : (tensor<8x16xf32>, tensor<2x2x4x?xf32>, index) -> tensor<2x2x4x?xf32>
    """
    op = only(checked_upgrade(old, 19, 20), "tensor.pack")
    assert op.integers("static_inner_tiles") == [4, ANY]
    assert list(map(constant, op.operands[2:])) == [8]


def test_a_gather_with_too_many_coordinates_is_refused():
    old = """
        %0 = "tensor.gather"(%t, %at) <{gather_dims = array<i64: 0>}>
            : (tensor<4xf32>, tensor<3x2xindex>) -> tensor<3xf32>
    """
    with pytest.raises(irupgrade.BlockedError, match="2 coordinates"):
        upgrade(old, 19)
