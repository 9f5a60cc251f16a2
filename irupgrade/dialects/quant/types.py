"""The little that others need to know about the quant dialect's types, which are held as text."""

from __future__ import annotations

import re

from irupgrade.ir import DialectType, IntegerType, Type

_STORAGE = re.compile(r"\s*\w+\s*<\s*(si|ui|i|u)(\d{1,4})")


def is_quantized(type: object) -> bool:
    return isinstance(type, DialectType) and type.dialect == "quant"


def storage_type(type: Type) -> IntegerType | None:
    """i8 for `!quant.uniform<i8:f32, ...>` and ui8 for `!quant.uniform<u8:f32, ...>`."""
    if not isinstance(type, DialectType) or not is_quantized(type):
        return None
    found = _STORAGE.match("".join(part for part in type.body if isinstance(part, str)))
    return IntegerType(int(found[2]), "u" if found[1].startswith("u") else "") if found else None


def is_per_axis(type: Type) -> bool:
    """Whether it lists scales, in braces."""
    return isinstance(type, DialectType) and is_quantized(type) and any("{" in str(part) for part in type.body[:1])
