"""What an op looks like at a revision: the schema model, and loading and checking by it."""

from .load import (
    dialect_names,
    find_schema,
    load_schema,
    op_history,
    property_names,
    schema_cache,
    schema_releases,
    schemas_in_use,
)
from .model import OpShape, segment_sizes_name

__all__ = [
    "OpShape",
    "dialect_names",
    "find_schema",
    "load_schema",
    "op_history",
    "property_names",
    "schema_cache",
    "schema_releases",
    "schemas_in_use",
    "segment_sizes_name",
]
