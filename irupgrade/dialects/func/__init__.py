"""The func dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="func",
    schema=shipped("func.json"),
    is_core=True,
    tablegen=["Dialect/Func/IR/FuncOps.td"],
    after=["std"],
    also={15: ["builtin", "shape"]},
    steps="irupgrade.migrations.func:STEPS",
    syntax="irupgrade.dialects.func.syntax:SYNTAX",
    quirks="irupgrade.dialects.func.quirks:FuncQuirks",
)
