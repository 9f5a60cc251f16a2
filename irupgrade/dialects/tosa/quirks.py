"""What the core has to know of the tosa dialect, and its schema does not say."""

from __future__ import annotations

import re
from typing import ClassVar

from irupgrade import ir
from irupgrade.schema.quirks import Quirks

_SHAPE = re.compile(r"shape<\s*(\d{1,9})\s*>")


class TosaQuirks(Quirks):
    hints = ("local_bound",)  # it picks the error bound that a result is tested against
    cpp_constraints: ClassVar = {"tosa::isa_tosa_shape_type($)": "!tosa.shape"}

    def measure(self, type: ir.DialectType, quantity: str) -> int | None:
        found = _SHAPE.fullmatch(str(type.body[0])) if quantity == "rank" and len(type.body) == 1 else None
        return int(found[1]) if found else None
