"""What an op looks like at a revision: the schema model, and loading, extracting, comparing and checking by it."""

from .load import dialect_names, find_dialect, load_dialect, op_history, property_names, schema_releases
from .model import OpShape, segment_sizes_name

__all__ = [
    "OpShape",
    "dialect_names",
    "find_dialect",
    "load_dialect",
    "op_history",
    "property_names",
    "schema_releases",
    "segment_sizes_name",
]
