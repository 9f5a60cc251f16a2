"""The math dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="math",
    schema=shipped("math.json"),
    is_core=True,
    tablegen=["Dialect/Math/IR/MathOps.td"],
    after=["index"],
    steps="irupgrade.migrations.math:STEPS",
    expansions="irupgrade.migrations.math.expansions:EXPANSIONS",
    quirks="irupgrade.dialects.math.quirks:MathQuirks",
)
