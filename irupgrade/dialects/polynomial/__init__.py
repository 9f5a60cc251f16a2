"""The polynomial dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="polynomial",
    schema=shipped("polynomial.json"),
    since=19,
    until=20,
    lives_downstream=True,
    tablegen=["Dialect/Polynomial/IR/Polynomial.td"],
    steps="irupgrade.migrations.polynomial:STEPS",
)
