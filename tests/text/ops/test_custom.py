"""Formats, the choice of a release, and what is said of text that cannot be read."""

import pytest

from irupgrade import ir
from irupgrade.errors import InputError
from irupgrade.text.ops.formats import Custom, Directive, Literal, Oilist, OptionalGroup, Variable, parse_format

from .custom_oracle import parse

MAXIMUM = "linalg.max ins(%m, %m : memref<f32>, memref<f32>) outs(%m : memref<f32>)"  # its body differs by release

SCALABLE_MASK = """func.func @f(%v: vector<[4]xf32>, %m: memref<?xf32>, %n: index, %mask: vector<[4]xi1>) {
  vector.transfer_write %v, %m[%n], %mask : vector<[4]xf32>, memref<?xf32>
  return
}"""


def function(body):
    return f"func.func @f(%x: f32, %i: i32) {{\n  {body}\n  return\n}}\n"


def find(parsed, name):
    return next(op for op in parsed.module.root.walk() if op.name == name)


def error_of(text, release=None):
    with pytest.raises(InputError) as raised:
        parse(text, release)
    return str(raised.value)


def test_a_format_becomes_a_tree():
    a, b = Variable("a"), Variable("b")
    assert parse_format("(`(` $a^) : (`none`)? custom<X>(ref(type($a)), $b) oilist(`p` $a | `q`)") == (
        OptionalGroup((Literal("("), a), (Literal("none"),), a),
        Custom("X", (Directive("ref", (Directive("type", (a,)),)), b)),
        Oilist(((Literal("p"), a), (Literal("q"),))),
    )


@pytest.mark.parametrize(
    ("text", "oldest", "newest"),
    [
        ("module {}", 14, 23),
        ("func @f() { return }", 14, 14),
        (function("%0 = arith.addf %x, %x : f32"), 15, 23),
        (function("%0 = arith.addf %x, %x fastmath<fast> : f32"), 16, 23),
        (function("%0 = arith.maxf %x, %x : f32"), 15, 17),
        (function("%0 = arith.addi %i, %i overflow<nsw> : i32"), 18, 23),
        (function("%c = arith.constant true\n  cf.cond_br %c, ^a, ^a\n^a:"), 15, 23),
        (function("affine.if affine_set<() : (0 == 0)>() {}"), 15, 23),
        (function("%m = memref.alloc() : memref<f32>\n" + MAXIMUM), 17, 23),
        ("llvm.func @f(%n: i32) { %0 = llvm.alloca %n x i8 : (i32) -> !llvm.ptr llvm.return }", 15, 23),
        (SCALABLE_MASK, 17, 23),
        ("func.func private @f(i32 {my.note})", 15, 23),
        ('llvm.func @f() attributes {sym_visibility = "private"}', 14, 23),
        (function("%m = memref.alloc() : memref<f32>\n  memref.assume_alignment %m, 4 : memref<f32>"), 15, 23),
        (function("%m = memref.alloc() : memref<f32>\n  %0 = bufferization.dealloc retain (%m : memref<f32>)"), 18, 23),
        (
            function(
                "%v = vector.broadcast %x : f32 to vector<2xf32>\n  vector.extract %v[0] : f32\n  from vector<2xf32>"
            ),
            18,
            23,
        ),
        (
            function("%m = memref.alloc() : memref<f32>\n  bufferization.to_tensor %m : memref<f32>\n  to tensor<f32>"),
            20,
            23,
        ),
        (function('%0 = "arith.addf"(%x, %x) <{}> : (f32, f32) -> f32'), 17, 23),
    ],
)
def test_the_range_is_what_the_text_warrants(text, oldest, newest):
    revision, _ = parse(text).detected
    assert (revision.oldest, revision.newest) == (oldest, newest)


def test_custom_ops_take_the_form_that_generic_ones_beside_them_have():
    body = '%c = "arith.constant"() <{value = true}> : () -> i1\n  cf.cond_br %c, ^a, ^a\n^a:'
    assert find(parse(function(body)), "cf.cond_br").attributes == {"operandSegmentSizes": ir.i32_array([1, 0, 0])}


def test_defaults_are_those_of_the_release():
    text = function("%0 = arith.addf %x, %x : f32")
    assert find(parse(text, 15), "arith.addf").attributes == {}
    assert find(parse(text, 16), "arith.addf").attributes == {"fastmath": ir.enum_attr("arith", "fastmath", "none")}


def test_a_syntax_error_shows_the_place_and_what_was_expected():
    assert error_of(function("%0 = arith.addf %x %x : f32")).splitlines() == [
        "input.mlir:2:22: expected `,`",
        "    %0 = arith.addf %x %x : f32",
        "                       ^",
    ]


def test_an_error_names_the_releases_that_would_have_fitted():
    assert "fits LLVM 18 to 23" in error_of(function("%0 = arith.addi %i, %i overflow<nsw> : i32"), 17)
    assert "fits LLVM 14 to 17" in error_of(function("%0 = arith.maxf %x, %x : f32"), 19)


def test_no_prefix_of_a_file_gives_anything_but_an_input_error():
    text = function("%0 = scf.for %k = %i to %i step %i iter_args(%s = %x) -> f32 : i32 { scf.yield %s : f32 }")
    for end in range(len("func.func @f("), len(text) - 1):
        if not text[:end].rstrip().endswith("i32)"):  # a declaration
            assert error_of(text[:end]).startswith("input.mlir:")


def test_pairs_within_pairs_are_the_elements_in_order():
    pairs, rows = (
        f"arith.constant dense<{each}> : tensor<2x2xi8>" for each in ("((1, 2), (3, 4))", "[[1, 2], [3, 4]]")
    )
    assert find(parse(pairs), "arith.constant").attributes == find(parse(rows), "arith.constant").attributes
