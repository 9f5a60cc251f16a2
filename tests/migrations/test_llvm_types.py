"""Opaque pointers and builtin vectors, wherever a type of the llvm dialect can hide."""

import pytest

import irupgrade
from tests.builds import bytecode, generic
from tests.fragments import as_module, ops_named, upgrade

NODE = 'struct<"node", (i32, ptr<struct<"node">>)>'


def upgraded_type(type, source=17, target=22):
    text = upgrade(f'"other.op"() {{type = {type}}} : () -> ()', source, target).to_text()
    return text.partition("{type = ")[2].partition("} : ()")[0]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("!llvm.ptr<i8, 0>", "!llvm.ptr"),
        ("!llvm.ptr<ptr<i8, 1>, 3>", "!llvm.ptr<3>"),
        ("!llvm.ptr<5>", "!llvm.ptr<5>"),
        ("!llvm.ptr<func<void (i32, i64)>>", "!llvm.ptr"),
        (f"!llvm.{NODE}", '!llvm.struct<"node", (i32, ptr)>'),
        ('!llvm.struct<"a ptr<i8>, \\22>", (ptr<i8>)>', '!llvm.struct<"a ptr<i8>, \\22>", (ptr)>'),
        ("!llvm.func<ptr<i8> (ptr<f32, 1>, ...)>", "!llvm.func<ptr (ptr<1>, ...)>"),
        ("!llvm.array<2xptr<i8>>", "!llvm.array<2xptr>"),
        ("!llvm.array<2 x !llvm.ptr<!llvm.ptr<i8>, 4>>", "!llvm.array<2 x !llvm.ptr<4>>"),
        ("(memref<4x!llvm.ptr<i8>>) -> !other.box<!llvm.ptr<i8>>", "(memref<4x!llvm.ptr>) -> !other.box<!llvm.ptr>"),
        ("!other.ptr<i8>", "!other.ptr<i8>"),
        ("!llvm.vec<4 x ptr<i8, 3>>", "vector<4x!llvm.ptr<3>>"),
        ("!llvm.vec<? x 4 x i32>", "vector<[4]xi32>"),
        ("!llvm.struct<(vec<2 x ptr>, vector<2xi8>)>", "!llvm.struct<(vector<2x!llvm.ptr>, vector<2xi8>)>"),
    ],
)
def test_types(old, new):
    assert upgraded_type(old) == new


def test_pointers_stay_typed_up_to_17():
    assert upgraded_type("!llvm.ptr<i8>", 14, 17) == "!llvm.ptr<i8>"


def test_the_element_type_of_a_gep_is_that_after_a_cast():
    fragment = f"""
        %cast = "llvm.bitcast"(%p) : (!llvm.ptr<i8>) -> !llvm.ptr<{NODE}>
        %0 = "llvm.getelementptr"(%cast) {{structIndices = dense<[2, 1]> : tensor<2xi32>}}
            : (!llvm.ptr<{NODE}>) -> !llvm.ptr<ptr<{NODE}>>
    """
    text = upgrade(fragment, 14).to_text()
    assert 'elem_type = !llvm.struct<"node", (i32, ptr)>' in text
    assert "rawConstantIndices = array<i32: 2, 1>" in text


def test_a_gep_over_a_vector_of_pointers_in_bytecode():
    fragment = """
        %0 = "llvm.getelementptr"(%p) <{inbounds, rawConstantIndices = array<i32: 1>}>
            : (!llvm.vec<4 x ptr<f64>>) -> !llvm.vec<4 x ptr<f64>>
    """
    result = irupgrade.upgrade(bytecode(17, as_module(fragment, 17)), to=22)
    assert "<{elem_type = f64, noWrapFlags = 3 : i32," in generic(22, result.to_bytes())


@pytest.mark.parametrize("source", [17, 21])
def test_null_is_renamed_even_where_it_was_already_unknown(source):
    assert '"llvm.mlir.zero"' in upgrade('%0 = "llvm.mlir.null"() : () -> !llvm.ptr', source).to_text()


def declaration(attribute, type):
    attributes = f'arg_attrs = [{{{attribute}}}], function_type = !llvm.func<void ({type})>, sym_name = "f"'
    return f'"llvm.func"() ({{}}) {{{attributes}}} : () -> ()'


@pytest.mark.parametrize("name", ["llvm.byval", "llvm.sret"])
def test_parameter_attributes_get_the_pointee(name):
    text = upgrade(declaration(name, f"ptr<{NODE}>"), 15).to_text()
    assert f'{name} = !llvm.struct<"node", (i32, ptr)>' in text


def test_byval_without_any_type_is_a_blocker():
    with pytest.raises(irupgrade.BlockedError, match="needs a type"):
        upgrade(declaration("llvm.byval", "ptr"), 15)


def test_an_attribute_for_pointers_is_dropped_from_an_integer():
    result = upgrade(declaration("llvm.noalias, llvm.signext, other.note", "i32"), 16)
    assert "arg_attrs = [{llvm.signext, other.note}]" in result.to_text()
    assert ["llvm.noalias" in warning.message for warning in result.report.warnings] == [True]


def test_a_type_that_is_spelled_many_times_is_one_object():
    first, second = ops_named('%0 = "a.b"() : () -> !llvm.ptr<i8>\n%1 = "a.b"() : () -> !llvm.ptr<i8>', "a.b")
    assert first.result.type is second.result.type
