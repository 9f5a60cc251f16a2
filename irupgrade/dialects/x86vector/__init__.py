"""The x86vector dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="x86vector",
    schema=shipped("x86vector.json"),
    until=22,
    tablegen=["Dialect/X86Vector/X86Vector.td"],
    after=["llvm"],
    also={23: ["x86"]},
    steps="irupgrade.migrations.x86vector:STEPS",
    syntax="irupgrade.dialects.x86.syntax:SYNTAX",
)
