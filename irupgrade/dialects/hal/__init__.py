"""The hal dialect, of IREE."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="hal",
    layouts=shipped("layouts/hal.json"),
    versions="irupgrade.migrations.hal:VERSIONS",
)
