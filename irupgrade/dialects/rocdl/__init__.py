"""The rocdl dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="rocdl",
    schema=shipped("rocdl.json"),
    tablegen=["Dialect/LLVMIR/ROCDLOps.td", "Dialect/LLVMIR/LLVMTypes.td"],
    after=["llvm"],
    steps="irupgrade.migrations.rocdl:STEPS",
    exemptions="irupgrade.migrations.rocdl.exemptions:EXEMPTIONS",
    syntax="irupgrade.dialects.rocdl.syntax:SYNTAX",
    quirks="irupgrade.dialects.rocdl.quirks:RocdlQuirks",
)
