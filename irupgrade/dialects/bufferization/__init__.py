"""The bufferization dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="bufferization",
    schema=shipped("bufferization.json"),
    is_core=True,
    tablegen=["Dialect/Bufferization/IR/BufferizationOps.td"],
    after=["tensor"],
    also={16: ["func"], 18: ["*"]},
    steps="irupgrade.migrations.bufferization:STEPS",
    expansions="irupgrade.migrations.bufferization.expansions:EXPANSIONS",
    syntax="irupgrade.dialects.bufferization.syntax:SYNTAX",
    quirks="irupgrade.dialects.bufferization.quirks:BufferizationQuirks",
)
