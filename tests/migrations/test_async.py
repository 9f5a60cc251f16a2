"""The async dialect has no steps of its own, but its types hold others that change."""

import irupgrade
from tests.builds import opt, run, toolchain

PROGRAM = """
func.func @main() -> f32 {
  %t, %v = async.execute -> !async.value<memref<2xf32, offset: 0, strides: [1]>> {
    %m = memref.alloc() : memref<2xf32, offset: 0, strides: [1]>
    %i = arith.constant 1 : index
    %x = arith.constant 6.5 : f32
    memref.store %x, %m[%i] : memref<2xf32, offset: 0, strides: [1]>
    async.yield %m : memref<2xf32, offset: 0, strides: [1]>
  }
  %u, %w = async.execute [%t] (%v as %m: !async.value<memref<2xf32, offset: 0, strides: [1]>>) -> !async.value<f32> {
    %i = arith.constant 1 : index
    %x = memref.load %m[%i] : memref<2xf32, offset: 0, strides: [1]>
    %twice = arith.addf %x, %x : f32
    async.yield %twice : f32
  }
  %r = async.await %w : !async.value<f32>
  return %r : f32
}
"""
TO_RUNTIME = ["async-to-async-runtime", "async-runtime-ref-counting", "convert-async-to-llvm"]


def result_of(release, text, runner, to_llvm):
    lowered = opt(release, text, *(f"--{name}" for name in [*TO_RUNTIME, *to_llvm, "reconcile-unrealized-casts"]))
    runtime = min((toolchain(release) / "lib").glob("libmlir_async_runtime.so*"))
    # Without a level, the runner leaves out the passes that split coroutines.
    return float(run(toolchain(release) / "bin" / runner, "-O0", f"--shared-libs={runtime}", stdin=lowered.encode()))


def test_a_buffer_is_handed_from_one_task_to_the_next():
    assert result_of(15, PROGRAM, "mlir-cpu-runner", ["convert-memref-to-llvm", "convert-func-to-llvm"]) == 13
    upgraded = irupgrade.upgrade(PROGRAM.encode(), to=22, from_=15).to_text()
    assert result_of(22, upgraded, "mlir-runner", ["convert-to-llvm"]) == 13
