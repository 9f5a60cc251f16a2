"""The custom syntax of the emitc dialect, against the real parsers."""

import pytest

import irupgrade
from irupgrade.revisions import RELEASES
from tests.builds import opt
from tests.text.ops.custom_oracle import assert_printed_for, assert_read_as_by, read_by

TABLE = """
14-23 emitc.include <"math.h">
14-23 emitc.include "mine.h"
19-23 emitc.global static const @table : !emitc.array<2x1xi32> = dense<[[1], [2]]>
19-23 emitc.global @scale : f32 = 2.5
19-23 emitc.global extern @count : i32
19-23 emitc.global @pointer : !emitc.ptr<i8> = #emitc.opaque<"NULL">
18-23 func.func @loops(%n: index, %c: i1) {
  emitc.for %i = %n to %n step %n { emitc.if %c { emitc.call_opaque "f"(%i) : (index) -> () } else { } } {note}
  return }
19-23 emitc.func private @twice(%x: i32) -> i32 attributes {specifiers = ["static"]} { emitc.return %x : i32 }
20-23 emitc.func @choose() {
  %g = emitc.get_global @count : !emitc.lvalue<i32>
  %v = emitc.load %g : <i32>
  emitc.switch %v : i32 case 2 { emitc.yield } case -5 { emitc.yield } default { emitc.yield }
  emitc.return }
22-23 emitc.class @model { emitc.field @bias : i32 = 3 }
22-23 emitc.func @pointers(%p: !emitc.ptr<i32>) {
  %l = emitc.dereference %p : !emitc.ptr<i32>
  %q = emitc.address_of %l : !emitc.lvalue<i32>
  emitc.return }
"""
EXPRESSIONS = """emitc.func @f(%a: i32, %b: i32) {
  emitc.do { emitc.verbatim "x();" } while {
    %c = emitc.expression %a, %b : (i32, i32) -> i1 {
      %less = emitc.cmp lt, %b, %a : (i32, i32) -> i1
      emitc.yield %less : i1
    }
    emitc.yield %c : i1
  }
  emitc.return
}"""


@pytest.mark.parametrize("release", RELEASES)
def test_reads_and_prints_what_the_release_reads(release):
    text = "\n".join(read_by(release, TABLE))
    assert_read_as_by(release, text)
    assert_printed_for(release, text)


@pytest.mark.parametrize("syntax", ["custom", "generic"])
def test_the_arguments_of_an_expression_shadow_its_operands(syntax):
    assert_read_as_by(22, EXPRESSIONS)
    assert opt(23, irupgrade.upgrade(EXPRESSIONS.encode(), to=23, from_=22).to_text(syntax)) == opt(23, EXPRESSIONS)
