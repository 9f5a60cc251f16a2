"""The builtin dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="builtin",
    schema=shipped("builtin.json"),
    is_core=True,
    tablegen=["IR/BuiltinOps.td"],
    steps="irupgrade.migrations.builtin:STEPS",
    expansions="irupgrade.migrations.builtin.expansions:EXPANSIONS",
    syntax="irupgrade.dialects.builtin.syntax:SYNTAX",
    quirks="irupgrade.dialects.builtin.quirks:BuiltinQuirks",
)
