"""The values that the ways back and expansions of vector, affine, scf and math produce, as old releases print them."""

import re

import pytest

import irupgrade
from tests.builds import generic, opt


def down(arguments, body, target, *passes):
    """Without naming the source, so that forms which only a verifier tells apart must be found all the same."""
    text = opt(22, f"func.func @f({arguments}) {{\n{body}\nreturn\n}}", "--allow-unregistered-dialect")
    return opt(target, irupgrade.downgrade(text.encode(), target).to_text(), "--allow-unregistered-dialect", *passes)


def test_a_dynamic_row_is_chosen_among_all():
    body = """
        %v = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : vector<3x2xi32>
        %i = arith.constant 2 : index
        %j = arith.constant 0 : index
        %row = vector.extract %v[%i] : vector<2xi32> from vector<3x2xi32>
        %w = vector.insert %row, %v[%j] : vector<2xi32> into vector<3x2xi32>
        "a.use"(%w) : (vector<3x2xi32>) -> ()
    """
    assert "dense<[[5, 6], [3, 4], [5, 6]]>" in down("", body, 17, "--canonicalize")


def test_a_mask_goes_back_to_the_order_of_the_vector():
    body = """
        %0 = vector.transfer_read %m[%i, %i, %i], %x, %mask {permutation_map = affine_map<(i, j, k) -> (j, k, i)>}
            : memref<?x?x?xf32>, vector<3x4x2xf32>
    """
    old = down("%m: memref<?x?x?xf32>, %i: index, %x: f32, %mask: vector<2x3x4xi1>", body, 15)
    assert "[1, 2, 0] : vector<2x3x4xi1> to vector<3x4x2xi1>" in old


def test_a_broadcast_dimension_is_marked_as_in_bounds():
    body = """
        %0 = vector.transfer_read %m[%i], %x {permutation_map = affine_map<(i) -> (0, i)>}
            : memref<?xf32>, vector<2x4xf32>
    """
    assert "in_bounds = [true, false]" in down("%m: memref<?xf32>, %i: index, %x: f32", body, 19)


def test_a_shape_cast_that_splits_and_joins_goes_through_one_dimension():
    old = down("%v: vector<2x3x2xf32>", "%0 = vector.shape_cast %v : vector<2x3x2xf32> to vector<3x4xf32>", 19)
    assert "vector<12xf32> to vector<3x4xf32>" in old


def test_a_broadcast_of_a_vector_does_not_become_a_splat():
    old = down("%v: vector<4xf32>", "%0 = vector.broadcast %v : vector<4xf32> to vector<2x4xf32>", 19)
    assert "vector.broadcast" in old


def test_text_is_printed_byte_by_byte():
    old = down("", 'vector.print str "A\\n"', 17)
    assert old.index("65 : i32") < old.index("10 : i32")
    assert old.count("call @putchar") == 2


def test_threads_are_counted_from_the_bounds_of_a_forall():
    body = 'scf.forall (%i) = (1) to (8) step (3) { "a.use"(%i) : (index) -> () }'
    old = down("", body, 16, "--canonicalize")
    assert "in (%c3)" in old
    assert "arith.muli %arg0, %c3" in old
    assert "arith.addi %0, %c1" in old


def test_the_kind_of_a_parallel_reduction_keeps_its_name():
    text = """func.func @f(%x: i32) {
        %0 = affine.parallel (%i) = (0) to (4) reduce ("andi") -> i32 { affine.yield %x : i32 }
        return
    }"""
    assert 'reduce ("andi")' in opt(19, irupgrade.downgrade(generic(22, text).encode(), 19, 22).to_text())


def test_a_function_of_the_module_is_not_taken_for_that_of_the_library():
    text = """func.func @sinhf(%x: f32) -> f32 {
        %0 = math.sinh %x : f32
        return %0 : f32
    }"""
    with pytest.raises(irupgrade.BlockedError, match="that name is taken"):
        irupgrade.downgrade(text.encode(), 17)


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("isnan", "false, false, false, true"),
        ("isinf", "false, false, true, false"),
        ("isfinite", "true, true, false, false"),
        ("isnormal", "true, false, false, false"),
    ],
)
def test_the_class_of_a_float(name, answers):
    body = "\n".join(
        f"""
        %x{at} = arith.constant {number} : f32
        %is{at} = math.{name} %x{at} : f32
        "a.use"(%is{at}) : (i1) -> ()
        """
        for at, number in enumerate(["-1.5", "1.0e-40", "0xFF800000", "0x7FC00000"])
    )
    assert ", ".join(re.findall(r'"a.use"\(%(\w+)', down("", body, 20, "--canonicalize"))) == answers


def test_an_index_predicate_loses_its_brackets():
    text = """func.func @f(%a: index) -> i1 {
        %0 = "index.cmp"(%a, %a) <{pred = #index.cmp_predicate<ult>}> : (index, index) -> i1
        return %0 : i1
    }"""
    assert "index.cmp ult" in opt(23, irupgrade.downgrade(text.encode(), 23, "iree-3.14.0").to_text())


def test_a_reduction_that_parallel_rejected_becomes_a_loop():
    text = """func.func @f(%x: f32) {
        %0 = affine.parallel (%i) = (0) to (4) reduce ("maxnumf") -> f32 { affine.yield %x : f32 }
        return
    }"""
    assert "arith.maxnumf" in opt(19, irupgrade.downgrade(text.encode(), 19).to_text())


def test_a_float_without_infinity_is_compared_as_f32():
    old = down("%x: f8E4M3FN", "%0 = math.isfinite %x : f8E4M3FN", 20)
    assert "f8E4M3FN to f32" in old
    assert "0x7F800000" in old
