"""The tosa dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="tosa",
    schema=shipped("tosa.json"),
    tablegen=["Dialect/Tosa/IR/TosaOps.td"],
    after=["quant"],
    steps="irupgrade.migrations.tosa:STEPS",
    expansions="irupgrade.migrations.tosa.expansions:EXPANSIONS",
    exemptions="irupgrade.migrations.tosa:EXEMPTIONS",
    versions="irupgrade.migrations.tosa.versions:VERSIONS",
    syntax="irupgrade.dialects.tosa.syntax:SYNTAX",
    quirks="irupgrade.dialects.tosa.quirks:TosaQuirks",
)
