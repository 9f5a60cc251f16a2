"""What MLIR as a whole spelled otherwise in older releases: aliases, locations, arrays and the names of ops."""

import pytest

import irupgrade
from tests.builds import FIXTURES, bytecode, generic, opt

PROGRAM = """
!row = tensor<4xf32>
func.func private @external(memref<4xf32, strided<[2], offset: ?>>, vector<2x[2]x[4]xf32>)
func.func @f(%x: !row loc("a.py":1:2 to 3:4), %c: i1 loc("a.py":5), %n: index) -> !row {
  %0 = arith.addf %x, %x : !row loc(callsite("g"("b.py":6:7 to :9) at fused["c.py":8, "c.py":1:1]))
  %1 = arith.select %c, %0, %x : !row
  %buffer = memref.alloc(%n) : memref<?xf32>
  %2 = scf.if %c -> !row {
    %3 = func.call @f(%1, %c, %n) : (!row, i1, index) -> !row
    scf.yield %3 : !row
  } else {
    scf.yield %x : !row
  }
  cf.cond_br %c, ^end(%2 : !row), ^end(%x : !row)
^end(%y: !row loc("d.py":10:11 to 12:13)):
  return %y : !row
}
"""
LOCATIONS = "--mlir-print-debuginfo"
FORMS = {
    "by hand": lambda: PROGRAM,
    "custom": lambda: opt(22, PROGRAM, LOCATIONS),
    "local scope": lambda: opt(22, PROGRAM, LOCATIONS, "--mlir-print-local-scope"),
    "generic": lambda: generic(22, PROGRAM, LOCATIONS),
}
STARTS = ('"a.py":1:2', '"a.py":5:0', '"b.py":6:7', '"c.py":8:0', '"d.py":10:11')


def down(text, target):
    return irupgrade.downgrade(text.encode(), target).to_text()


@pytest.mark.parametrize("target", [14, 15, 16, 19])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_read_with_its_locations(form, target):
    read = generic(target, down(FORMS[form](), target), LOCATIONS)
    assert [start for start in STARTS if start not in read] == []


@pytest.mark.parametrize("target", [16, 19])
def test_range_locations_leave_bytecode(target):
    read = generic(target, irupgrade.downgrade(bytecode(22, PROGRAM), target).to_bytes(), LOCATIONS)
    assert [start for start in STARTS if start not in read] == []


def test_a_function_reaches_the_release_before_its_dialect():
    text = (FIXTURES / "faults/15/func_func_to_14.mlir").read_text()
    read = generic(14, down(text, 14))
    assert all(word in read for word in ('"builtin.func"', '"std.select"', '"std.return"', "llvm.emit_c_interface"))


@pytest.mark.parametrize("flags", [(), (LOCATIONS,)])
def test_properties_become_attributes(flags):
    text = (FIXTURES / "faults/17/properties_syntax_to_16.mlir").read_text()
    printed = generic(17, text, *flags)
    assert "<{" in printed
    assert generic(16, down(printed, 16)) == generic(16, text)


def test_arrays_are_bracketed_for_15():
    text = "module attributes {a.sizes = array<i32: 1, 2>, a.none = array<f32>} {}"
    assert "a.sizes = [:i32 1, 2]" in generic(15, down(text, 15))


@pytest.mark.parametrize(
    ("node", "target", "message"),
    [
        ("array<i1: true>", 15, "first appears in LLVM 16"),
        ("array<i32: 1>", 14, "first appears in LLVM 15"),
        ("vector<[4]x2xf32>", 16, "first appears in LLVM 17"),
    ],
)
def test_what_has_no_older_spelling_blocks(node, target, message):
    with pytest.raises(irupgrade.BlockedError, match=message):
        down(f"module attributes {{a.b = {node}}} {{}}", target)
