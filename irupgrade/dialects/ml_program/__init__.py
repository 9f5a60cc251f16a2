"""The ml_program dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="ml_program",
    schema=shipped("ml_program.json"),
    is_core=True,
    tablegen=["Dialect/MLProgram/IR/MLProgramOps.td"],
    syntax="irupgrade.dialects.ml_program.syntax:SYNTAX",
)
