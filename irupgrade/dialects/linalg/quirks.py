"""What the core has to know of the linalg dialect, and its schema does not say."""

from __future__ import annotations

from irupgrade.schema.quirks import Quirks


class LinalgQuirks(Quirks):
    cached_attributes = ("linalg.memoized_indexing_maps",)
