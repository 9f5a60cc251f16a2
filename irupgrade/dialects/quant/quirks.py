"""What the core has to know of the quant dialect, and its schema does not say."""

from __future__ import annotations

import re
from typing import ClassVar

from irupgrade import ir
from irupgrade.schema.quirks import Quirks

from .types import storage_type

_SCALE = re.compile(r"(\d+\.\d*(?:[eE][-+]?\d+)?)(?::0\b)?")  # with a zero point that says nothing


class QuantQuirks(Quirks):
    type_kinds = ("QuantizedType",)
    cpp_constraints: ClassVar = {"quant::QuantizedType": "QuantizedType"}
    sample_types = tuple(
        ir.DialectType("quant", (f"uniform<{storage}:f32, 1.0>",)) for storage in ("u8", "i4", "i8", "i16", "i32")
    )

    def measure(self, type: ir.DialectType, quantity: str) -> int | None:
        storage = storage_type(type) if quantity == "storage" else None
        return storage.width if storage else None

    def with_plain_numbers(self, text: str) -> str:
        if "!quant.uniform<" not in text or '"' in text:
            return text
        return _SCALE.sub(lambda found: repr(float(found[1])), text)
