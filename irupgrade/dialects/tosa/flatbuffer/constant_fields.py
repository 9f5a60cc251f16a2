"""Fields of 0.80 that are constant operands in MLIR: those of `pad`, `table` and `transpose`."""

from __future__ import annotations

from collections.abc import Callable

from irupgrade import ir

from .attributes import fitting, read_number, single_precision, zero_points_of
from .layout import Damaged, Record
from .tensor_types import stored_element

_PER_AXIS = 2


def _listed(numbers: list[int], element: ir.Type, name: str) -> ir.DenseElementsAttr:
    return ir.dense_of(ir.TensorType((len(numbers),), element), [fitting(each, element, name) for each in numbers])


def read_constants(name: str, record: Record, element: ir.Type) -> list[ir.DenseElementsAttr]:
    """The operands after the first, whose element type is given."""
    if name == "transpose":
        return [_listed(record["perms"], ir.I32, "perms")]
    if not isinstance(element, (ir.IntegerType, ir.FloatType)) or (name == "table" and element not in (ir.I8, ir.I16)):
        raise Damaged("its input is of a type that it does not take")
    if name == "table":
        return [_listed(record["table"], element, "table")]
    rank, rest = divmod(len(record["padding"]), _PER_AXIS)
    if rest:
        raise Damaged("`padding` does not have two numbers for each axis")
    value = record["pad_const_int"]
    if isinstance(element, ir.FloatType):
        value = read_number(bytes(record["pad_const_fp"]), ir.F32, "pad_const_fp").value
    padding = ir.dense_of(ir.TensorType((rank, _PER_AXIS), ir.I32), record["padding"])
    return [padding, ir.dense_of(ir.TensorType((), element), [value])]


def write_constants(op: ir.Op, elements_of: Callable[[ir.Value], ir.DenseElementsAttr]) -> Record:
    numbers = ir.integers_of(elements_of(op.operands[1]))
    if numbers is None:
        raise ir.Malformed("its second operand does not hold integers")
    if op.name != "tosa.pad":
        return {"perms" if op.name == "tosa.transpose" else "table": numbers}
    integer, real = zero_points_of(op).get("input_zp", 0), 0.0
    if len(op.operands) > 2:
        value = elements_of(op.operands[2])
        integer, real = (ir.integers_of(value) or [0])[0], (ir.floats_of(value) or [0.0])[0]
    if isinstance(stored_element(op.operands[0].type), ir.FloatType):
        integer = 0
    return {"padding": numbers, "pad_const_int": integer, "pad_const_fp": single_precision(real)}
