"""The steps of the emitc dialect, judged by what the C++ of the old and the new release prints."""

import shutil
import subprocess

import pytest

import irupgrade
from tests.builds import bytecode, opt
from tools import toolchains

PRELUDE = """#include <cstdint>
#include <cstdio>
struct Pair { int32_t a; };
void show(int32_t x) { printf("%d ", x); }
void bump(int32_t &x) { x++; }
void put(int32_t *p) { *p = 40; }
"""
PROGRAM = """func.func @run(%x: i32) {
  %v = "emitc.variable"() {value = 1 : i32} : () -> i32
  %before = emitc.add %v, %v : (i32, i32) -> i32
  emitc.assign %x : i32 to %v : i32
  emitc.call_opaque "bump"(%v) : (i32) -> ()
  %e = emitc.expression : i32 {
    %product = emitc.mul %v, %before : (i32, i32) -> i32
    emitc.yield %product : i32
  }
  emitc.call_opaque "show"(%e) : (i32) -> ()
  %p = emitc.apply "&"(%x) : (i32) -> !emitc.ptr<i32>
  emitc.call_opaque "put"(%p) : (!emitc.ptr<i32>) -> ()
  %read = emitc.apply "*"(%p) : (!emitc.ptr<i32>) -> i32
  %sum = emitc.add %x, %read : (i32, i32) -> i32
  %array = "emitc.variable"() {value = #emitc.opaque<"">} : () -> !emitc.array<2xi32>
  %one = "emitc.constant"() {value = 1 : i32} : () -> i32
  %element = emitc.subscript %array[%one] : (!emitc.array<2xi32>, i32) -> i32
  emitc.assign %sum : i32 to %element : i32
  %pair = "emitc.variable"() {value = #emitc.opaque<"">} : () -> !emitc.opaque<"Pair">
  %a = "emitc.member"(%pair) {member = "a"} : (!emitc.opaque<"Pair">) -> i32
  emitc.assign %element : i32 to %a : i32
  emitc.call_opaque "show"(%a) : (i32) -> ()
  return
}"""


def printed(release, text, folder):
    translate = toolchains.ROOT / str(release) / "bin" / "mlir-translate"
    code = subprocess.check_output([translate, "--mlir-to-cpp"], input=opt(release, text), text=True)
    source = f"{PRELUDE}{code}int main() {{ run(6); }}"
    subprocess.run(["g++", "-xc++", "-", "-o", folder / "program"], input=source, text=True, check=True)
    return subprocess.check_output([folder / "program"], text=True)


@pytest.mark.skipif(not shutil.which("g++"), reason="needs a C++ compiler")
@pytest.mark.parametrize("target", [19, 20, 22, 23])
def test_a_program_prints_the_same(target, tmp_path):
    text = irupgrade.upgrade(bytecode(19, PROGRAM), to=target, from_=19).to_text()
    assert printed(target, text, tmp_path) == "14 80 "


@pytest.mark.skipif(not shutil.which("g++"), reason="needs a C++ compiler")
def test_a_program_prints_the_same_on_the_way_back(tmp_path):
    newer = opt(22, irupgrade.upgrade(PROGRAM.encode(), to=22, from_=19).to_text())
    assert printed(19, irupgrade.downgrade(newer.encode(), to=19, from_=22).to_text(), tmp_path) == "14 80 "


def test_an_opaque_pointer_keeps_its_depth():
    text = b'func private @f(!emitc.opaque<"const char **">)'
    assert '!emitc.ptr<!emitc.ptr<!emitc.opaque<"const char">>>' in opt(22, irupgrade.upgrade(text, 22, 14).to_text())


def test_a_write_to_a_copied_container_is_refused():
    text = b"""func.func @f(%i: i32) {
      %map = "emitc.variable"() {value = #emitc.opaque<"">} : () -> !emitc.opaque<"Map">
      %entry = emitc.subscript %map[%i] : (!emitc.opaque<"Map">, i32) -> i32
      emitc.assign %i : i32 to %entry : i32
      return
    }"""
    with pytest.raises(irupgrade.Error, match="copy of its container"):
        irupgrade.upgrade(text, to=22, from_=19).to_text()


def test_a_repeated_bare_name_gets_its_prefix_each_time():
    expression = """  %{0} = emitc.expression : i32 {{
    %sum = add %x, %x : (i32, i32) -> i32
    yield %sum : i32
  }}
"""
    text = f"func.func @f(%x: i32) {{\n{''.join(map(expression.format, range(4)))}  return\n}}"
    assert opt(22, irupgrade.upgrade(text.encode(), to=22, from_=21).to_text()).count("yield") == 4
