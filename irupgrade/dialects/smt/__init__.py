"""The smt dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="smt",
    schema=shipped("smt.json"),
    since=21,
    tablegen=["Dialect/SMT/IR/SMT.td"],
    syntax="irupgrade.dialects.smt.syntax:SYNTAX",
)
