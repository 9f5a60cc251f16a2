"""The vector dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="vector",
    schema=shipped("vector.json"),
    is_core=True,
    tablegen=["Dialect/Vector/IR/VectorOps.td"],
    after=["bufferization"],
    steps="irupgrade.migrations.vector:STEPS",
    expansions="irupgrade.migrations.vector.expansions:EXPANSIONS",
    exemptions="irupgrade.migrations.vector:EXEMPTIONS",
    syntax="irupgrade.dialects.vector.syntax:SYNTAX",
    quirks="irupgrade.dialects.vector.quirks:VectorQuirks",
)
