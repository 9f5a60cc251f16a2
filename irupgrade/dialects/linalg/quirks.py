"""What the core has to know of the linalg dialect, and its schema does not say."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.schema.quirks import Quirks


class LinalgQuirks(Quirks):
    cached_attributes = ("linalg.memoized_indexing_maps",)

    def is_implied(self, op: ir.Op, name: str) -> bool:
        from .named import default_maps  # slow to import, and only a downgrade needs it

        return name == "indexing_maps" and op.name.endswith("matmul") and op.attributes[name] == default_maps(op)
