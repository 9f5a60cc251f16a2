"""What an op looks like at a revision: the schema model, and loading and checking by it."""

from .load import find_schema, is_extension_op, is_foreign_op, load_schema, op_history, property_names
from .model import OpShape, segment_sizes_name
from .registry import dialect_names
from .scope import schema_cache, schemas_in_use

__all__ = [
    "OpShape",
    "dialect_names",
    "find_schema",
    "is_extension_op",
    "is_foreign_op",
    "load_schema",
    "op_history",
    "property_names",
    "schema_cache",
    "schemas_in_use",
    "segment_sizes_name",
]
