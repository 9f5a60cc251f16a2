"""C compiled by clang 16 and imported by LLVM 16 is exported by LLVM 22 with nothing lost."""

import re

import pytest

import irupgrade
from tests.builds import FIXTURES, bytecode, run, toolchain

SOURCES = sorted((FIXTURES / "c_project").glob("*.c"))


def translate(release, ir, *flags):
    return run(toolchain(release) / "bin" / "mlir-translate", *flags, stdin=ir)


def output_of(release, modules, folder):
    toolchain(release)  # it comes with LLVM's own tools
    paths = [folder / f"{release}-{number}.ll" for number in range(len(modules))]
    for path, module in zip(paths, modules, strict=True):
        path.write_bytes(module)
    return run(f"lli-{release}", stdin=run(f"llvm-link-{release}", *paths))


def counts(llvm_ir):
    # A call of a debug intrinsic has a `!dbg`. It has since become a record, which holds its location as an operand.
    # Later releases also give each `phi` the location of its block argument, which LLVM 16 left out.
    llvm_ir = re.sub(rb".* = phi .*", b"", llvm_ir)
    patterns = {"inbounds": rb"getelementptr inbounds", "!tbaa": rb"!tbaa ", "!dbg": rb"!dbg !|#dbg_\w+\("}
    return {name: len(re.findall(pattern, llvm_ir)) for name, pattern in patterns.items()}


@pytest.mark.parametrize("flags", ["-O0", "-O2", "-O2 -g"])
def test_the_project_runs_the_same_and_keeps_its_annotations(flags, tmp_path):
    clang = toolchain("clang-16") / "bin" / "clang"
    compiled = [run(clang, *flags.split(), "-S", "-emit-llvm", source, "-o", "-") for source in SOURCES]
    printing = ("--mlir-print-op-generic", "--mlir-print-debuginfo")
    imported = [translate(16, each, "--import-llvm", *printing) for each in compiled]
    expected_output = output_of(16, compiled, tmp_path)
    expected_counts = [counts(translate(16, each, "--mlir-to-llvmir")) for each in imported]
    present = {name for each in expected_counts for name, count in each.items() if count}
    assert present == {"inbounds", *(["!tbaa"] if "-O2" in flags else []), *(["!dbg"] if "-g" in flags else [])}
    assert b"worth 7.9425" in expected_output

    as_text = [irupgrade.upgrade(each, to=22, from_=16).to_text().encode() for each in imported]
    as_bytecode = [irupgrade.upgrade(bytecode(16, each), to=22).to_bytes() for each in imported]
    for upgraded in (as_text, as_bytecode):
        exported = [translate(22, each, "--mlir-to-llvmir") for each in upgraded]
        assert list(map(counts, exported)) == expected_counts
        assert output_of(22, exported, tmp_path) == expected_output
