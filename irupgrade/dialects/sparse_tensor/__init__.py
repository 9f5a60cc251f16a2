"""The sparse_tensor dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="sparse_tensor",
    schema=shipped("sparse_tensor.json"),
    tablegen=["Dialect/SparseTensor/IR/SparseTensorOps.td"],
    after=["bufferization"],
    steps="irupgrade.migrations.sparse_tensor:STEPS",
    expansions="irupgrade.migrations.sparse_tensor:EXPANSIONS",
    exemptions="irupgrade.migrations.sparse_tensor:EXEMPTIONS",
    syntax="irupgrade.dialects.sparse_tensor.syntax:SYNTAX",
    quirks="irupgrade.dialects.sparse_tensor.quirks:SparseTensorQuirks",
)
