"""What linalg's steps produce. Old ops are written in custom syntax, and their own release spells out their bodies."""

import pytest

import irupgrade
from irupgrade import ir
from tests.builds import generic, opt
from tests.fragments import ops_named, parse

MEMOIZED_MAPS = "linalg.memoized_indexing_maps"


def old_function(release, arguments, body):
    return generic(release, f"{'func' if release == 14 else 'func.func'} @f({arguments}) {{\n{body}\nreturn\n}}")


def old_named_op(release, name, *types, attributes=""):
    *inputs, output = types
    values = ", ".join(f"%v{position}" for position in range(len(inputs)))
    op = f"linalg.{name} {attributes} ins({values} : {', '.join(inputs)}) outs(%v{len(inputs)} : {output})"
    arguments = ", ".join(f"%v{position}: {type}" for position, type in enumerate(types))
    return old_function(release, arguments, f"%r = {op} -> {output}" if output.startswith("tensor") else op)


def upgraded(text, source):
    """As LLVM 22 has it after printing and reading it again, which rebuilds the bodies and maps of named ops."""
    return generic(22, opt(22, irupgrade.upgrade(text.encode(), to=22, from_=source).to_text()))


def only(text, name):
    (op,) = ops_named(text, name)
    return op


def body_names(op):
    return [inner.name for inner in op.regions[0].entry.ops[:-1]]


def loops_by_operand(op, name="indexing_maps"):
    return [[result.position for result in each.results] for each in op.attributes[name].items]


def without_cached_maps(text):
    return text.replace(MEMOIZED_MAPS, "test.maps")


@pytest.mark.parametrize(
    ("name", "shapes", "new_name"),
    [
        ("matmul_transpose_a", ("3x2", "3x4", "2x4"), "matmul"),
        ("matmul_transpose_b", ("2x3", "4x3", "2x4"), "matmul"),
        ("batch_matmul_transpose_a", ("5x3x2", "5x3x4", "5x2x4"), "batch_matmul"),
        ("batch_matmul_transpose_b", ("5x2x3", "5x4x3", "5x2x4"), "batch_matmul"),
        ("matmul", ("2x3", "3x4", "2x4"), "matmul"),
        ("batch_matmul", ("5x2x3", "5x3x4", "5x2x4"), "batch_matmul"),
        ("batch_reduce_matmul", ("5x2x3", "5x3x4", "2x4"), "batch_reduce_matmul"),
    ],
)
def test_a_matmul_states_the_maps_that_its_name_implied(name, shapes, new_name):
    old = old_named_op(19, name, *(f"tensor<{shape}xf32>" for shape in shapes))
    new = only(irupgrade.upgrade(old.encode(), to=22, from_=19).to_text(), f"linalg.{new_name}")
    assert new.attributes["indexing_maps"] == only(old, f"linalg.{name}").attributes[MEMOIZED_MAPS]
    assert MEMOIZED_MAPS not in new.attributes


def test_an_unsigned_matmul_still_extends_with_zeros():
    old = old_named_op(17, "matmul_unsigned", "tensor<2x2xi8>", "tensor<2x2xi8>", "tensor<2x2xi32>")
    assert body_names(only(upgraded(old, 17), "linalg.matmul"))[:2] == ["arith.extui", "arith.extui"]


@pytest.mark.parametrize("name", ["batch_matmul", "batch_matmul_transpose_a"])
def test_a_cast_that_the_old_op_ignored_does_not_take_effect(name):
    types = "tensor<2x2x2xi8>", "tensor<2x2x2xi8>", "tensor<2x2x2xi32>"
    old = old_named_op(19, name, *types, attributes="{cast = #linalg.type_fn<cast_unsigned>}")
    assert body_names(only(upgraded(old, 19), "linalg.batch_matmul"))[:2] == ["arith.extsi", "arith.extsi"]


def test_elemwise_keeps_its_casts_and_broadcasts_a_scalar():
    old = old_named_op(19, "elemwise_binary", "tensor<2x3xi8>", "f32", "tensor<2x3xf32>")
    op = only(upgraded(old, 19), "linalg.generic")
    assert body_names(op) == ["arith.sitofp", "arith.addf"]
    assert loops_by_operand(op) == [[0, 1], [], [0, 1]]


