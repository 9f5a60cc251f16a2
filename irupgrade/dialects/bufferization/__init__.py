"""The bufferization dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="bufferization",
    schema=shipped("bufferization.json"),
    tablegen=["Dialect/Bufferization/IR/BufferizationOps.td"],
    after=["tensor"],
    also={16: ["func"], 18: ["*"]},
    steps="irupgrade.migrations.bufferization:STEPS",
    syntax="irupgrade.dialects.bufferization.syntax:SYNTAX",
)
