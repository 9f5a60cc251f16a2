"""The torch dialect, of torch-mlir."""

from irupgrade.schema.dialect import Dialect
from irupgrade.schema.registry import shipped

DIALECT = Dialect(
    name="torch",
    layouts=shipped("layouts/torch.json"),
    versions="irupgrade.migrations.torch:VERSIONS",
)
