"""The pdl_interp dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="pdl_interp",
    schema=shipped("pdl_interp.json"),
    tablegen=["Dialect/PDLInterp/IR/PDLInterpOps.td"],
    after=["func", "pdl"],
    steps="irupgrade.migrations.pdl_interp:STEPS",
    syntax="irupgrade.dialects.pdl_interp.syntax:SYNTAX",
)
