"""The ptr dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="ptr",
    schema=shipped("ptr.json"),
    since=19,
    tablegen=["Dialect/Ptr/IR/PtrOps.td"],
    steps="irupgrade.migrations.ptr:STEPS",
    syntax="irupgrade.dialects.ptr.syntax:SYNTAX",
)
