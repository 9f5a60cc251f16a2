"""What the core has to know of the nvvm dialect, and its schema does not say."""

from irupgrade.schema.quirks import Quirks


class NvvmQuirks(Quirks):
    hints = ("range",)
