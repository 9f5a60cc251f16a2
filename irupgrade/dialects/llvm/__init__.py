"""The llvm dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="llvm",
    schema=shipped("llvm.json"),
    is_core=True,
    tablegen=[
        "Dialect/LLVMIR/LLVMOps.td",
        "Dialect/LLVMIR/LLVMIntrinsicOps.td",
        "Dialect/LLVMIR/LLVMAttrDefs.td",
        "Dialect/LLVMIR/LLVMTypes.td",
    ],
    after=["tosa", "omp"],  # omp reads what a pointer points to, before llvm erases it
    also={
        16: ["func", "gpu"],
        17: ["affine", "cf", "func", "gpu", "scf"],
        18: ["dlti", "func", "gpu"],
        20: ["dlti"],
        23: ["cf", "func"],
    },
    steps="irupgrade.migrations.llvm:STEPS",
    expansions="irupgrade.migrations.llvm.expansions:EXPANSIONS",
    exemptions="irupgrade.migrations.llvm:EXEMPTIONS",
    syntax="irupgrade.dialects.llvm.syntax:SYNTAX",
    codec="irupgrade.dialects.llvm.bytecode.codec:LlvmCodec",
    quirks="irupgrade.dialects.llvm.quirks:LlvmQuirks",
)
