"""Bytecode from builds between releases, whose properties may be laid out like those of no release."""

import pytest

import irupgrade
from irupgrade import ir
from irupgrade.bytecode import op_writer
from irupgrade.bytecode.layouts import layout_of
from irupgrade.bytecode.primitives import NEWEST_FORMAT, Format
from irupgrade.bytecode.writer import write_module
from irupgrade.errors import BlockedError, InputError
from irupgrade.ir.comparison import same_ops
from irupgrade.pipeline.input import Input
from irupgrade.pipeline.read import read
from irupgrade.revisions import Revision
from irupgrade.schema import op_history
from tests.builds import FIXTURES, bytecode, generic
from tests.fragments import ops_named, parse

FOLDER = FIXTURES / "iree"
UNAMBIGUOUS = sorted([*FOLDER.glob("control.*.mlirbc"), *FOLDER.glob("tosa_*.mlirbc")])
CUSTOM_OP = FOLDER / "custom_op.iree-20230815.614.mlirbc"


def reading_of(source):
    (reading,) = read(Input.of(source))
    return reading


def by_name(path):
    return path.stem


@pytest.mark.parametrize("path", UNAMBIGUOUS, ids=by_name)
def test_bytecode_upgrades_to_the_same_as_the_producers_own_print_of_it(path):
    from_bytecode = irupgrade.upgrade(path, to=22).to_text()
    from_text = irupgrade.upgrade(path.with_suffix(".generic"), to=22).to_text()
    assert same_ops(parse(from_bytecode).root, parse(from_text).root)


@pytest.mark.parametrize("path", UNAMBIGUOUS, ids=by_name)
def test_the_latest_release_accepts_the_upgrade(path):
    assert "func.func" in generic(22, irupgrade.upgrade(path, to=22).to_bytes())


def test_a_layout_that_neither_neighbour_has_is_read():
    path = FOLDER / "control.iree-20240410.859.mlirbc"
    reading = reading_of(path)
    assert not reading.ambiguous
    tick = [op for op in reading.module.root.walk() if op.name == "llvm.func"][1]
    assert tick.attributes["section"] == ir.StringAttr("hot")
    assert tick.attributes["dso_local"] == ir.UNIT
    assert tick.attributes["alignment"] == ir.IntegerAttr(16, ir.I64)


def test_readings_that_upgrade_to_the_same_need_no_revision():
    path = FOLDER / "tosa_1_0.iree-3.3.0.mlirbc"
    assert "tosa.const" in reading_of(path).ambiguous
    assert list(irupgrade.upgrade(path, to=22).report.changes) == ["tosa.mode-enums"]


def test_readings_that_differ_ask_for_the_revision():
    with pytest.raises(BlockedError, match=r"(?s)tosa\.custom.*more than one way.*--from.*gained `domain_name`"):
        irupgrade.upgrade(CUSTOM_OP, to=22)


def test_the_stated_revision_picks_the_reading():
    (op,) = ops_named(irupgrade.upgrade(CUSTOM_OP, to=22, from_=17).to_text(), "tosa.custom")
    assert {name: value.value for name, value in op.attributes.items()} == {
        "operator_name": "blur",
        "domain_name": "acme",
        "implementation_attrs": "radius=2",
    }


def test_a_build_past_the_latest_release_is_refused():
    data = (FOLDER / "control.iree-3.9.0.mlirbc").read_bytes().replace(b"MLIR22.0.0git", b"MLIR24.0.0git")
    with pytest.raises(BlockedError, match="newer than the target"):
        irupgrade.upgrade(data, to=23)


def with_blob(text, name, fields, producer):
    """Bytecode of `text` in which the op `name` has a blob of `fields`: attributes' names, or bytes as they are.

    It stands in for builds of which no wheel exists. A name that ends in `?` is laid out as optional.
    """

    def split(writer, op):
        if op.name != name:
            return op.attributes, None

        def encoded(field):
            if isinstance(field, bytes):
                return field
            value = op.attributes.get(field.rstrip("?"))
            if field.endswith("?"):
                return op_writer.flagged(writer._tables.index(value) if value else 0, bool(value))
            return writer._tables.ref(value)

        return {}, b"".join(map(encoded, fields))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(op_writer.OpWriter, "_split", split)
        return b"".join(map(bytes, write_module(parse(text), Revision.release(20), producer, [])))


def function(arguments, result, op):
    return f"""
        "func.func"() ({{
        ^entry({", ".join(f"%{at}: {type}" for at, type in enumerate(arguments))}):
          %result = {op} : ({", ".join(arguments)}) -> {result}
          "func.return"(%result) : ({result}) -> ()
        }}) {{sym_name = "f", function_type = ({", ".join(arguments)}) -> {result}}} : () -> ()
    """


MATMUL = function(
    ["tensor<1x2x3xi8>", "tensor<1x3x2xi8>"],
    "tensor<1x2x2xi32>",
    '"tosa.matmul"(%0, %1) {a_zp = 3 : i32, b_zp = -2 : i32}',
)


