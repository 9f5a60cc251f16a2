"""The library on the caller's own bindings. Each copy of them runs under its own Python."""

import json
import os
import site
import subprocess
import sys
from pathlib import Path

import pytest

from irupgrade.consumers.crash_isolation import fatal_modules
from tests.builds import FIXTURES, generic, toolchain
from tools import toolchains

MODEL = FIXTURES / "models" / "tf2.13.1_mobile_int8.mlirbc"
TEXT_OF_16 = """
func.func @f(%a: tensor<2x3xf32>, %x: f32) -> (tensor<6xf32>, f32) {
  %0 = "tosa.reshape"(%a) {new_shape = array<i64: 6>} : (tensor<2x3xf32>) -> tensor<6xf32>
  %1 = arith.maxf %x, %x : f32
  return %0, %1 : tensor<6xf32>, f32
}
"""
# By toolchain, the module and whether it is past LLVM 22. The newest IREE is the one of the `test` extra.
BINDINGS = {
    toolchains.UPSTREAM_BINDINGS: ("mlir.ir", False),
    toolchains.OLDER_IREE: ("iree.compiler.ir", False),
    "iree-newest": ("iree.compiler.ir", True),
    toolchains.TORCH_MLIR: ("torch_mlir.ir", True),
}


@pytest.mark.parametrize("name", BINDINGS)
def test_the_library_serves_the_bindings_and_prints_nothing(name):
    (package, is_new), script = BINDINGS[name], Path(__file__).with_name("with_bindings.py")
    python = sys.executable if name == "iree-newest" else toolchain(name) / "bin" / "python"
    command = [python, "-I", script, package, MODEL, TEXT_OF_16, *site.getsitepackages()]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert not done.stderr, done.stderr
    answers = json.loads(done.stdout)

    (model,) = set(answers["models"])
    assert answers["is_in_context"]
    assert "tosa.conv2d" in model
    assert ("tosa.const_shape" in model) == is_new
    assert "arith.maximumf" in answers["text"]
    assert ("new_shape" in answers["text"]) != is_new
    assert answers["text"] == answers["reloaded"] == answers["function"]

    assert answers["inner_op"].startswith("UsageError: tosa.")
    assert answers["no_context"].startswith("UsageError: the context must be an `ir.Context`")
    assert answers["invalid"].startswith(f"BlockedError: <bytes>: {package} rejects the upgraded IR")
    assert "does not dominate" in answers["invalid"]
    if is_new:
        assert "newer than the target" in answers["upgraded"]
    else:
        (upgraded,) = set(answers["upgraded"])
        assert "tosa.const_shape" in generic(22, upgraded)


def test_an_example_that_crashes_the_bindings_is_found_in_another_process(tmp_path, monkeypatch):
    (tmp_path / "fragile_ir.py").write_text(
        "import os\n"
        "class Context: ...\n"
        "class Module:\n"
        "    def parse(text, context):\n"
        f"        assert os.getpid() != {os.getpid()}\n"
        "        if text == 'fatal': os.abort()\n"
        "        raise ValueError\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert fatal_modules("fragile_ir", ["a", "fatal", "b", "fatal"]) == {1, 3}
    assert fatal_modules("bindings_that_only_the_caller_has", ["fatal"]) == set()
