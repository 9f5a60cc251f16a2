"""The tensor dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="tensor",
    schema=shipped("tensor.json"),
    is_core=True,
    tablegen=["Dialect/Tensor/IR/TensorOps.td"],
    after=["memref"],
    steps="irupgrade.migrations.tensor:STEPS",
    exemptions="irupgrade.migrations.tensor:EXEMPTIONS",
    expansions="irupgrade.migrations.tensor.expansions:EXPANSIONS",
    syntax="irupgrade.dialects.tensor.syntax:SYNTAX",
)
