"""The index dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="index",
    schema=shipped("index.json"),
    is_core=True,
    tablegen=["Dialect/Index/IR/IndexOps.td"],
    after=["arith"],
    steps="irupgrade.migrations.index:STEPS",
    expansions="irupgrade.migrations.index.expansions:EXPANSIONS",
)
