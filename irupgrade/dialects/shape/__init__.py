"""The shape dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="shape",
    schema=shipped("shape.json"),
    is_core=True,
    tablegen=["Dialect/Shape/IR/ShapeOps.td"],
    after=["linalg"],
    steps="irupgrade.migrations.shape:STEPS",
    exemptions="irupgrade.migrations.shape:EXEMPTIONS",
    expansions="irupgrade.migrations.shape.expansions:EXPANSIONS",
    syntax="irupgrade.dialects.shape.syntax:SYNTAX",
    quirks="irupgrade.dialects.shape.quirks:ShapeQuirks",
)