def grouped_convolution(release, filter_sizes, filters):
    shapes = "1x2x1x4x4", f"{filter_sizes}x1x2x2", f"1x2x{filters}x3x3"
    return old_named_op(release, "conv_2d_ngchw_fgchw", *(f"tensor<{shape}xf32>" for shape in shapes))


@pytest.mark.parametrize(
    ("release", "filter_sizes", "filters", "layout"),
    [(17, "2x2", 2, "gfchw"), (19, "2x2", 2, "fgchw"), (17, "2x5", 5, "gfchw"), (19, "5x2", 5, "fgchw")],
)
def test_a_grouped_filter_is_recognised_without_being_told_the_release(release, filter_sizes, filters, layout):
    old = grouped_convolution(release, filter_sizes, filters)
    for text in (old, without_cached_maps(old)) if filters != 2 else (old,):
        assert ops_named(irupgrade.upgrade(text.encode(), to=22).to_text(), f"linalg.conv_2d_ngchw_{layout}")


def test_a_grouped_filter_that_fits_both_layouts_needs_the_release():
    old = without_cached_maps(grouped_convolution(17, "2x2", 2))
    with pytest.raises(irupgrade.BlockedError, match="--from"):
        irupgrade.upgrade(old.encode(), to=22)
    assert ops_named(upgraded(old, 17), "linalg.conv_2d_ngchw_gfchw")


def test_a_3d_convolution_takes_the_loop_order_of_the_target():
    shapes = "1x2x4x4x4", "5x2x2x2x2", "1x5x3x3x3"
    old = old_named_op(19, "conv_3d_ncdhw_fcdhw", *(f"tensor<{shape}xf32>" for shape in shapes))
    new = generic(22, irupgrade.upgrade(old.encode(), to=22, from_=19).to_text())
    assert only(new, "linalg.conv_3d_ncdhw_fcdhw").attributes[MEMOIZED_MAPS].items[-1].results[1] == ir.Dim(1)


def test_a_boolean_sum_stays_modulo_two():
    old = old_named_op(14, "matmul", *["tensor<2x2xi1>"] * 3)
    op = only(upgraded(old, 14), "linalg.generic")
    assert body_names(op) == ["arith.muli", "arith.addi"]
    assert [each.body for each in op.attributes["iterator_types"].items] == [
        (f"iterator_type<{name}>",) for name in ("parallel", "parallel", "reduction")
    ]


@pytest.mark.parametrize(
    ("element", "name", "body"),
    [("f32", "pooling_nwc_max", ["arith.maximumf"]), ("i8", "generic", ["arith.uitofp", "arith.maximumf"])],
)
def test_unsigned_pooling_of_floats(element, name, body):
    old = old_named_op(19, "pooling_nwc_max_unsigned", f"tensor<1x4x1x{element}>", "tensor<2xf32>", "tensor<1x3x1xf32>")
    assert body_names(only(upgraded(old, 19), f"linalg.{name}")) == body


def test_an_unsigned_elementwise_maximum_of_floats_is_the_signed_one():
    kind = "kind=#linalg.elementwise_kind<max_unsigned>"
    old = old_named_op(21, "elementwise", *["tensor<4xf32>"] * 3, attributes=kind)
    assert body_names(only(upgraded(old, 21), "linalg.elementwise")) == ["arith.maximumf"]


def test_fill_casts_its_value_first():
    op = only(upgraded(old_named_op(19, "fill", "f64", "tensor<4xf32>"), 19), "linalg.fill")
    assert op.operands[0].defining_op.name == "arith.truncf"


@pytest.mark.parametrize(
    ("source", "target", "conversion"),
    [("tensor", "memref", "bufferization.to_buffer"), ("memref", "tensor", "bufferization.to_tensor")],
)
def test_an_input_takes_the_kind_of_the_output(source, target, conversion):
    old = old_named_op(17, "copy", f"{source}<?xf32>", f"{target}<?xf32>")
    assert only(upgraded(old, 17), "linalg.copy").operands[0].defining_op.name == conversion


def test_an_unranked_output_is_refused():
    old = old_named_op(15, "fill", "f32", "memref<*xf32>")
    with pytest.raises(irupgrade.BlockedError, match="not a ranked tensor or memref"):
        irupgrade.upgrade(old.encode(), to=22, from_=15)


