"""The memref dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="memref",
    schema=shipped("memref.json"),
    is_core=True,
    tablegen=["Dialect/MemRef/IR/MemRefOps.td"],
    after=["affine"],
    steps="irupgrade.migrations.memref:STEPS",
    exemptions="irupgrade.migrations.memref:EXEMPTIONS",
    expansions="irupgrade.migrations.memref.expansions:EXPANSIONS",
    syntax="irupgrade.dialects.memref.syntax:SYNTAX",
    quirks="irupgrade.dialects.memref.quirks:MemRefQuirks",
)
