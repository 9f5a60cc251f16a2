"""The std dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="std",
    schema=shipped("std.json"),
    is_core=True,
    tablegen=["Dialect/StandardOps/IR/Ops.td"],
    after=["builtin"],
    is_default=True,
    steps="irupgrade.migrations.std:STEPS",
    syntax="irupgrade.dialects.std.syntax:SYNTAX",
    quirks="irupgrade.dialects.std.quirks:StdQuirks",
)
