"""The pdl dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="pdl",
    schema=shipped("pdl.json"),
    tablegen=["Dialect/PDL/IR/PDLOps.td"],
    steps="irupgrade.migrations.pdl:STEPS",
    syntax="irupgrade.dialects.pdl.syntax:SYNTAX",
    quirks="irupgrade.dialects.pdl.quirks:PdlQuirks",
)
