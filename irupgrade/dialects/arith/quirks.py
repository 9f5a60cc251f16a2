"""What the core has to know of the arith dialect, and its schema does not say."""

from __future__ import annotations

from irupgrade.schema.quirks import Quirks


class ArithQuirks(Quirks):
    hints = ("fastmath", "isExact", "nonNeg", "overflowFlags")
