"""The spv dialect, which LLVM 16 renamed spirv."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="spv",
    schema=shipped("spv.json"),
    tablegen=["Dialect/SPIRV/IR/SPIRVOps.td", "Dialect/SPIRV/IR/SPIRVAttributes.td"],
    until=15,
    also={16: ["spirv"]},
    steps="irupgrade.migrations.spv:STEPS",
    syntax="irupgrade.dialects.spirv.syntax:SYNTAX",
    quirks="irupgrade.dialects.spirv.quirks:SpirvQuirks",
)
