"""What the core has to know of the bufferization dialect, and its schema does not say."""

from __future__ import annotations

from irupgrade.schema.quirks import Quirks


class BufferizationQuirks(Quirks):
    hints = ("restrict", "writable", "read_only")  # without them, One-Shot Bufferize makes more copies
