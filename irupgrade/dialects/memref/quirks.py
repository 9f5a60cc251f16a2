"""What the core has to know of the memref dialect, and its schema does not say."""

from __future__ import annotations

from irupgrade.schema.quirks import Quirks


class MemRefQuirks(Quirks):
    hints = ("nontemporal", "alignment", "invariant")  # of `load` and `store`
