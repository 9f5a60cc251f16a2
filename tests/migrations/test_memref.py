"""The values that the steps of the memref dialect produce."""

import pytest

import irupgrade
from irupgrade import ir
from irupgrade.migrations.memref.layouts import strides_of
from tests.builds import generic
from tests.fragments import checked_upgrade, ops_named, upgrade

ANY = ir.DYNAMIC


def only(result, name):
    (op,) = ops_named(result.to_text(), name)
    return op


def constant(value):
    return value.defining_op.attributes["value"].value


def layout(value):
    strides = strides_of(value.type)
    return strides.offset, strides.strides


def view(name, source, result, offsets, sizes, strides=None):
    """A view as LLVM 17 and later write it."""
    lists = {"offsets": offsets, "sizes": sizes, "strides": strides or [1] * len(sizes)}
    counts = [values.count(ANY) for values in lists.values()]
    arrays = ", ".join(f"static_{key} = array<i64: {str(values)[1:-1]}>" for key, values in lists.items())
    return (
        f'%0 = "memref.{name}"(%m{", %n" * sum(counts)}) <{{operandSegmentSizes = array<i32: 1, {str(counts)[1:-1]}>,'
        f" {arrays}}}> : ({source}{', index' * sum(counts)}) -> {result}"
    )


def transpose(order, source, result):
    dims = ", ".join(sorted(order.split(", ")))
    return f'%0 = "memref.transpose"(%m) {{permutation = affine_map<({dims}) -> ({order})>}} : ({source}) -> {result}'


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [
        ("memref<2x?x4xf32>", (0, (ANY, 4, 1))),
        ("memref<2x0xf32>", (0, (ANY, 1))),
        ("memref<2x4xf32, affine_map<(d0, d1) -> (d0 * 4 - d1 + 3)>>", (3, (4, -1))),
        ("memref<2x4xf32, affine_map<(d0, d1)[s0, s1] -> (s1 * d0 + s0 + 2 * (d1 + 1))>>", (ANY, (ANY, 2))),
        ("memref<f32, affine_map<() -> (5)>>", (5, ())),
    ],
)
def test_strides_are_read_from_any_spelling(spelling, expected):
    (op,) = ops_named(f'%0 = "test.op"() : () -> {spelling}', "test.op")
    assert layout(op.result) == expected


@pytest.mark.parametrize("results", ["d0 floordiv 2", "d0 * 2, d0"])
def test_other_maps_have_no_strides(results):
    (op,) = ops_named(f'%0 = "test.op"() : () -> memref<4xf32, affine_map<(d0) -> ({results})>>', "test.op")
    assert strides_of(op.result.type) is None


def test_minus_one_is_a_dynamic_size_and_a_real_stride():
    old = """
        %0 = "memref.reinterpret_cast"(%m, %n) {operand_segment_sizes = dense<[1, 0, 1, 0]> : vector<4xi32>,
            static_offsets = [7], static_sizes = [-1], static_strides = [-1]}
            : (memref<8xf32>, index) -> memref<?xf32, affine_map<(d0) -> (7 - d0)>>
    """
    op = only(upgrade(old, 15), "memref.reinterpret_cast")
    assert (op.integers("static_sizes"), op.integers("static_strides")) == ([ANY], [-1])


def test_a_reshape_is_cast_back_to_the_affine_map_that_its_users_expect():
    old = """
        %0 = "memref.collapse_shape"(%m) {reassociation = [[0, 1], [2, 3]]}
            : (memref<2x?x3x1xf32, affine_map<(d0, d1, d2, d3)[s0] -> (d0 * s0 + d1 * 16 + d2 * 2 + d3 + 5)>>)
            -> memref<?x3xf32, affine_map<(d0, d1)[s0] -> (d0 * s0 + d1 * 2 + 5)>>
    """
    cast = only(upgrade(old, 15), "memref.cast")
    assert cast.operands[0].type.layout == ir.StridedLayoutAttr(5, (ANY, 2))
    assert isinstance(cast.result.type.layout, ir.AffineMapAttr)
    assert cast.next.operands == cast.results


def test_collapsing_rows_with_a_gap_between_them_is_refused():
    old = """
        %0 = "memref.collapse_shape"(%m) {reassociation = [[0, 1]]}
            : (memref<?x3xf32, affine_map<(d0, d1)[s0] -> (d0 * 9 + s0 + d1)>>)
            -> memref<?xf32, affine_map<(d0)[s0, s1] -> (d0 * s1 + s0)>>
    """
    with pytest.raises(irupgrade.BlockedError, match="not contiguous"):
        upgrade(old, 14)


@pytest.mark.parametrize(
    "old",
    [
        transpose("d1, d0", "memref<2x4xf32>", "memref<4x2xf32, affine_map<(d0, d1) -> (d1 * 4 + d0)>>"),
        '%0 = "memref.collapse_shape"(%m) {reassociation = [[0]]} : (memref<4xf32>) -> memref<4xf32>',
    ],
)
def test_a_demand_that_was_lifted_is_only_met_for_targets_that_make_it(old):
    assert upgrade(old, 15, 17).report.changes
    assert not upgrade(old, 15, 19).report.changes


