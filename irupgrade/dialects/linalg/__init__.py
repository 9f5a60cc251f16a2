"""The linalg dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="linalg",
    schema=shipped("linalg.json"),
    is_core=True,
    tablegen=[
        "Dialect/Linalg/IR/LinalgOps.td",
        "Dialect/Linalg/IR/LinalgStructuredOps.td",
        "Dialect/Linalg/IR/LinalgRelayoutOps.td",
    ],
    after=["vector"],
    also={19: ["tensor"], 21: ["tensor"]},
    steps="irupgrade.migrations.linalg:STEPS",
    exemptions="irupgrade.migrations.linalg:EXEMPTIONS",
    expansions="irupgrade.migrations.linalg.expansions:EXPANSIONS",
    syntax="irupgrade.dialects.linalg.syntax:SYNTAX",
    quirks="irupgrade.dialects.linalg.quirks:LinalgQuirks",
)
