"""What the core has to know of the complex dialect, and its schema does not say."""

from __future__ import annotations

from irupgrade.schema.quirks import Quirks


class ComplexQuirks(Quirks):
    hints = ("fastmath",)
