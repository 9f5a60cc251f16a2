"""The arith dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="arith",
    schema=shipped("arith.json"),
    is_core=True,
    tablegen=["Dialect/Arith*/IR/Arith*Ops.td"],
    after=["cf"],
    steps="irupgrade.migrations.arith:STEPS",
    expansions="irupgrade.migrations.arith.expansions:EXPANSIONS",
    exemptions="irupgrade.migrations.arith:EXEMPTIONS",
    syntax="irupgrade.dialects.arith.syntax:SYNTAX",
    quirks="irupgrade.dialects.arith.quirks:ArithQuirks",
)