def test_a_tiled_loop_carries_its_tensors_through_every_level():
    old = old_function(
        14,
        "%from: index, %to: index, %by: index, %x: tensor<8x8xf32>, %init: tensor<8x8xf32>, %log: memref<8xf32>",
        """
        %r = linalg.tiled_loop (%i, %j) = (%from, %from) to (%to, %to) step (%by, %by)
            ins (%in = %x: tensor<8x8xf32>) outs (%buffer = %log: memref<8xf32>, %out = %init: tensor<8x8xf32>)
            distribution["block_x", "none"] {
          %element = tensor.extract %in[%j, %i] : tensor<8x8xf32>
          memref.store %element, %buffer[%i] : memref<8xf32>
          %next = tensor.insert %element into %out[%i, %j] : tensor<8x8xf32>
          linalg.yield %next : tensor<8x8xf32>
        }
        """,
    )
    assert len(irupgrade.upgrade(old.encode(), to=22, from_=14).report.warnings) == 1
    ops = {op.name: op for op in parse(upgraded(old, 14)).root.walk()}
    inner = ops["scf.for"]
    (i, outer_tensor), (j, inner_tensor) = (loop.regions[0].entry.arguments for loop in (inner.parent_op, inner))
    *_, x, _, log = ops["func.func"].regions[0].entry.arguments
    assert inner.operands[-1] is outer_tensor
    assert ops["tensor.extract"].operands == [x, j, i]
    assert ops["memref.store"].operands[1:] == [log, i]
    assert ops["tensor.insert"].operands[1:] == [inner_tensor, i, j]


def upgraded_relayout(name, source, target, layout):
    arguments = f"%x: tensor<{source}xf32>, %init: tensor<{target}xf32>, %n: index"
    op = f"%r = tensor.{name} %x {layout} into %init : tensor<{source}xf32> -> tensor<{target}xf32>"
    return only(upgraded(old_function(17, arguments, f"%c4 = arith.constant 4 : index\n{op}"), 17), f"linalg.{name}")


@pytest.mark.parametrize(
    ("name", "source", "target", "tiles"),
    [
        ("pack", "8x?", "2x?x4x?", "%c4, %n"),
        ("pack", "8x?", "2x?x?x?", "4, %n"),
        ("unpack", "2x?x4x?", "8x?", "%c4, %n"),
        ("unpack", "2x?x?x?", "8x?", "4, %n"),
    ],
)
def test_a_tile_is_as_static_as_the_packed_type(name, source, target, tiles):
    op = upgraded_relayout(name, source, target, f"inner_dims_pos = [0, 1] inner_tiles = [{tiles}]")
    packed = op.operands[1 if name == "pack" else 0]
    assert tuple(op.integers("static_inner_tiles")) == packed.type.shape[2:]
    assert op.operands[-1].defining_op is None


def test_spare_tiles_are_padded_and_sliced_along_the_permuted_dimension():
    layout = "outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [4]"
    pad = upgraded_relayout("pack", "?x8", "3x?x4", layout).operands[0].defining_op
    assert (pad.integers("static_low"), pad.integers("static_high")) == ([0, 0], [0, 4])
    cut = upgraded_relayout("unpack", "3x?x4", "?x7", layout).operands[0].defining_op
    assert cut.integers("static_sizes") == [2, ir.DYNAMIC, 4]


@pytest.mark.parametrize(("m", "r", "case"), [(2, 3, "F_2_3"), (4, 3, "F_4_3"), (2, 5, "F_2_5"), (3, 3, None)])
def test_winograd_sizes(m, r, case):
    types = f"tensor<2x{r}x{r}x5xf32>", f"tensor<{m + r - 1}x{m + r - 1}x5x2xf32>"
    op = f"%r = linalg.winograd_filter_transform m({m}) r({r}) ins(%x : {types[0]}) outs(%y : {types[1]}) -> {types[1]}"
    old = old_function(19, f"%x: {types[0]}, %y: {types[1]}", op)
    if case:
        assert f"fmr({case})" in opt(22, upgraded(old, 19))
    else:
        with pytest.raises(irupgrade.BlockedError, match=r"no case for F\(3, 3\)"):
            upgraded(old, 19)
