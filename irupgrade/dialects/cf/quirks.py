"""What the core has to know of the cf dialect, and its schema does not say."""

from __future__ import annotations

from irupgrade.schema.quirks import Quirks


class CfQuirks(Quirks):
    hints = ("branch_weights",)
