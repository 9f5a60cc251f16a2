"""The values that the affine dialect's steps produce."""

import pytest

import irupgrade
from irupgrade import ir
from tests.builds import generic, opt
from tests.fragments import checked_upgrade, ops_named, upgrade


def in_loop(body):
    return f"""
        %r = "affine.for"(%first) ({{
        ^bb0(%i: index, %carried: index):
          {body}
          "affine.yield"(%carried) : (index) -> ()
        }}) {{lower_bound = affine_map<() -> (0)>, step = 1 : index, upper_bound = affine_map<() -> (4)>}}
            : (index) -> index
    """


def parallel(kind, type):
    return f"""
        %0 = "affine.parallel"(%n) ({{
        ^bb0(%i: index, %j: index):
          "affine.yield"(%x) : ({type}) -> ()
        }}) {{lowerBoundsGroups = dense<1> : tensor<2xi32>, lowerBoundsMap = affine_map<() -> (0, 1)>,
            reductions = [{kind}], steps = [1, 2], upperBoundsGroups = dense<[2, 1]> : tensor<2xi32>,
            upperBoundsMap = affine_map<()[n] -> (4, n, 9)>}} : (index) -> {type}
    """


def test_the_operands_of_a_loop_are_grouped_by_its_maps():
    fragment = """
        %0 = "affine.for"(%a, %b, %c, %x) ({
        ^bb0(%i: index, %y: f32):
          "affine.yield"(%y) : (f32) -> ()
        }) {lower_bound = affine_map<(d)[s] -> (d, s)>, step = 2 : index, upper_bound = affine_map<()[s] -> (s)>}
            : (index, index, index, f32) -> f32
    """
    [loop] = ops_named(upgrade(fragment, 17).to_text(), "affine.for")
    assert loop.integers("operandSegmentSizes") == [2, 1, 1]


@pytest.mark.parametrize(
    ("number", "type", "name"), [(3, "f32", "maximumf"), (6, "f32", "minimumf"), (9, "f32", "mulf"), (12, "i8", "andi")]
)
def test_a_reduction_keeps_its_name(number, type, name):
    assert f'reduce ("{name}")' in opt(22, upgrade(parallel(number, type), 17).to_text())


def test_a_signless_maximum_becomes_a_nest_of_loops():
    text = checked_upgrade(parallel(4, "i8"), 17)
    outer, inner = ops_named(text, "affine.for")
    assert outer.attributes["upperBoundMap"].results == (4, ir.Symbol(0))
    assert (inner.attributes["lowerBoundMap"].results, inner.attributes["step"].value) == ((1,), 2)
    assert outer.operands[-1].defining_op.attributes["value"].value == -128
    assert inner.regions[0].entry.first.name == "arith.maxsi"


def test_an_induction_variable_becomes_a_dimension():
    body = '%0 = "affine.apply"(%i, %n) {map = affine_map<()[i, n] -> (i * n)>} : (index, index) -> index'
    [apply] = ops_named(checked_upgrade(in_loop(body), 17), "affine.apply")
    assert apply.attributes["map"] == ir.AffineMapAttr(1, 1, (ir.Binary("*", ir.Dim(0), ir.Symbol(0)),))


def test_a_product_of_induction_variables_is_valid_until_an_access_uses_it():
    square = '%0 = "affine.apply"(%i) {map = affine_map<()[i] -> (i * i)>} : (index) -> index'
    load = '%1 = "affine.load"(%m, %0) {map = affine_map<(i) -> (i)>} : (memref<16xf32>, index) -> f32'
    assert ops_named(checked_upgrade(in_loop(square), 17), "affine.apply")[0].attributes["map"].symbols == 1
    with pytest.raises(irupgrade.BlockedError, match="multiplies or divides"):
        upgrade(in_loop(f"{square}\n{load}"), 17)


def test_storing_a_carried_index_is_still_affine():
    store = '"affine.store"(%carried, %m, %i) {map = affine_map<(i) -> (i)>} : (index, memref<4xindex>, index) -> ()'
    assert "affine.carried-indices" not in upgrade(in_loop(store), 17).report.changes


@pytest.mark.parametrize("target", [18, 19])
def test_a_prefetch_keeps_its_map_with_its_properties(target):
    text = """
        func.func @f(%m: memref<8xf32>, %i: index) {
          affine.prefetch %m[%i + 1], read, locality<3>, data : memref<8xf32>
          return
        }
    """
    result = irupgrade.upgrade(generic(17, text).encode(), to=target, from_=17)
    assert generic(target, result.to_text()) == generic(target, result.to_bytes()) == generic(target, text)
