"""What the ways back and the expansions of linalg produce."""

import pytest

import irupgrade
from irupgrade import ir
from irupgrade.migrations.linalg.indexing import implied_maps
from irupgrade.migrations.linalg.structured import memoized_maps
from irupgrade.schema import load_schema
from tests.builds import generic, opt
from tests.fragments import ops_named, parse

TRANSPOSED_A = "affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>"


def down(text, target, source=22):
    """As the real target reads the result after it has printed it in custom syntax."""
    return generic(target, opt(target, irupgrade.downgrade(text.encode(), target, source).to_text()))


def structured(head, inputs, output, tail=""):
    arguments = ", ".join(f"%a{at}: {type}" for at, type in enumerate(inputs))
    uses = ", ".join(f"%a{at}" for at in range(len(inputs)))
    return f"""
        func.func @f({arguments}, %init: {output}) -> {output} {{
          %0 = linalg.{head} ins({uses} : {", ".join(inputs)}) outs(%init : {output}) {tail or f"-> {output}"}
          return %0 : {output}
        }}
    """


def dynamic(rank, element="i32"):
    return f"tensor<{'?x' * rank}{element}>"


def windowed(name):
    """An op of that name, with another stride and dilation in each dimension."""
    words = name.removesuffix("_q").removeprefix("depthwise_").split("_")
    image = words[1] if words[0] == "pooling" else words[2]
    spatial = sum(each in "dhw" for each in image)
    window = spatial if words[0] == "pooling" else len(words[3])
    output = len(image) + (words[0] != "pooling" and "m" in words[3])
    strides, dilations = (f"dense<{values[:spatial]}> : tensor<{spatial}xi64>" for values in ([2, 3, 4], [5, 6, 7]))
    inputs = [dynamic(len(image)), dynamic(window), *["i32"] * 2 * name.endswith("_q")]
    return structured(f"{name} {{strides = {strides}, dilations = {dilations}}}", inputs, dynamic(output))


def in_order_of_the_output(maps):
    """The maps with their loops renumbered: those of the output first."""
    order = [each.position for each in maps[-1].results]
    order += [loop for loop in range(maps[-1].dims) if loop not in order]

    def renumbered(expression):
        if isinstance(expression, ir.Binary):
            return expression.operator, renumbered(expression.left), renumbered(expression.right)
        return f"d{order.index(expression.position)}" if isinstance(expression, ir.Dim) else expression

    return [[renumbered(each) for each in map.results] for map in maps]


def test_the_maps_that_names_imply_are_those_of_the_real_release():
    names = [name.removeprefix("linalg.") for name in load_schema("linalg").ops.at(22)]
    functions = [windowed(name) for name in names if name.count("_") > 1 and ("conv_" in name or "pooling_" in name)]
    ranks = {"dot": "110", "matvec": "211", "vecmat": "121", "mmt4d": "444", "batch_mmt4d": "555"}
    ranks |= {"batch_matvec": "322", "batch_vecmat": "232", "conv_1d": "111", "conv_2d": "222", "conv_3d": "333"}
    for name, each in ranks.items():
        *inputs, output = (dynamic(int(rank)) for rank in each)
        functions.append(structured(name, inputs, output))
    text = generic(22, "".join(f"module {{{each}}}" for each in functions))
    ops = [op for op in parse(text).root.walk() if op.dialect == "linalg" and op.regions]
    assert len(ops) == len(functions) > 50
    for op in ops:
        assert in_order_of_the_output(implied_maps(op, 22)) == in_order_of_the_output(memoized_maps(op)), op.name


def test_a_transposing_matmul_keeps_its_cast_in_the_named_variant():
    head = f"matmul indexing_maps = [{TRANSPOSED_A}] {{cast = #linalg.type_fn<cast_unsigned>}}"
    text = down(structured(head, ["tensor<3x3xi8>"] * 2, "tensor<3x3xi32>"), 19)
    assert len(ops_named(text, "linalg.matmul_transpose_a")) == 1
    assert len(ops_named(text, "arith.extui")) == 2


@pytest.mark.parametrize(("element", "name"), [("i8", "linalg.generic"), ("i32", "linalg.batch_matmul")])
def test_an_unsigned_batch_matmul_stays_named_only_if_it_casts_nothing(element, name):
    text = down(
        structured("batch_matmul {cast = #linalg.type_fn<cast_unsigned>}", [dynamic(3, element)] * 2, dynamic(3)), 19
    )
    assert len(ops_named(text, name)) == 1
    assert not ops_named(text, "arith.extsi")


@pytest.mark.parametrize(("layout", "target", "loops"), [("fgchw", 17, (2, 1)), ("gfchw", 14, (1, 2))])
def test_a_grouped_filter_keeps_its_layout(layout, target, loops):
    text = down(structured(f"conv_2d_ngchw_{layout}", [dynamic(5)] * 2, dynamic(5)), target)
    (op,) = ops_named(text, "linalg.generic")
    assert op.attributes["indexing_maps"].items[1].results[:2] == tuple(map(ir.Dim, loops))


def test_a_map_that_reads_its_init_becomes_a_generic():
    body = "(%x: i32, %old: i32) { %y = arith.subi %x, %old : i32 linalg.yield %y : i32 }"
    text = down(structured("map", [dynamic(1)], dynamic(1), body), 21)
    (op,) = ops_named(text, "linalg.generic")
    assert op.regions[0].entry.first.operands == op.regions[0].entry.arguments


def test_a_boolean_matmul_still_adds_with_or_in_14():
    text = down(structured("matmul", [dynamic(2, "i1")] * 2, dynamic(2, "i1")), 14)
    assert len(ops_named(text, "arith.ori")) == 1


def test_a_kind_of_elementwise_that_23_added_becomes_its_math_op():
    text = down(
        structured("elementwise kind=#linalg.elementwise_kind<log2>", [dynamic(1, "f32")], dynamic(1, "f32")), 22, 23
    )
    assert len(ops_named(text, "linalg.generic")) == len(ops_named(text, "math.log2")) == 1
