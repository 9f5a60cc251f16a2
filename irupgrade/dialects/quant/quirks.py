"""What the core has to know of the quant dialect, and its schema does not say."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import ClassVar

from irupgrade import ir
from irupgrade.schema.quirks import Quirks

from .types import storage_type

_SCALE = re.compile(r"(\d+\.\d*(?:[eE][-+]?\d+)?)(?::0\b)?")  # with a zero point that says nothing
_BLOCKS = re.compile(r"uniform\s*<[^,{]*:\s*\{")
_FLOAT_STORAGE = re.compile(r"\s*(?:uniform|any)\s*<\s*f\d")


class QuantQuirks(Quirks):
    type_kinds = ("QuantizedType",)
    cpp_constraints: ClassVar = {"quant::QuantizedType": "QuantizedType"}
    sample_types = tuple(
        ir.DialectType("quant", (f"uniform<{storage}:f32, 1.0>",)) for storage in ("u8", "i4", "i8", "i16", "i32")
    )

    def measure(self, type: ir.DialectType, quantity: str) -> int | None:
        storage = storage_type(type) if quantity == "storage" else None
        return storage.width if storage else None

    def later_spellings(self, type: ir.DialectType) -> Iterator[tuple[str, int]]:
        text = "".join(part.name if isinstance(part, ir.FloatType) else str(part) for part in type.body)
        if type.mnemonic == "quantile" or "quantile<" in text:
            yield "a quantile type", 23
        if _FLOAT_STORAGE.match(text):
            yield "a quantized type that is stored as floats", 23
        if _BLOCKS.match(text):
            yield "a sub-channel quantized type", 21

    def with_plain_numbers(self, text: str) -> str:
        if "!quant.uniform<" not in text or '"' in text:
            return text
        return _SCALE.sub(lambda found: repr(float(found[1])), text)
