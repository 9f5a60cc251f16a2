"""The irdl dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="irdl",
    schema=shipped("irdl.json"),
    since=17,
    tablegen=["Dialect/IRDL/IR/IRDLOps.td"],
    steps="irupgrade.migrations.irdl:STEPS",
    exemptions="irupgrade.migrations.irdl:EXEMPTIONS",
    syntax="irupgrade.dialects.irdl.syntax:SYNTAX",
)