@pytest.mark.parametrize(
    "old",
    [
        transpose("d0", "memref<4xf32>", "memref<4xf32>"),
        transpose(
            "d1, d0, d2",
            "memref<3x?x?xf32>",
            "memref<?x3x?xf32, affine_map<(d0, d1, d2)[s0, s1] -> (d1 * s0 + d0 * s1 + d2)>>",
        ),
    ],
)
def test_a_transpose_whose_map_no_longer_passes_gets_a_strided_layout(old):
    assert "strided<" in checked_upgrade(old, 15)


def test_zero_times_a_dynamic_stride_leaves_the_offset_static():
    old = view("subview", "memref<?x?xf32>", "memref<2x2xf32, strided<[?, 1], offset: ?>>", [0, 3], [2, 2])
    assert not upgrade(old, 17, 18).report.changes
    assert layout(only(upgrade(old, 17), "memref.subview").result) == (3, (ANY, 1))


@pytest.mark.parametrize("stride", [32, 8])
def test_a_subview_may_keep_either_unit_dimension(stride):
    old = view("subview", "memref<2x4x8xf32>", f"memref<1x8xf32, strided<[{stride}, 1]>>", [0, 0, 0], [1, 1, 8])
    assert not upgrade(old, 17).report.changes


def test_strides_that_contradict_a_subview_stay_with_its_users():
    old = view("subview", "memref<4x8xf32>", "memref<?x2xf32, strided<[2, 1], offset: ?>>", [ANY, 0], [ANY, 2])
    result = upgrade(old, 17)
    cast = only(result, "memref.reinterpret_cast")
    assert layout(cast.operands[0]) == (ANY, (8, 1))
    assert cast.integers("static_strides") == [2, 1]
    assert [each.defining_op.results.index(each) for each in cast.operands[1:]] == [1, 2]
    assert len(result.report.warnings) == 1


def test_the_stride_of_a_unit_dimension_is_no_cause_for_a_warning():
    result = upgrade(view("subview", "memref<4x8xf32>", "memref<1x2xf32>", [0, 0], [1, 2]), 17)
    assert "memref.subview-strides" in result.report.changes
    assert not result.report.warnings


def test_an_offset_that_leads_out_of_bounds_becomes_an_operand_in_its_place():
    old = view("subview", "memref<4x8xf32>", "memref<2x2xf32, strided<[8, 1], offset: ?>>", [3, ANY], [2, 2])
    op = only(upgrade(old, 20), "memref.subview")
    assert op.integers("static_offsets") == [ANY, ANY]
    assert constant(op.operands[1]) == 3
    assert op.operands[2].defining_op is None


def test_a_reinterpret_cast_claims_only_what_it_states():
    old = view("reinterpret_cast", "memref<?xf32>", "memref<4x2xf32>", [ANY], [ANY, 2], [2, 1])
    cast = only(upgrade(old, 19), "memref.cast")
    assert (cast.operands[0].type.shape, layout(cast.operands[0])) == ((ANY, 2), (ANY, (2, 1)))
    assert cast.result.type == ir.MemRefType((4, 2), ir.F32)


@pytest.mark.parametrize(("old", "new"), [(0, None), (1, 1), (24, 32), (64, 64)])
def test_alignment_is_rounded_up(old, new):
    alloc = f'%0 = "memref.alloc"() <{{alignment = {old}, operandSegmentSizes = array<i32: 0, 0>}}> : () -> memref<f32>'
    assert only(upgrade(alloc, 21), "memref.alloc").attributes.get("alignment") == (new and ir.IntegerAttr(new))


@pytest.mark.parametrize(("old", "new"), [(0, 0), (2, 3), (3, 4), (12, 2)])
def test_atomic_kinds_keep_their_names(old, new):
    rmw = f'%0 = "memref.atomic_rmw"(%x, %m) <{{kind = {old}}}> : (f32, memref<f32>) -> f32'
    assert only(upgrade(rmw, 21), "memref.atomic_rmw").attributes["kind"].value == new


def test_a_layout_that_simplifies_to_the_identity_is_none():
    rows, flat = "memref<?x42xf32, offset: 0, strides: [42, 1]>", "memref<?xf32, offset: 0, strides: [1]>"
    old = f"""
        func @f(%m: {rows}) {{
          %0 = memref.collapse_shape %m [[0, 1]] : {rows} into {flat}
          %1 = memref.expand_shape %0 [[0, 1]] : {flat} into {rows}
          return
        }}
    """
    generic(14, old)
    result = irupgrade.upgrade(old.encode(), to=22, from_=14)
    generic(22, result.to_text())
    assert "memref<?x42xf32>" in result.to_text()
