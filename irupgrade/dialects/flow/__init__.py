"""The flow dialect, of IREE."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="flow",
    layouts=shipped("layouts/flow.json"),
)
