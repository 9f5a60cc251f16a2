"""The util dialect, of IREE."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="util",
    layouts=shipped("layouts/util.json"),
    versions="irupgrade.migrations.util:VERSIONS",
)
