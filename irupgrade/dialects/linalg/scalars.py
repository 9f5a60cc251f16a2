"""The scalar ops that each release builds for the casts and the functions in the body of a named linalg op."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from irupgrade import ir
from irupgrade.ir.floats import FLOAT_FORMATS
from irupgrade.schema import op_history
from irupgrade.text.ops.fields import populated_defaults

_FIRST_WITH_BOOLEAN_LOGIC = 15
_FIRST_WITH_COMPLEX_ARITHMETIC = 15
_FIRST_WITH_ABSF = 16
_FIRST_WITH_COMPLEX_CASTS = 17
_FIRST_WITH_MAXIMUMF = 18
_FIRST_TO_CHECK_TYPES = 21
_FIRST_WITHOUT_UNSIGNED_FLOATS = 22

# For integers, for floats and for complex numbers.
_BINARY = {
    "add": ("arith.addi", "arith.addf", "complex.add"),
    "sub": ("arith.subi", "arith.subf", "complex.sub"),
    "mul": ("arith.muli", "arith.mulf", "complex.mul"),
    "div": ("arith.divsi", "arith.divf", "complex.div"),
    "div_unsigned": ("arith.divui", None, None),
    "max_signed": ("arith.maxsi", "arith.maximumf", None),
    "min_signed": ("arith.minsi", "arith.minimumf", None),
    "max_unsigned": ("arith.maxui", "arith.maximumf", None),
    "min_unsigned": ("arith.minui", "arith.minimumf", None),
    "powf": (None, "math.powf", None),
}
_BOOLEAN = {"add": "arith.ori", "mul": "arith.andi"}
_UNARY = {name: f"math.{name}" for name in ("exp", "log", "ceil", "floor", "round", "sqrt", "rsqrt", "tanh", "erf")}
_UNARY |= {name: f"math.{name}" for name in ("sin", "cos", "tan", "log10", "log1p", "log2")}
_UNARY |= {name: f"math.{name}" for name in ("acos", "acosh", "asin", "asinh", "atan", "atanh")}
_UNARY |= {"abs": "math.absf", "negf": "arith.negf"}
_EARLIER_NAMES = {
    "math.absf": (_FIRST_WITH_ABSF, "math.abs"),
    "arith.maximumf": (_FIRST_WITH_MAXIMUMF, "arith.maxf"),
    "arith.minimumf": (_FIRST_WITH_MAXIMUMF, "arith.minf"),
}

ARITIES = dict.fromkeys([*_UNARY, "reciprocal", "square"], 1) | dict.fromkeys(_BINARY, 2) | {"select": 3}


class NoBody(Exception):
    """Says why a release builds no body for an op."""


class ScalarBuilder:
    """Fills a block that has an argument for an element of each of `operands`."""

    def __init__(self, release: int, operands: Sequence[ir.Value]) -> None:
        self.release, self.region = release, ir.Region()
        self._block = self.region.add_block()
        self.arguments = [self._block.add_argument(self._element(each.type)) for each in operands]

    def _element(self, type: ir.Type) -> ir.Type:
        return type.element if isinstance(type, (ir.TensorType, ir.MemRefType)) else type

    def op(
        self, name: str, operands: Sequence[ir.Value], type: ir.Type, attributes: Mapping[str, ir.Attribute] = {}
    ) -> ir.Value:
        shape = op_history(name).get(self.release)
        defaults = populated_defaults(shape, self.release) if shape else {}
        op = ir.Op(name, operands, [type], {**defaults, **attributes})
        self._block.insert(op)
        return op.result

    def finish(self, value: ir.Value) -> ir.Region:
        self._block.insert(ir.Op("linalg.yield", [value]))
        return self.region

    def constant(self, value: ir.IntegerAttr | ir.FloatAttr) -> ir.Value:
        return self.op("arith.constant", [], value.type, {"value": value})

    def apply(self, function: str, *operands: ir.Value) -> ir.Value:
        """`function` is a case of the enums `UnaryFn`, `BinaryFn` and `TernaryFn`."""
        if ARITIES.get(function) != len(operands):
            raise NoBody(f"`{function}` is no function of {len(operands)} operands")
        type = operands[-1].type
        if function == "square" and isinstance(type, ir.FloatType):
            return self.apply("mul", *operands, *operands)
        if function == "reciprocal" and isinstance(type, ir.FloatType):
            return self.apply("div", self.constant(ir.FloatAttr.of(1, type)), *operands)
        name = self._op_name(function, type)
        if name is None:
            raise NoBody(f"`{function}` does not take elements of this type")
        since, earlier = _EARLIER_NAMES.get(name, (0, name))
        return self.op(name if self.release >= since else earlier, operands, type)

    def _op_name(self, function: str, type: ir.Type) -> str | None:
        is_checked = self.release >= _FIRST_TO_CHECK_TYPES
        if function == "select":
            return "arith.select"
        if function not in _BINARY:
            return _UNARY.get(function) if isinstance(type, ir.FloatType) or not is_checked else None
        for_integers, for_floats, for_complex = _BINARY[function]
        if isinstance(type, ir.FloatType):
            is_refused = function.endswith("_unsigned") and self.release >= _FIRST_WITHOUT_UNSIGNED_FLOATS
            return None if is_refused else for_floats
        if isinstance(type, ir.ComplexType):
            return for_complex if self.release >= _FIRST_WITH_COMPLEX_ARITHMETIC else None
        if type == ir.I1 and function in _BOOLEAN and self.release >= _FIRST_WITH_BOOLEAN_LOGIC:
            return _BOOLEAN[function]
        if is_checked and (not isinstance(type, ir.IntegerType) or (type == ir.I1 and function[:3] in ("sub", "div"))):
            return None
        return for_integers

    def cast(self, value: ir.Value, type: ir.Type, *, unsigned: bool = False) -> ir.Value:
        """A value for which the release knows no cast stays as it is."""
        source = value.type
        if source == type:
            return value
        if isinstance(type, ir.ComplexType) and self.release >= _FIRST_WITH_COMPLEX_CASTS:
            return self._to_complex(value, type, unsigned)
        name = _cast_name(source, type, "ui" if unsigned else "si")
        return self.op(name, [value], type) if name else value

    def _to_complex(self, value: ir.Value, type: ir.ComplexType, unsigned: bool) -> ir.Value:
        source, element = value.type, type.element
        if not isinstance(element, ir.FloatType):
            return value
        if isinstance(source, ir.ComplexType):
            parts = [self.op(name, [value], source.element) for name in ("complex.re", "complex.im")]
            parts = [self.cast(each, element) for each in parts]
        else:
            parts = [self.cast(value, element, unsigned=unsigned), self.constant(ir.FloatAttr.of(0, element))]
        return self.op("complex.create", parts, type)


def _cast_name(source: ir.Type, target: ir.Type, sign: str) -> str | None:
    match source, target:
        case ir.FloatType(), ir.IntegerType():
            return f"arith.fpto{sign}"
        case ir.IntegerType(), ir.FloatType():
            return f"arith.{sign}tofp"
        case ir.IndexType(), ir.IntegerType():
            return "arith.index_cast"
        case ir.IntegerType(old), ir.IntegerType(new) if old != new:
            return f"arith.ext{sign}" if old < new else "arith.trunci"
        case ir.FloatType(one), ir.FloatType(other) if FLOAT_FORMATS[one].width != FLOAT_FORMATS[other].width:
            return "arith.extf" if FLOAT_FORMATS[one].width < FLOAT_FORMATS[other].width else "arith.truncf"
    return None
