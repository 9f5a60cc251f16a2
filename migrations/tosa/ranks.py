"""What verifiers came to demand of ranks."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import Blocked, StepRewriter, step

from .emitter import Emitter, reshape_result, wrap_result
from .tensors import REDUCTIONS, integer, shape_of, with_shape

BINARY = tuple(
    f"tosa.{name}"
    for name in (
        *("add", "sub", "mul", "int_div", "pow", "maximum", "minimum", "equal", "greater", "greater_equal"),
        *("arithmetic_right_shift", "logical_left_shift", "logical_right_shift"),
        *("bitwise_and", "bitwise_or", "bitwise_xor", "logical_and", "logical_or", "logical_xor"),
    )
)
UNARY = tuple(
    f"tosa.{name}"
    for name in (
        *("abs", "bitwise_not", "ceil", "clamp", "clz", "cos", "erf", "exp", "floor", "log", "logical_not"),
        *("negate", "reciprocal", "rsqrt", "sigmoid", "sin", "tanh"),
    )
)


def broadcast_operands(op: ir.Op) -> list[ir.Value]:
    """The operands of an elementwise op, without a shift or zero points."""
    return op.operands[: 3 if op.name == "tosa.select" else 2 if op.name in BINARY else 1]


def _with_leading_ones(emit: Emitter, value: ir.Value, rank: int) -> ir.Value:
    shape = shape_of(value)
    if shape is None or len(shape) == rank:
        return value
    added = rank - len(shape)
    expanded = (1,) * added + shape
    if shape.count(ir.DYNAMIC) < 2:
        return emit.reshape(value, expanded)
    # `tosa.reshape` can infer only one size.
    build = emit.builder
    axes = [ir.IntegerAttr(axis, ir.INDEX) for axis, size in enumerate(shape) if size == ir.DYNAMIC]
    sizes = [
        build.value("tensor.dim", [value, build.value("arith.constant", [], ir.INDEX, value=axis)], ir.INDEX)
        for axis in axes
    ]
    groups = [range(added + 1), *([axis] for axis in range(added + 1, rank))]
    return build.value(
        "tensor.expand_shape",
        [value, *sizes],
        with_shape(value, expanded),
        reassociation=ir.ArrayAttr(tuple(map(ir.integer_list, groups))),
        static_output_shape=ir.i64_array(expanded),
    )


@step(
    "tosa.equal-ranks",
    release=20,
    upstream="104501",
    reason="The operands and the result of an elementwise op must have equal ranks.",
    ops=[*BINARY, *UNARY, "tosa.select"],
    covers=["SameOperandsAndResultRank"],
    example='%0 = "tosa.add"(%x, %y) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>',
)
def equal_ranks(op: ir.Op, rewriter: StepRewriter) -> None:
    operands, result = broadcast_operands(op), shape_of(op.result)
    ranks = {len(shape) for shape in (*map(shape_of, operands), result) if shape is not None}
    if len(ranks) < 2:
        return
    emit, rank = Emitter.before(op, rewriter), max(ranks)
    op.operands[: len(operands)] = [_with_leading_ones(emit, value, rank) for value in operands]
    if result is not None:
        reshape_result(op, rewriter, (1,) * (rank - len(result)) + result)


@step(
    "tosa.reduce-keeps-rank",
    release=18,
    reason="A reduction's axis must be one of its input's, and must stay in the result with size 1.",
    ops=REDUCTIONS,
    example='%0 = "tosa.reduce_sum"(%x) <{axis = 1 : i64}> : (tensor<2x3xf32>) -> tensor<2xf32>',
)
def reduce_keeps_rank(op: ir.Op, rewriter: StepRewriter) -> None:
    shape, result, axis = shape_of(op.operands[0]), shape_of(op.result), integer(op, "axis")
    if axis < 0 or (shape is not None and axis >= max(len(shape), 1)):
        raise Blocked(f"its input has no axis {axis}", "Older releases did not check this. Correct the axis.")
    if shape and result is not None and (len(result) != len(shape) or result[axis] not in (1, ir.DYNAMIC)):
        reshape_result(op, rewriter, (*shape[:axis], 1, *shape[axis + 1 :]))


@step(
    "tosa.at-least-rank-one",
    release=21,
    upstream="131335",
    reason="Ops that work along axes no longer take tensors of rank 0.",
    ops=[
        *REDUCTIONS,
        *(f"tosa.{name}" for name in ("argmax", "concat", "pad", "reverse", "slice", "tile", "transpose")),
        "tosa.reduce_product",
    ],
    covers=["input", "input1", "output"],
    example='%0 = "tosa.reduce_sum"(%x) <{axis = 0 : i32}> : (tensor<f32>) -> tensor<f32>',
)
def at_least_rank_one(op: ir.Op, rewriter: StepRewriter) -> None:
    if shape_of(op.operands[0]) != ():
        return
    emit = Emitter.before(op, rewriter)
    data = op.operands if op.name == "tosa.concat" else op.operands[:1]
    op.operands[: len(data)] = [emit.reshape(value, (1,)) for value in data]
    if op.name == "tosa.slice":
        del op.operands[1:]
        op.attributes.update(start=ir.i64_array([0]), size=ir.i64_array([1]))
    elif op.name == "tosa.transpose":
        op.attributes.pop("perms", None)
        _set_second_operand(op, emit.const([0], ir.I32), rewriter)
    elif op.name in ("tosa.pad", "tosa.tile"):
        _set_second_operand(op, emit.const_shape([0, 0] if op.name == "tosa.pad" else [1]), rewriter)
    if op.name != "tosa.argmax" and shape_of(op.result) == ():
        wrap_result(op, rewriter, with_shape(op.result, (1,)), lambda after, value: after.reshape(value, ()))


def _set_second_operand(op: ir.Op, value: ir.Value, rewriter: StepRewriter) -> None:
    for old in op.operands[1:2]:
        if (constant := old.defining_op) and constant.name.startswith("tosa.const"):
            rewriter.erase_if_unused(constant)
    op.operands[1:2] = [value]
