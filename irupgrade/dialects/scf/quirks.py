"""What the core has to know of the scf dialect, and its schema does not say."""

from __future__ import annotations

from irupgrade.schema.quirks import Quirks


class ScfQuirks(Quirks):
    hints = ("mapping", "no_inline")
