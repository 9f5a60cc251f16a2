"""The async dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="async",
    schema=shipped("async.json"),
    tablegen=["Dialect/Async/IR/AsyncOps.td"],
    syntax="irupgrade.dialects.async.syntax:SYNTAX",
)
