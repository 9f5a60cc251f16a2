"""Comparisons, selects and the like, for the expansions of any dialect."""

from dataclasses import replace

from irupgrade import ir
from irupgrade.chain import Blocked

from .constants import splat_constant

INTEGER_PREDICATES = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
_FLOAT_PREDICATES = (
    "false",
    "oeq",
    "ogt",
    "oge",
    "olt",
    "ole",
    "one",
    "ord",
    "ueq",
    "ugt",
    "uge",
    "ult",
    "ule",
    "une",
    "uno",
)


def with_element(type: ir.Type, element: ir.Type) -> ir.Type:
    return replace(type, element=element) if isinstance(type, ir.ShapedType) else element


def constant_like(build: ir.Builder, type: ir.Type, number: float) -> ir.Value:
    if isinstance(type, ir.ShapedType) and not type.is_static:
        raise Blocked("its older form needs a constant, and none has a dynamic shape", "Bufferize or tile it first.")
    return splat_constant(build, type, number)


def same_type(build: ir.Builder, name: str, *operands: ir.Value) -> ir.Value:
    """An op whose result has the type of its operands."""
    return build.value(name, operands, operands[0].type)


def cast(build: ir.Builder, name: str, value: ir.Value, element: ir.Type) -> ir.Value:
    type = with_element(value.type, element)
    return value if type == value.type else build.value(name, [value], type)


def compare(build: ir.Builder, predicate: str, left: ir.Value, right: ir.Value) -> ir.Value:
    is_float = isinstance(ir.element_of(left.type), ir.FloatType)
    name, predicates = ("arith.cmpf", _FLOAT_PREDICATES) if is_float else ("arith.cmpi", INTEGER_PREDICATES)
    number = ir.IntegerAttr(predicates.index(predicate))
    return build.value(name, [left, right], with_element(left.type, ir.I1), predicate=number)


def is_nan(build: ir.Builder, value: ir.Value) -> ir.Value:
    return compare(build, "uno", value, value)


def select(build: ir.Builder, condition: ir.Value, if_true: ir.Value, if_false: ir.Value) -> ir.Value:
    return build.value("arith.select", [condition, if_true, if_false], if_true.type)


def without_nan(build: ir.Builder, left: ir.Value, right: ir.Value) -> list[ir.Value]:
    """Each with the other in place of a NaN. Their `maximumf` is the `maxnumf` of the two."""
    return [select(build, is_nan(build, one), other, one) for one, other in ((left, right), (right, left))]
