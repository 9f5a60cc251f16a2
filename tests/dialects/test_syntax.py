"""The custom syntax of the scalar and control-flow dialects and of tosa, against each real release."""

import re

import pytest

from irupgrade.revisions import LATEST, OLDEST
from tests.text.ops.custom_oracle import assert_printed_for, assert_read_as_by

ARGUMENTS = "%c: i1, %n: index, %i: i32, %x: f32, %v: vector<4xf32>, %t: tensor<4xf32>, %p: tensor<i1>"

# The first and the last release of each piece of a function's body.
PIECES = [
    (14, 22, "%a = arith.addf %x, %x {note} : f32  %b = arith.cmpf olt, %v, %v : vector<4xf32>"),
    (14, 22, '%a = arith.cmpi "slt", %i, %i : i32  %b = arith.constant dense<1.5> : tensor<2xf32>'),
    (14, 22, "%a = complex.create %x, %x : complex<f32>  %b = complex.abs %a : complex<f32>"),
    (14, 22, "%a = math.fma %x, %x, %x : f32  %b = builtin.unrealized_conversion_cast %a : f32 to i8"),
    (14, 14, "%a = select %c, %x, %x : f32  %f = constant @callee : (i32) -> i32"),
    (15, 22, "%a = arith.select %c, %x, %x : f32  %f = func.constant @callee : (i32) -> i32"),
    (15, 22, "%f = func.constant @callee : (i32) -> i32  %a = call_indirect %f(%i) : (i32) -> i32"),
    (14, 22, "%a = call @callee(%i) : (i32) -> i32"),
    (16, 22, "%a = arith.mulf %x, %x fastmath<nnan,ninf> : f32  %b:2 = arith.mulsi_extended %i, %i : i32"),
    (18, 22, "%a = arith.addi %i, %i overflow<nsw> : i32"),
    (19, 22, "%a = arith.truncf %x downward : f32 to f16"),
    (22, 22, "%a = arith.divsi %i, %i exact : i32"),
    (16, 22, "%a = index.constant 3  %b = index.cmp ult(%a, %n)  %d = index.bool.constant true"),
    (17, 22, "%a = ub.poison : i32"),
    (14, 22, "scf.for %k = %n to %n step %n {}  scf.if %c {} else {}  scf.if %c {} {note}"),
    (14, 22, "%a = scf.for %k = %n to %n step %n iter_args(%s = %x) -> f32 { scf.yield %s : f32 }"),
    (17, 22, "scf.for %k = %i to %i step %i : i32 {}"),
    (22, 22, "scf.for unsigned %k = %i to %i step %i : i32 {}  scf.execute_region no_inline { scf.yield }"),
    (14, 22, "scf.parallel (%k, %l) = (%n, %n) to (%n, %n) step (%n, %n) {}"),
    (14, 22, "%a = scf.execute_region -> f32 { scf.yield %x : f32 }"),
    (
        14,
        22,
        """%a = scf.parallel (%k) = (%n) to (%n) step (%n) init (%x) -> f32 {
          scf.reduce REDUCED { ^bb0(%l: f32, %r: f32): scf.reduce.return %l : f32 }
        }""",
    ),
    (
        14,
        22,
        """%a = scf.while (%s = %x) : (f32) -> f32 { scf.condition(%c) %s : f32 }
        do { ^bb0(%s: f32): scf.yield %s : f32 } attributes {note}""",
    ),
    (15, 16, "scf.foreach_thread (%k) in (%n) {}"),
    (17, 22, "scf.forall (%k, %l) in (%n, 4) {}  scf.forall (%k) = (1) to (%n) step (2) {}"),
    (17, 22, "%a = scf.forall (%k) in (4) shared_outs(%o = %t) -> tensor<4xf32> { scf.forall.in_parallel {} }"),
    (16, 22, "scf.index_switch %n case 2 { scf.yield } default { scf.yield }"),
    (14, 22, "CF.switch %i : i32, [default: ^a, -1: ^b(%x : f32), 2: ^a] ^b(%y: f32): CF.br ^a ^a:"),
    (14, 22, 'CF.assert %c, "no"  CF.cond_br %c, ^a(%x : f32), ^b ^a(%y: f32): CF.br ^b ^b:'),
    (18, 22, "%a = tosa.add %t, %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>"),
    (18, 22, "%a = tosa.reduce_max %t {axis = 0 : i32} : (tensor<4xf32>) -> tensor<1xf32>"),
    (22, 22, "%a = tosa.argmax %t {axis = 0 : i32, nan_mode = IGNORE} : (tensor<4xf32>) -> tensor<i32>"),
    (18, 21, "%a = tosa.cond_if %p -> (tensor<4xf32>) { YIELD } else { YIELD }"),
    (22, 22, "%a = tosa.cond_if %p : tensor<i1> -> tensor<4xf32> { YIELD } else { YIELD }"),
]


def module_for(release):
    function = "func" if release == 14 else "func.func"
    bodies = [body for first, last, body in PIECES if first <= release <= last]
    text = f"{function} private @callee(i32 {{my.note}}) -> (i32 {{my.note}}) attributes {{note}}\n"
    text += "".join(f"{function} @f{at}({ARGUMENTS}) {{\n{body}\nreturn\n}}\n" for at, body in enumerate(bodies))
    text = text.replace("REDUCED", "(%x) : f32" if release < 18 else "(%x : f32)")
    text = text.replace("YIELD", "tosa.yield %t : tensor<4xf32>")
    return re.sub(r"\bCF\.", "" if release == 14 else "cf.", text) + "module @empty {}\n"


@pytest.mark.parametrize("release", range(OLDEST, LATEST + 1))
def test_reads_what_the_release_reads(release):
    assert_read_as_by(release, module_for(release))


@pytest.mark.parametrize("release", range(OLDEST, LATEST + 1))
def test_prints_what_the_release_reads(release):
    assert_printed_for(release, module_for(release))
