"""The quant dialect."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="quant",
    schema=shipped("quant.json"),
    is_core=True,
    tablegen=["Dialect/Quant/**/QuantOps.td"],
    after=["shape"],
    steps="irupgrade.migrations.quant:STEPS",
    codec="irupgrade.dialects.quant.bytecode:QuantCodec",
    quirks="irupgrade.dialects.quant.quirks:QuantQuirks",
)
