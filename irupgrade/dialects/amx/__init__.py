"""The amx dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="amx",
    schema=shipped("amx.json"),
    until=22,
    tablegen=["Dialect/AMX/AMX.td"],
    also={23: ["x86"]},
    steps="irupgrade.migrations.amx:STEPS",
)