def constant_operands(data, name):
    (op,) = ops_named(irupgrade.upgrade(data, to=22).to_text(), name)
    constants = [each.owner for each in op.operands if isinstance(each.owner, ir.Op)]
    return [ir.integers_of(each.attributes["values"]) for each in constants]


def test_zero_points_that_were_attributes_for_a_month_become_operands():
    data = with_blob(MATMUL, "tosa.matmul", ["a_zp?", "b_zp?"], "MLIR21.0.0git")
    assert constant_operands(data, "tosa.matmul") == [[3], [-2]]


@pytest.mark.parametrize(
    ("name", "op", "result", "fields", "zero_points"),
    [
        (
            "tosa.negate",
            "(%0) {input1_zp = 5 : i32, output_zp = -7 : i32}",
            "tensor<1x4x4x1xi8>",
            ["input1_zp?", "output_zp?"],
            [[5], [-7]],
        ),
        (
            "tosa.avg_pool2d",
            "(%0) {acc_type = i32, kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>,"
            " output_zp = 9 : i32}",
            "tensor<1x2x2x1xi8>",
            ["acc_type", "input_zp?", "kernel", "output_zp?", "pad", "stride"],
            [[0], [9]],
        ),
    ],
)
def test_each_zero_point_keeps_its_side(name, op, result, fields, zero_points):
    data = with_blob(function(["tensor<1x4x4x1xi8>"], result, f'"{name}"{op}'), name, fields, "MLIR21.0.0git")
    assert constant_operands(data, name) == zero_points


def test_a_convolution_with_optional_zero_points_has_segment_sizes():
    attributes = "acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>"
    types = ["tensor<1x4x4x1xf32>", "tensor<1x1x1x1xf32>", "tensor<1xf32>"]
    text = function(types, types[0], f'"tosa.conv2d"(%0, %1, %2) {{{attributes}}}')
    sizes = op_writer.flagged(5, False) + b"".join(map(op_writer.varint, [1, 1, 1, 0, 0]))
    data = with_blob(
        text, "tosa.conv2d", ["acc_type", "dilation", "local_bound?", "pad", "stride", sizes], "MLIR21.0.0git"
    )
    (op,) = ops_named(irupgrade.upgrade(data, to=22).to_text(), "tosa.conv2d")
    assert len(op.operands) == 5
    assert op.attributes.keys() == {"acc_type", "dilation", "pad", "stride"}


def test_a_release_is_not_read_by_the_layouts_of_builds_near_it():
    data = with_blob(MATMUL, "tosa.matmul", ["a_zp?", "b_zp?"], "MLIR20.1.8")
    with pytest.raises(InputError, match=r"the properties of tosa\.matmul are not laid out as in LLVM 20"):
        irupgrade.upgrade(data, to=22)


def function_with_flag(flag, left_out):
    """An `llvm.func` from a build that has the layout of LLVM 19 but for the attributes `left_out`."""
    text = f'"llvm.func"() ({{}}) {{sym_name = "f", function_type = !llvm.func<void ()>, {flag}}} : () -> ()'
    slots = layout_of(op_history("llvm.func")[19], 19, NEWEST_FORMAT).values()
    fields = [slot.name + "?" * slot.optional for slot in slots if slot.name not in left_out]
    return with_blob(text, "llvm.func", fields, "MLIR19.0.0git")


def test_a_build_that_no_wheel_matches_is_read_between_the_known_forms():
    data = function_with_flag("dso_local", {"no_unwind", "will_return", "convergent", "tune_cpu"})
    assert "dso_local" in ops_named(irupgrade.upgrade(data, to=22).to_text(), "llvm.func")[0].attributes


def test_a_flag_that_could_be_its_neighbour_is_not_guessed():
    shapes = op_history("llvm.func")
    left_out = shapes[19].field_names - shapes[18].field_names - {"arm_in_za"}
    with pytest.raises(BlockedError, match="more than one way"):
        irupgrade.upgrade(function_with_flag("arm_in_za", left_out), to=22)


SEGMENTED = """
func.func @f(%buffer: memref<8xf32>, %at: index, %which: i1) {
  %view = memref.subview %buffer[%at] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
  %more = memref.alloc(%at) {alignment = 16} : memref<?xf32>
  cf.cond_br %which, ^done(%at : index), ^done(%at : index)
^done(%unused: index):
  return
}
"""


@pytest.mark.parametrize("release", range(17, 23))
def test_every_format_that_a_release_writes_is_read_alike(release):
    newest = reading_of(bytecode(release, SEGMENTED)).module
    for format in range(Format.NATIVE_SEGMENT_SIZES):
        older = reading_of(bytecode(release, SEGMENTED, f"--emit-bytecode-version={format}")).module
        assert same_ops(older.root, newest.root), f"format {format}"
