"""The mesh dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="mesh",
    schema=shipped("mesh.json"),
    tablegen=["Dialect/Mesh/IR/MeshOps.td"],
    after=["arith"],
    also={22: ["shard"]},
    steps="irupgrade.migrations.mesh:STEPS",
    syntax="irupgrade.dialects.mesh.syntax:SYNTAX",
)
