"""The stablehlo dialect, of StableHLO."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="stablehlo",
    layouts=shipped("layouts/stablehlo.json"),
    versions="irupgrade.migrations.stablehlo:VERSIONS",
    codec="irupgrade.dialects.stablehlo.codec:StablehloCodec",
)
