"""Lit tests and dumps, which hold several modules."""

import pytest

import irupgrade

LIT = """\
// RUN: my-opt %s -split-input-file -verify-diagnostics | FileCheck %s --check-prefixes=CHECK,FAST

#one = 1.0 : f32
// CHECK-LABEL: func.func @f
// CHECK: arith.maxf
// NOTE: arith.maxf is no directive
func.func @f(%x: f32) -> f32 {
  %0 = arith.maxf %x, %x {a = #one} : f32
  return %0 : f32
}

// -----

func.func @f(%x: f32) {
  // expected-error @+1 {{expected SSA operand}}
  %0 = arith.maxf %x, : f32
}

// -----

#one = 1 : i8
// FAST-NEXT: arith.minf
// CHECK-NOT: arith.maxf
func.func @f(%x: f32) -> f32 {
  %0 = arith.minf %x, %x : f32
  return %0 : f32
}
"""


@pytest.mark.parametrize("source", [17, None])
def test_each_chunk_is_upgraded_and_the_lines_for_the_test_tools_stay(source):
    result = irupgrade.upgrade(LIT.encode(), from_=source)
    assert result.to_text() == LIT.replace("= arith.maxf %x, %x", "= arith.maximumf %x, %x").replace(
        "= arith.minf", "= arith.minimumf"
    )
    assert [(each.place, each.op, each.message.split()[1]) for each in result.report.warnings] == [
        ("<bytes>:15", "", "chunk"),
        ("<bytes>:5", "arith.maxf", "CHECK"),
        ("<bytes>:22", "arith.minf", "FAST-NEXT"),
    ]


def test_an_error_in_a_later_chunk_has_the_line_of_the_file():
    with pytest.raises(irupgrade.InputError, match=r"<bytes>:25:\d+: "):
        irupgrade.upgrade(LIT.replace("minf %x, %x", "minf %x %x").encode(), from_=17)


def test_chunks_do_not_fit_in_bytecode():
    with pytest.raises(irupgrade.BlockedError, match="bytecode holds one module"):
        irupgrade.upgrade(LIT.encode()).to_bytes()


def test_a_dump_is_split_at_its_headers_and_one_module_with_a_header_is_one_module():
    dump = "// -----// IR Dump After CSE (cse) //----- //\nfunc.func private @f()\n\n"
    assert irupgrade.upgrade((dump * 2).encode()).to_text() == dump * 2
    assert "func.func" in irupgrade.upgrade(irupgrade.upgrade(dump.encode()).to_bytes()).to_text()


def test_a_separator_inside_a_module_is_a_comment():
    text = "module {\n  func.func private @f()\n  // -----\n  func.func private @g()\n}\n"
    assert irupgrade.upgrade(text.encode()).to_text() == text


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_chunks_are_found_whatever_ends_their_lines(line_end):
    clean, other = (irupgrade.upgrade(LIT.replace("\n", each).encode()).to_text() for each in ("\n", line_end))
    assert other == clean.replace("\n", line_end)
