"""Native properties. The IR holds each as the attribute that generic syntax shows, and bytecode as a number."""

from __future__ import annotations

import re

from irupgrade import ir

from .load import load_dialect
from .model import PropertyShape


def native_attribute(number: int, shape: PropertyShape, dialect: str, release: int) -> ir.Attribute | None:
    """None if `number` is no value of the property."""
    if shape.enum is None:
        return {0: ir.FALSE, 1: ir.UNIT}.get(number)
    cases = load_dialect(dialect).enums.of(shape.enum)[release].cases
    names = [name for name, value in cases.items() if value and number & value == value]
    if number.bit_length() > max(cases.values()).bit_length():
        return None
    if shape.mnemonic is None:
        return ir.IntegerAttr(number, ir.I32)
    return ir.enum_attr(dialect, shape.mnemonic, ", ".join(names) or "none")


def native_number(attribute: ir.Attribute | None, shape: PropertyShape, dialect: str, release: int) -> int | None:
    """None if `attribute` is not how `release` shows the property."""
    if attribute is None:
        return 0
    if shape.enum is None:
        values: dict[ir.Attribute, int] = {ir.FALSE: 0, ir.TRUE: 1, ir.UNIT: 1}
        return values.get(attribute)
    if shape.mnemonic is None:
        return attribute.value if isinstance(attribute, ir.IntegerAttr) and attribute.value >= 0 else None
    if not isinstance(attribute, ir.DialectAttr) or attribute.mnemonic != shape.mnemonic:
        return None
    cases = load_dialect(dialect).enums.of(shape.enum)[release].cases
    names = set(re.findall(r"\w+", str(attribute.body[0]))[1:])
    return sum(cases[name] for name in names) if names <= cases.keys() else None
