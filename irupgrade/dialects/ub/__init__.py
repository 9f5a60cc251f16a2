"""The ub dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="ub",
    schema=shipped("ub.json"),
    is_core=True,
    tablegen=["Dialect/UB/IR/UBOps.td"],
    expansions="irupgrade.migrations.ub.expansions:EXPANSIONS",
    syntax="irupgrade.dialects.ub.syntax:SYNTAX",
    quirks="irupgrade.dialects.ub.quirks:UbQuirks",
)
