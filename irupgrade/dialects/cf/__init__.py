"""The cf dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="cf",
    schema=shipped("cf.json"),
    is_core=True,
    tablegen=["Dialect/ControlFlow/IR/ControlFlowOps.td"],
    after=["func"],
    steps="irupgrade.migrations.cf:STEPS",
    syntax="irupgrade.dialects.cf.syntax:SYNTAX",
    quirks="irupgrade.dialects.cf.quirks:CfQuirks",
)
