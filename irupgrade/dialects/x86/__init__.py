"""The x86 dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="x86",
    schema=shipped("x86.json"),
    since=23,
    tablegen=["Dialect/X86/X86.td"],
    syntax="irupgrade.dialects.x86.syntax:SYNTAX",
)
