"""The scf dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="scf",
    schema=shipped("scf.json"),
    is_core=True,
    tablegen=["Dialect/SCF/**/SCFOps.td"],
    after=["math"],
    steps="irupgrade.migrations.scf:STEPS",
    expansions="irupgrade.migrations.scf.expansions:EXPANSIONS",
    syntax="irupgrade.dialects.scf.syntax:SYNTAX",
    quirks="irupgrade.dialects.scf.quirks:ScfQuirks",
)
