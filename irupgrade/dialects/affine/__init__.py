"""The affine dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="affine",
    schema=shipped("affine.json"),
    is_core=True,
    tablegen=["Dialect/Affine/IR/AffineOps.td"],
    after=["scf"],
    steps="irupgrade.migrations.affine:STEPS",
    expansions="irupgrade.migrations.affine.expansions:EXPANSIONS",
    exemptions="irupgrade.migrations.affine:EXEMPTIONS",
    syntax="irupgrade.dialects.affine.syntax:SYNTAX",
    quirks="irupgrade.dialects.affine.quirks:AffineQuirks",
)
