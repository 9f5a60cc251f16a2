"""`down`, and what the other commands and the library say of going down."""

import json

import pytest

import irupgrade
from tests.builds import bytecode, generic, opt
from tests.consumers.tools import real

from .command import irupgrade as command

NEWER = """// Of LLVM 22.
func.func @f(%t: tensor<4xf32>) -> memref<4xf32> {
  %m = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  return %m : memref<4xf32>
}
"""
LOAD = "func.func @f(%m: memref<f32>) {{\n  %0 = memref.load %m[] {} : memref<f32>\n  return\n}}\n"
TOO_NEW = "func.func @f(%x: f32, %s: f8E8M0FNU) {\n  return\n}\n"


@pytest.fixture
def newer(tmp_path):
    (tmp_path / "a.mlir").write_text(NEWER)
    return tmp_path / "a.mlir"


def test_up_refuses_and_names_down(newer):
    done = command("up", newer, "--to", "20")
    assert (done.returncode, "irupgrade down" in done.stderr) == (1, True)


def test_a_tree_goes_down_with_a_small_diff_and_is_verified(newer):
    assert command("down", newer.parent, "--to", "20", "--in-place", "--verify", real(20)).returncode == 0
    assert newer.read_text() == NEWER.replace("to_buffer", "to_memref")


def test_down_takes_the_steps_upward_too():
    text = b"func.func @f(%x: f32) { %0 = arith.maxf %x, %x : f32 return }"
    assert irupgrade.downgrade(text, 19).to_text() == irupgrade.upgrade(text, 19).to_text() != text.decode()


@pytest.mark.parametrize("target", [16, 17, 19])
def test_bytecode_goes_down(target, tmp_path):
    (tmp_path / "a.mlirbc").write_bytes(bytecode(22, NEWER))
    [done] = irupgrade.downgrade_all(tmp_path, target, output=tmp_path / "old")
    assert done.error is None
    assert "to_memref" in opt(target, (tmp_path / "old/a.mlirbc").read_bytes())


def test_a_new_hint_is_dropped_with_a_warning_and_a_default_in_silence():
    result = irupgrade.downgrade(LOAD.format("{alignment = 8}").encode(), 19, 22)
    assert ["alignment" in each.message for each in result.report.warnings] == [True]
    assert "alignment" not in result.to_text()
    assert irupgrade.downgrade(generic(22, LOAD.format("")).encode(), 14, 22).report.warnings == ()


def test_what_has_no_equivalent_names_the_first_release_that_has_it():
    with pytest.raises(irupgrade.BlockedError, match="first appears in LLVM 20"):
        irupgrade.downgrade(TOO_NEW.encode(), 19)


def test_check_calls_a_newer_file_downgradable_only_if_asked(newer):
    def checked(*flags):
        done = command("check", newer, "--to", "20", "--format", "json", *flags)
        return done.returncode, json.loads(done.stdout)["results"][0]["verdict"]

    assert checked() == (1, "blocked")
    assert checked("--allow-downgrade") == (1, "downgradable")
    assert checked("--allow-downgrade", "--allow-upgradable") == (0, "downgradable")
    assert irupgrade.check(TOO_NEW.encode(), 19, allow_downgrade=True).verdict == "blocked"


def test_inspect_tells_the_oldest_release_and_what_holds_the_file_back():
    shown = command("inspect", "-", stdin=bytecode(22, TOO_NEW)).stdout.decode()
    assert "it can reach LLVM 20, held back by" in shown
    assert "f8E8M0FNU" in shown
    assert "it can reach LLVM 14\n" in command("inspect", "-", stdin=NEWER.encode()).stdout.decode()
