"""Operands that the specification wants to be constants, and shapes, which in 1.0 always are."""

from __future__ import annotations

import operator
from collections.abc import Callable

from irupgrade import ir
from irupgrade.chain import Blocked, StepRewriter, step

from ..constant_values import elements_of, erase_abandoned, is_constant, only_makes_constants
from ..tensors import element_of, integer, shape_of
from .compliance import CONSTANT_OPERANDS
from .editing import Builder, become

_MAX_LOG2_SIZE = 63


def _natural(number: int, least: int = 0, most: int = 1 << _MAX_LOG2_SIZE) -> int:
    if not least <= number <= most:
        raise Blocked(f"its result for {number} is undefined", "Correct the shape.")
    return number


_ARITHMETIC: dict[str, Callable[..., int]] = {
    "tosa.add_shape": operator.add,
    "tosa.sub_shape": operator.sub,
    "tosa.mul_shape": operator.mul,
    "tosa.max_shape": max,
    "tosa.min_shape": min,
    "tosa.mod_shape": lambda left, right: _natural(left) % _natural(right, 1),
    "tosa.div_floor_shape": lambda left, right: _natural(left) // _natural(right, 1),
    "tosa.div_ceil_shape": lambda left, right: -(-_natural(left) // _natural(right, 1)),
    "tosa.exp2_shape": lambda size: 1 << _natural(size, 0, _MAX_LOG2_SIZE - 1),
    "tosa.log2_floor_shape": lambda size: _natural(size, 1).bit_length() - 1,
    "tosa.log2_ceil_shape": lambda size: (_natural(size, 1) - 1).bit_length(),
}
_SHAPE_OPS = (*_ARITHMETIC, "tosa.concat_shape", "tosa.slice_shape", "tosa.dim")


@step(
    "tosa.constant-operands",
    reason="Zero points, shifts, multipliers, tables and padding values are constants, and not computed from one.",
    ops=CONSTANT_OPERANDS,
    example="""
        %0 = "tosa.const"() <{values = dense<0> : tensor<i8>}> : () -> tensor<i8>
        %1 = "tosa.const_shape"() <{values = dense<1> : tensor<1xindex>}> : () -> !tosa.shape<1>
        %2 = "tosa.reshape"(%0, %1) : (tensor<i8>, !tosa.shape<1>) -> tensor<1xi8>
        %3 = "tosa.mul"(%x, %x, %2) : (tensor<4xf32>, tensor<4xf32>, tensor<1xi8>) -> tensor<4xf32>
    """,
)
def constant_operands(op: ir.Op, rewriter: StepRewriter) -> None:
    for position in CONSTANT_OPERANDS[op.name]:
        old = op.operands[position]
        if not is_constant(old) and (numbers := elements_of(old, rewriter.module)):
            shape = shape_of(old) if old.shaped_type.is_static else None
            op.operands[position] = Builder.before(op, rewriter).const(numbers, element_of(old), shape)
            erase_abandoned([old], rewriter, only_makes_constants)


def known_sizes(value: ir.Value, module: ir.Module, known: dict[ir.Value, list[int]]) -> list[int]:
    op = value.defining_op
    if value not in known:
        sizes = _computed(op, module, known) if op and op.name in _SHAPE_OPS else elements_of(value, module)
        if sizes is None:
            raise _known_only_at_run_time()
        known[value] = [int(each) for each in sizes]
    return known[value]


def _computed(op: ir.Op, module: ir.Module, known: dict[ir.Value, list[int]]) -> list[int]:
    if op.name == "tosa.dim":
        shape = shape_of(op.operands[0])
        if shape is None or shape[integer(op, "axis")] == ir.DYNAMIC:
            raise _known_only_at_run_time()
        return [shape[integer(op, "axis")]]
    operands = [known_sizes(each, module, known) for each in op.operands]
    if op.name == "tosa.concat_shape":
        return [size for each in operands for size in each]
    if op.name == "tosa.slice_shape":
        sizes, (start,), (length,) = operands
        return sizes[_natural(start) : start + _natural(length, 1, len(sizes) - start)]
    sizes = [_ARITHMETIC[op.name](*each) for each in zip(*operands, strict=True)]
    if any(abs(size) >> _MAX_LOG2_SIZE for size in sizes):
        raise Blocked("its result overflows", "Correct the shape.")
    return sizes


def _known_only_at_run_time() -> Blocked:
    return Blocked(
        "its shape is known only at run time, which needs the extension `shape` of TOSA 1.1.draft",
        "Export the model with static sizes, or keep it at 1.1.draft.",
    )


@step(
    "tosa.shape-arithmetic",
    reason="1.0 has no ops that compute shapes, so they become the constants that they yield.",
    ops=_SHAPE_OPS,
    example="""
        %0 = "tosa.dim"(%x) <{axis = 0 : i32}> : (tensor<4x1xf32>) -> !tosa.shape<1>
        %1 = "tosa.reshape"(%x, %0) : (tensor<4x1xf32>, !tosa.shape<1>) -> tensor<4xf32>
    """,
)
def shape_arithmetic(op: ir.Op, rewriter: StepRewriter) -> None:
    sizes, operands = _computed(op, rewriter.module, {}), [] if op.name == "tosa.dim" else op.operands
    become(op, "tosa.const_shape", [], rewriter, "axis")
    op.attributes["values"] = ir.dense_of(ir.TensorType((len(sizes),), ir.INDEX), sizes)
    erase_abandoned(operands, rewriter, lambda each: each.name in _SHAPE_OPS or only_makes_constants(each))
