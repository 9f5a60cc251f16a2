"""The shard dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="shard",
    schema=shipped("shard.json"),
    since=22,
    tablegen=["Dialect/Shard/IR/ShardOps.td"],
    after=["mesh"],
    steps="irupgrade.migrations.shard:STEPS",
    syntax="irupgrade.dialects.shard.syntax:SYNTAX",
)
