import codecs

import pytest

import irupgrade
from irupgrade import ir
from irupgrade.text.nodes.attribute_parser import parse_attribute
from irupgrade.text.nodes.printer import NodePrinter
from tests.builds import generic
from tests.fragments import parse

SAMPLE = '// snow ☃\n%0 = "t.make"() {note = "é", body = #t.x<1,\n 2>} : () -> i32\n"t.use"(%0) : (i32) -> ()\n'


def reprint(text, release):
    return NodePrinter(release)(parse_attribute(text, ir.Module("test")))


@pytest.mark.parametrize(
    ("text", "release", "printed"),
    [
        ("[:i32 1, -2]", 16, "array<i32: 1, -2>"),
        ("array<i32: 1, -2>", 15, "[:i32 1, -2]"),
        ("vector<2x[4x8]xf32>", 17, "vector<2x[4]x[8]xf32>"),
        ("vector<2x[4]x[8]xf32>", 16, "vector<2x[4x8]xf32>"),
        ("tensor<0x1 x ?xf32>", 22, "tensor<0x1x?xf32>"),
        ("memref<2xf32, affine_map<(i) -> (i)>, 0>", 22, "memref<2xf32>"),
        ("255 : i8", 22, "-1 : i8"),
        ("0.1 : f32", 22, "1.000000e-01 : f32"),
        ("16777217.0 : f32", 22, "1.67772160e+07 : f32"),
        ('dense<"0x05"> : tensor<3xi1>', 22, "dense<[true, false, true]> : tensor<3xi1>"),
        ('dense<"0x00FC010000000200"> : tensor<2xtf32>', 22, "dense<[1.000000e+00, 2.000000e+00]> : tensor<2xtf32>"),
        (
            "affine_map<(a)[n] -> (a - (n - 1), -(a + 1) * 2)>",
            22,
            "affine_map<(d0)[s0] -> (d0 - (s0 - 1), -(d0 + 1) * 2)>",
        ),
        ("#t<a<b> c<d>>", 22, "#t<a<b> c<d>>"),
        ("#t<a<b>>", 22, "#t.a<b>"),
    ],
)
def test_syntax_is_read_from_any_release_and_written_for_one(text, release, printed):
    assert reprint(text, release) == printed


def test_the_old_strides_syntax_is_the_map_that_llvm_15_makes_of_it():
    text = '"t.op"() : () -> (memref<?x4xf32, offset: ?, strides: [?, 1]>, memref<4xf32, offset: 2, strides: [3]>)'
    ours = irupgrade.upgrade(text.encode(), to=15, from_=15).to_text()
    assert generic(15, ours, "--allow-unregistered-dialect") == generic(15, text, "--allow-unregistered-dialect")


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + SAMPLE.encode(),
        SAMPLE.encode("utf-16"),
        codecs.BOM_UTF16_BE + SAMPLE.encode("utf-16-be"),
        SAMPLE.replace("\n", "\r\n").encode(),
        SAMPLE.rstrip().replace(" = ", "\t=\t").encode(),
    ],
)
def test_a_file_means_the_same_however_it_was_saved(saved):
    assert irupgrade.upgrade(saved).to_text().split() == irupgrade.upgrade(SAMPLE.encode()).to_text().split()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('"t.a"(%x) : (i32) -> ()', "1:7: `%x` is not defined"),
        ('%x = "t.a"() : () -> i32\n"t.b"(%x) : (f32) -> ()', "2:7: the value has another type"),
        ('%x = "t.a"() : () -> i32\n%x = "t.a"() : () -> i32', "2:1: `%x` is defined twice"),
        ('"t.a"(%x) ({\n%x = "t.a"() : () -> i32\n}) : (i32) -> ()', "`%x` is not defined"),
        ('"t.a"(%x) : (i32) -> ()\n"t.b"() ({%x = "t.a"() : () -> i32}) : () -> ()', "1:7: `%x` is used outside"),
        ('"t.a"()[^next] : () -> ()', "1:9: `^next` is not defined"),
        ('"t.a"() {a = #missing} : () -> ()', "1:14: the alias `#missing` is not defined"),
        ('"t.a"() {a = 256 : i8} : () -> ()', "1:14: the number does not fit"),
        ('"t.a"() {a = dense<[1, 2]> : tensor<3xi8>} : () -> ()', "do not have the shape"),
        ('"t.a"() {a = dense<[[1], [2, 3]]> : tensor<2x2xi8>} : () -> ()', "differ in shape"),
        ('"t.a"() {a = dense<"0x010203"> : tensor<2xi8>} : () -> ()', "do not fit their type"),
        ('"t.a"() {a = #t.x<(>} : () -> ()', "brackets do not match"),
        ('"t.a"() {a, a} : () -> ()', "`a` is given twice"),
        ('"t.a"() ({', "1:11: expected"),
    ],
)
def test_errors_say_where_and_what(text, message):
    with pytest.raises(irupgrade.InputError) as raised:
        parse(text)
    assert message in str(raised.value)


def test_an_error_shows_the_line_with_a_caret():
    with pytest.raises(irupgrade.InputError) as raised:
        parse('\n  "t.a"() : () -> float\n')
    assert str(raised.value).splitlines() == [
        "test.mlir:2:19: expected a type",
        '    "t.a"() : () -> float',
        " " * 20 + "^",
    ]


def test_deep_regions_work_and_deeper_ones_are_refused():
    def nest(depth):
        return ('"t.a"() ({' * depth + "}) : () -> ()" * depth).encode()

    bytecode = irupgrade.upgrade(nest(500)).to_bytes()
    assert irupgrade.upgrade(bytecode).to_text().count('"t.a"') == 500
    with pytest.raises(irupgrade.InputError, match="nested more than 1000 deep"):
        irupgrade.upgrade(nest(1001))


def test_aliases_that_double_stay_small():
    aliases = "".join(f"#a{level + 1} = [#a{level}, #a{level}]\n" for level in range(60))
    result = irupgrade.upgrade(f'#a0 = 1\n{aliases}"t.a"() {{a = #a60}} : () -> ()'.encode())
    assert len(result.to_text()) < 100_000
    assert len(result.to_bytes()) < 1000
