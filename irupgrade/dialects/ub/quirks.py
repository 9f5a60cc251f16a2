"""What the core has to know of the ub dialect, and its schema does not say."""

from __future__ import annotations

from typing import ClassVar

from irupgrade import ir
from irupgrade.schema.quirks import Quirks

POISON = ir.DialectAttr("ub", ("poison",))


class UbQuirks(Quirks):
    implied_attributes: ClassVar = {"value": POISON}
