"""Conversion between Python floats and the bit patterns of MLIR's float types."""

from __future__ import annotations

import math
import struct
from typing import Literal, NamedTuple


class FloatFormat(NamedTuple):
    exponent_bits: int
    fraction_bits: int
    bias: int
    # Where the values that are not finite lie: as in IEEE 754, a NaN of all ones, a NaN in place of -0, or nowhere.
    special: Literal["ieee", "all-ones", "negative-zero", "none"] = "ieee"
    signed: bool = True
    explicit_one: bool = False  # x87 stores the leading digit

    @property
    def width(self) -> int:
        return self.signed + self.exponent_bits + self.explicit_one + self.fraction_bits


FLOAT_FORMATS = {
    "f4E2M1FN": FloatFormat(2, 1, 1, "none"),
    "f6E2M3FN": FloatFormat(2, 3, 1, "none"),
    "f6E3M2FN": FloatFormat(3, 2, 3, "none"),
    "f8E3M4": FloatFormat(3, 4, 3),
    "f8E4M3": FloatFormat(4, 3, 7),
    "f8E4M3B11FNUZ": FloatFormat(4, 3, 11, "negative-zero"),
    "f8E4M3FN": FloatFormat(4, 3, 7, "all-ones"),
    "f8E4M3FNUZ": FloatFormat(4, 3, 8, "negative-zero"),
    "f8E5M2": FloatFormat(5, 2, 15),
    "f8E5M2FNUZ": FloatFormat(5, 2, 16, "negative-zero"),
    "f8E5M3FNU": FloatFormat(5, 3, 15, "all-ones", signed=False),
    "f8E8M0FNU": FloatFormat(8, 0, 127, "all-ones", signed=False),
    "bf16": FloatFormat(8, 7, 127),
    "f16": FloatFormat(5, 10, 15),
    "tf32": FloatFormat(8, 10, 127),
    "f32": FloatFormat(8, 23, 127),
    "f64": FloatFormat(11, 52, 1023),
    "f80": FloatFormat(15, 63, 16383, explicit_one=True),
    "f128": FloatFormat(15, 112, 16383),
}
_WIDEST_DECIMAL_EXPONENT = 5000
_NATIVE = {"f32": struct.Struct("<f"), "f64": struct.Struct("<d")}


def float_to_bits(value: float, name: str) -> int:
    """Round `value` to the float type `name`, to the nearest and ties to even, as MLIR's parser does."""
    if name in _NATIVE and abs(value) < 3e38:
        return int.from_bytes(_NATIVE[name].pack(value), "little")
    form = FLOAT_FORMATS[name]
    magnitude = _with_explicit_one(_magnitude_bits(abs(value), form), form)
    if not form.signed or (form.special == "negative-zero" and magnitude == 0):
        return magnitude
    return magnitude | (math.copysign(1, value) < 0) << (form.width - 1)


def decimal_to_bits(text: str, name: str) -> int:
    """For the IEEE types that are wider than f64, and so cannot go through a Python float."""
    from decimal import Context  # these are slow to import, and seldom needed
    from fractions import Fraction

    form = FLOAT_FORMATS[name]
    one, infinity = 1 << form.fraction_bits, ((1 << form.exponent_bits) - 1) << form.fraction_bits
    decimal = Context(prec=200, Emax=_WIDEST_DECIMAL_EXPONENT, Emin=-_WIDEST_DECIMAL_EXPONENT, traps=[]).create_decimal(
        text
    )
    magnitude = infinity if decimal.is_infinite() else 0
    if decimal.is_finite() and (value := abs(Fraction(decimal))):
        power = value.numerator.bit_length() - value.denominator.bit_length()
        exponent = max(power - (value < Fraction(2) ** power) + form.bias, 1)
        significand = round(value * Fraction(2) ** (form.fraction_bits + form.bias - exponent))
        magnitude = min((exponent - 1) * one + significand, infinity)
    return _with_explicit_one(magnitude, form) | decimal.is_signed() << (form.width - 1)


def _with_explicit_one(magnitude: int, form: FloatFormat) -> int:
    if not form.explicit_one:
        return magnitude
    exponent, fraction = divmod(magnitude, 1 << form.fraction_bits)
    return (exponent << 1 | bool(exponent)) << form.fraction_bits | fraction


def _magnitude_bits(value: float, form: FloatFormat) -> int:
    one = 1 << form.fraction_bits
    end = one << form.exponent_bits
    overflow = {"ieee": end - one, "all-ones": end - 1, "negative-zero": end, "none": end - 1}[form.special]
    if math.isnan(value) and form.special == "ieee":
        return overflow | one >> 1
    if not math.isfinite(value):
        return overflow
    if value == 0:
        return 0
    lowest = 1 if form.fraction_bits else 0  # with no fraction there are no subnormals
    exponent = max(math.frexp(value)[1] - 1 + form.bias, lowest)
    significand = round(math.ldexp(value, form.fraction_bits + form.bias - exponent))
    return max(0, min((exponent - 1) * one + significand, overflow))


def bits_to_float(bits: int, name: str) -> float:
    """The value of a bit pattern. Exact, except in the types wider than f64."""
    if name in _NATIVE:
        return float(_NATIVE[name].unpack(bits.to_bytes(_NATIVE[name].size, "little"))[0])
    form = FLOAT_FORMATS[name]
    one, top = 1 << form.fraction_bits, (1 << form.exponent_bits) - 1
    sign = -1.0 if form.signed and bits >> (form.width - 1) else 1.0
    exponent, fraction = bits >> (form.fraction_bits + form.explicit_one) & top, bits & (one - 1)
    if form.special == "ieee" and exponent == top:
        return math.nan if fraction else sign * math.inf
    if form.special == "all-ones" and (exponent, fraction) == (top, one - 1):
        return math.nan
    if form.special == "negative-zero" and (sign, exponent, fraction) == (-1, 0, 0):
        return math.nan
    significand, exponent = (fraction + one, exponent) if exponent or not form.fraction_bits else (fraction, 1)
    try:
        return sign * math.ldexp(significand, exponent - form.bias - form.fraction_bits)
    except OverflowError:
        return sign * math.inf
