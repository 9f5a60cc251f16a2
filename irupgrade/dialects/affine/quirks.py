"""What the core has to know of the affine dialect, and its schema does not say."""

from __future__ import annotations

from irupgrade.schema.quirks import Quirks


class AffineQuirks(Quirks):
    undeclared_attributes = ("condition", "map", "step", "dst_map", "src_map", "tag_map")
    hints = ("alignment",)
    ops_without_tablegen = tuple(
        {"name": name, "operands": [{"name": "operands", "count": "variadic"}], "parsed_in_cpp": True}
        for name in ("affine.dma_start", "affine.dma_wait")
    )
