"""Time `irupgrade up` beside LLVM 19's mlir-opt and beside cp, on the same files. Exits with 1 if a target is missed.

The peer only rewrites or copies its input. irupgrade also takes it from LLVM 19 to 22.
"""

from __future__ import annotations

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from . import toolchains
from .environment import CHECKOUT

Command = Callable[[Path, Path], list[str | Path]]

_IMAGE, _ROW, _MATRIX = "tensor<1x16x16x8xf32>", "tensor<1x2048xf32>", "tensor<2048x2048xf32>"
_WINDOW = "dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>"
_RELU = "max_fp = 3.4e38 : f32, max_int = 2147483647 : i64, min_fp = 0.0 : f32, min_int = 0 : i64"
_UNARY, _BINARY = f"({_IMAGE}) -> {_IMAGE}", f"({_IMAGE}, {_IMAGE}) -> {_IMAGE}"
_LAYER = [  # the first three need steps
    f"tosa.conv2d @, %kernel, %bias {{{_WINDOW}}} : ({_IMAGE}, tensor<8x3x3x8xf32>, tensor<8xf32>) -> {_IMAGE}",
    f"tosa.mul @, %0 {{shift = 0 : i8}} : {_BINARY}",
    f"tosa.clamp @ {{{_RELU}}} : {_UNARY}",
    *(f"tosa.{name} @, %0 : {_BINARY}" for name in ("add", "sub", "pow")),
    f"tosa.abs @ : {_UNARY}",
    *(f"arith.{name} @, %0 : {_IMAGE}" for name in ("mulf", "subf")),
    f"math.tanh @ : {_IMAGE}",
]
_OPS_A_FUNCTION = 1000
# Linux counts a parent's peak memory as its child's too, so the parent must be small.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024)
sys.exit(bool(status))
"""


class Run(NamedTuple):
    seconds: float
    mebibytes: float


def _many_ops(count: int) -> Iterator[str]:
    for function in range(count // _OPS_A_FUNCTION):
        yield f"func.func @f{function}(%0: {_IMAGE}, %kernel: tensor<8x3x3x8xf32>, %bias: tensor<8xf32>) -> {_IMAGE} {{"
        for at in range(_OPS_A_FUNCTION - 2):
            yield f"%{at + 1} = " + _LAYER[at % len(_LAYER)].replace("@", f"%{at}")
        yield f"return %{_OPS_A_FUNCTION - 2} : {_IMAGE} }}"


def _a_gibibyte_of_weights() -> Iterator[str]:
    yield f"func.func @main(%0: {_ROW}, %bias: tensor<2048xf32>) -> {_ROW} {{"
    for at in range(64):
        weights = f'dense<"0x{os.urandom(16 << 20).hex()}"> : {_MATRIX}'
        yield f'%w{at} = "tosa.const"() {{value = {weights}}} : () -> {_MATRIX}'
        yield f"%{at + 1} = tosa.fully_connected %{at}, %w{at}, %bias : ({_ROW}, {_MATRIX}, tensor<2048xf32>) -> {_ROW}"
    yield f"return %64 : {_ROW} }}"


def _mlir_opt(source: Path, output: Path) -> list[str | Path]:
    return [toolchains.opt("19"), source, "-o", output, *["--emit-bytecode"] * (output.suffix == ".mlirbc")]


def _cp(source: Path, output: Path) -> list[str | Path]:
    return ["cp", "--reflink=never", source, output]


def _irupgrade(source: Path, output: Path) -> list[str | Path]:
    command = shutil.which("irupgrade", path=sysconfig.get_path("scripts")) or "irupgrade"
    return [command, "up", source, "--to", "22", "-o", output, "-q", *["--from", "19"] * (source.suffix == ".mlir")]


class _Bench:
    def __init__(self, folder: Path, runs: int) -> None:
        self._folder, self._runs = folder, runs

    def written(self, name: str, lines: Iterable[str]) -> Path:
        """As LLVM 19 writes it."""
        draft, path = self._folder / "draft.mlir", self._folder / name
        with draft.open("w") as file:
            file.writelines(f"{line}\n" for line in lines)
        subprocess.run(_mlir_opt(draft, path), check=True)
        draft.unlink()
        return path

    def once(self, command: Command, source: Path) -> Run:
        output = self._folder / f"output{source.suffix}"
        launched = subprocess.run([sys.executable, "-Sc", _LAUNCHER, *command(source, output)], stdout=subprocess.PIPE)
        if launched.returncode:
            raise SystemExit(f"{command(source, output)[0]} failed on {source.name}")
        output.unlink()
        return Run(*map(float, launched.stdout.split()))

    def compare(self, name: str, source: Path, peer: Command, most_times: float, most_mebibytes: int) -> bool:
        pairs = [(self.once(_irupgrade, source), self.once(peer, source)) for _ in range(self._runs + 1)][1:]
        times = statistics.median(ours.seconds / theirs.seconds for ours, theirs in pairs)
        seconds, memory = statistics.median(ours.seconds for ours, _ in pairs), max(ours.mebibytes for ours, _ in pairs)
        print(f"{name}: {seconds:.2f} s, {times:.1f} times its peer (target {most_times}),", end=" ")
        print(f"{memory:.0f} MiB (target {most_mebibytes})", flush=True)
        return times <= most_times and memory <= most_mebibytes

    def weights(self) -> bool:
        return self.compare("weights", self.written("weights.mlirbc", _a_gibibyte_of_weights()), _cp, 1.5, 150)

    def ops(self) -> bool:
        return self.compare("ops", self.written("ops.mlirbc", _many_ops(100_000)), _mlir_opt, 5, 200)

    def text(self) -> bool:
        return self.compare("text", self.written("ops.mlir", _many_ops(100_000)), _mlir_opt, 8, 300)

    def small(self) -> bool:
        return self.compare("small", CHECKOUT / "corpus_fixtures/models/tf2.18.1_mobile_f32.mlirbc", _mlir_opt, 4, 50)

    def growth(self) -> bool:
        few, many = (self.once(_irupgrade, self.written("ops.mlirbc", _many_ops(count))) for count in (10**5, 10**6))
        slower, larger = many.seconds / few.seconds, many.mebibytes / few.mebibytes
        print(f"growth: ten times the ops take {slower:.1f} times as long, and {larger:.1f} the memory (target 12)")
        return max(slower, larger) <= 12


def main() -> int:
    workloads = ["weights", "ops", "text", "small", "growth"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", metavar="WORKLOAD", help=f"of {', '.join(workloads)}; by default all")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    if unknown := set(arguments.workloads) - set(workloads):
        parser.error(f"unknown workload: {', '.join(sorted(unknown))}")
    toolchains.install("19")
    with tempfile.TemporaryDirectory() as folder:
        bench = _Bench(Path(folder), arguments.runs)
        met = [getattr(bench, name)() for name in arguments.workloads or workloads]
    return int(not all(met))


if __name__ == "__main__":
    raise SystemExit(main())
