"""Builds after the last release with a schema, as producers and as consumers. The IREE wheel's LLVM is one."""

import io

import pytest
from iree.compiler import ir as later

import irupgrade
from irupgrade.bytecode.primitives import varint
from irupgrade.revisions import LATEST
from irupgrade.schema import dialect_names, load_schema
from irupgrade.schema.interim import later_shapes
from irupgrade.schema.registry import quirks_of
from tests.builds import bytecode, generic, iree_tool
from tests.dialects.llvm.test_bytecode import binary_entries, every_kind_of_23

ATTRIBUTES = """
module @m attributes {
  test.types = [token, tf32, f8E5M2, f8E4M3, f8E4M3FN, f8E5M2FNUZ, f8E4M3FNUZ, f8E4M3B11FNUZ, f8E3M4, f4E2M1FN,
    f6E2M3FN, f6E3M2FN, f8E8M0FNU, f8E5M3FNU, memref<2x3xf32>, memref<2x3xf32, strided<[?, -2], offset: 3>>],
  test.maps = [affine_map<(i, j)[n] -> (j + n * 3, i mod 4, i floordiv 5, j ceildiv -7, -i, 300, (i + j) * n)>,
    affine_map<(i, j, k) -> (k, i, j)>, affine_map<(i, j, k) -> (k, i)>, affine_map<() -> ()>, affine_map<(i) -> ()>,
    affine_map<(i)[n] -> (i)>, affine_set<(i)[n] : (i - n >= 0, i == 0)>],
  test.booleans = [dense<[true, false, true]> : tensor<3xi1>, dense<true> : tensor<9xi1>,
    dense<[true, false, true, false, false, false, false, false, true]> : tensor<9xi1>]
} {}
"""
PROPERTIES = """
llvm.mlir.global external thread_local @g(1 : i32) : i32
llvm.func @cold() attributes {cold, no_unwind, optsize}
func.func private @f(%p: !llvm.ptr, %x: f32, %n: i8, %m: memref<4xf32>, %t: tensor<2xi8>) attributes {no_inline} {
  %0 = llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, f32
  %1 = llvm.add %n, %n overflow<nsw> : i8
  %2 = arith.addf %x, %x downward fastmath<nnan> : f32
  %3 = arith.extui %n nneg : i8 to i32
  %4 = "tosa.cast"(%t) <{input_unsigned = true}> : (tensor<2xi8>) -> tensor<2xi32>
  %5 = "affine.load"(%m) <{alignment = 8, map = affine_map<() -> (1)>}> : (memref<4xf32>) -> f32
  return
}
"""


@pytest.fixture(scope="module")
def context():
    context = later.Context()
    context.load_all_available_dialects()
    return context


def written(text, context):
    stream = io.BytesIO()
    later.Module.parse(text, context).operation.write_bytecode(stream)
    return stream.getvalue()


def reprint(source, context):
    return later.Module.parse(source, context).operation.get_asm(print_generic_op_form=True)


def upgrade(source, **options):
    return irupgrade.upgrade(source, to=iree_tool("iree-opt"), **options)


@pytest.mark.parametrize("text", [ATTRIBUTES, PROPERTIES], ids=["attributes", "properties"])
def test_its_bytecode_is_read_and_comes_back_the_same_in_both_forms(text, context):
    result = upgrade(written(text, context))
    assert reprint(result.to_bytes(), context) == reprint(result.to_text(), context) == reprint(text, context)


def test_a_module_of_its_bindings_is_a_source(context):
    result = upgrade(later.Module.parse(PROPERTIES, context))
    assert reprint(result.to_bytes(), context) == reprint(PROPERTIES, context)


def test_native_properties_are_written_in_its_layout(context):
    text = """
        llvm.func @f(%p: !llvm.ptr) {
          %0 = llvm.getelementptr nuw %p[1] : (!llvm.ptr) -> !llvm.ptr, f32
          llvm.return
        }
    """
    assert reprint(upgrade(bytecode(LATEST, text)).to_bytes(), context) == reprint(text, context)


def test_the_probe_asks_about_every_native_layout_that_changed():
    tables = [load_schema(dialect).ops for dialect in dialect_names()]
    shapes = [table.of(name).get(LATEST) for table in tables for name in table.names()]
    assert {shape.name for shape in shapes if shape and shape.properties and later_shapes(shape.name)} == set(
        quirks_of("llvm").native_examples
    )


def test_an_op_that_no_schema_has_passes_with_a_warning(context):
    text = """func.func @f(%x: tensor<4x3xf32>) {
      %0 = "tosa.argmin"(%x) <{axis = 1 : i32}> : (tensor<4x3xf32>) -> tensor<4xi32>
      return
    }"""
    result = upgrade(written(text, context))
    assert reprint(result.to_bytes(), context) == reprint(text, context)
    assert ["tosa.argmin" in each.message for each in result.report.warnings] == [True]


def test_it_is_not_downgraded(context):
    with pytest.raises(irupgrade.BlockedError, match="newer than the target"):
        irupgrade.upgrade(written("module {}", context), to=LATEST)


def test_the_versions_of_upstream_dialects_are_not_passed_on_and_a_newer_one_is_refused(context):
    version_one = b"\x07\x03\x03"  # the section's code, its length and the number
    data = written("module {}", context)
    assert data.count(version_one) == 1
    assert version_one not in upgrade(data).to_bytes()
    with pytest.raises(irupgrade.InputError, match="version 2 of the builtin dialect"):
        upgrade(data.replace(version_one, b"\x07\x03\x05"))


def test_booleans_in_hexadecimal_are_read_a_byte_each(context):
    mask = str([at % 3 == 0 for at in range(200)]).lower()
    text = f"module attributes {{test.mask = dense<{mask}> : tensor<200xi1>}} {{}}"
    printed = reprint(text, context)
    assert '"0x010000' in printed
    assert generic(LATEST, irupgrade.upgrade(printed.encode(), to=LATEST).to_text()) == generic(LATEST, text)


def test_debug_info_and_loop_hints_are_read_in_its_layouts(context):
    text = every_kind_of_23().replace(
        "disableNonforced = false", "disableNonforced = false, id = distinct[9]<>, align = 64"
    )
    assert reprint(upgrade(written(text, context)).to_text(), context) == reprint(text, context)


def test_debug_info_of_the_latest_release_reaches_it(context):
    text = every_kind_of_23()
    for source in (bytecode(LATEST, text), generic(LATEST, text).encode()):
        assert reprint(upgrade(source, from_=LATEST).to_text(), context) == reprint(text, context)


def test_an_llvm_attribute_in_an_unknown_layout_is_refused(context):
    data = written('module attributes {test.file = #llvm.di_file<"a.c" in "/src">} {}', context)
    (entry,) = binary_entries(data)
    with pytest.raises(irupgrade.BlockedError, match="may not read alike"):
        upgrade(data[: entry.start] + varint(60) + data[entry.start + 1 :]).to_bytes()
