"""The mesh dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="mesh",
    schema=shipped("mesh.json"),
    since=18,
    until=21,
    tablegen=["Dialect/Mesh/IR/MeshOps.td"],
    after=["arith"],
    also={22: ["shard"]},
    steps="irupgrade.migrations.mesh:STEPS",
    syntax="irupgrade.dialects.mesh.syntax:SYNTAX",
)
