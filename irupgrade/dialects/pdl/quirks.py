"""What no schema says of the pdl dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.schema.quirks import Quirks

from .types import element_of


class PdlQuirks(Quirks):
    def element_type(self, type: ir.DialectType) -> ir.Type:
        return element_of(type)
