"""The complex dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="complex",
    schema=shipped("complex.json"),
    is_core=True,
    tablegen=["Dialect/Complex/IR/ComplexOps.td", "Dialect/Complex/IR/ComplexAttributes.td"],
    expansions="irupgrade.migrations.complex.expansions:EXPANSIONS",
    quirks="irupgrade.dialects.complex.quirks:ComplexQuirks",
)
