"""Making and reading `arith.constant`, for the steps of any dialect."""

import math
from collections.abc import Sequence

from irupgrade import ir
from irupgrade.chain import Blocked
from irupgrade.ir.dense import from_bits

_FLOAT_IDENTITIES = {
    "arith.addf": -0.0,  # 0.0 + -0.0 is 0.0, so only this zero leaves every number alone
    "arith.mulf": 1.0,
    "arith.maximumf": -math.inf,
    "arith.minimumf": math.inf,
    "arith.maxf": -math.inf,
    "arith.minf": math.inf,
    "arith.maxnumf": math.nan,
    "arith.minnumf": math.nan,
}
_SMALLEST_EXPONENTS: dict[ir.Type, int] = {ir.F16: -14, ir.BF16: -126, ir.F32: -126, ir.F64: -1022}


def splat_constant(builder: ir.Builder, type: ir.Type, number: float) -> ir.Value:
    """A scalar, or a vector or tensor that holds `number` throughout."""
    element = ir.element_of(type)
    scalar: ir.Attribute
    if isinstance(element, ir.FloatType):
        scalar = ir.FloatAttr.of(number, element)
        bits = scalar.bits
    else:
        bits = ir.wrap_integer(int(number), element)
        scalar = ir.IntegerAttr(bits, element)
    value = from_bits(type, [bits]) if isinstance(type, ir.ShapedType) else scalar
    return builder.value("arith.constant", (), type, value=value)


def identity_of(combiner: str, element: ir.Type) -> float | None:
    """The number that the op named `combiner` leaves others alone with; None if it does not take such elements."""
    if isinstance(element, ir.FloatType):
        return _FLOAT_IDENTITIES.get(combiner)
    width = ir.integer_width(element)
    if not width:
        return None
    sign_bit = 1 << (width - 1)
    return {
        **dict.fromkeys(["arith.addi", "arith.maxui", "arith.ori", "arith.xori"], 0),
        **dict.fromkeys(["arith.andi", "arith.minui"], -1),
        "arith.muli": 1,
        "arith.maxsi": -sign_bit,
        "arith.minsi": sign_bit - 1,
    }.get(combiner)


def constant_integer(value: ir.Value) -> int | None:
    op = value.defining_op
    number = op.attributes.get("value") if op and op.name == "arith.constant" else None
    return number.value if isinstance(number, ir.IntegerAttr) else None


def index_values(builder: ir.Builder, static: Sequence[int], dynamic: Sequence[ir.Value]) -> list[ir.Value]:
    """A list of constants and operands, all as operands."""
    operands = iter(dynamic)
    if static.count(ir.DYNAMIC) != len(dynamic):
        raise ir.Malformed("its operands do not match its dynamic entries")
    return [next(operands) if each == ir.DYNAMIC else splat_constant(builder, ir.INDEX, each) for each in static]


def smallest_normal(element: ir.Type) -> float:
    if element not in _SMALLEST_EXPONENTS:
        raise Blocked("its older form is known only for f16, bf16, f32 and f64")
    return math.ldexp(1, _SMALLEST_EXPONENTS[element])
