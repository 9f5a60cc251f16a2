"""`pad` comes to take its amounts as a shape, and its value always as an operand."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, StepRewriter, step

from .constant_values import required_integers
from .emitter import Emitter, replace_operand
from .quantization_info import take_zero_points
from .shape_operands import reshape_shape_operand
from .tensors import constant_integers, element_of, is_float, shape_of, with_shape


def _pad_value(op: ir.Op, emit: Emitter) -> ir.Value:
    """The explicit value, or else the zero point, as a tensor of rank 0. The op loses its zero point."""
    (zero_point,) = take_zero_points(op)
    if len(op.operands) > 2:
        return op.operands[2]
    return emit.const([0 if is_float(op.operands[0]) else zero_point], element_of(op.operands[0]), ())


def _become_tensor_pad(op: ir.Op, rewriter: StepRewriter) -> None:
    """A shape must be a constant, so amounts that are computed at run time need the tensor dialect."""
    data, padding = op.operands[:2]
    shape = shape_of(data)
    if shape is None or shape_of(op.result) is None or len(shape_of(padding) or ()) != 2:
        raise Blocked(
            "its padding is not a constant, and its ranks are not those that `tensor.pad` needs",
            "Make the padding a `tosa.const`, or give the op ranked types and a padding of shape [rank, 2].",
        )
    emit = Emitter.before(op, rewriter)
    build = emit.builder
    indices = [emit.index(at) for at in range(max(len(shape), 2))]

    def amount(axis: int, side: int) -> ir.Value:
        number = build.value("tensor.extract", [padding, indices[axis], indices[side]], element_of(padding))
        return build.value("arith.index_cast", [number], ir.INDEX)

    low, high = ([amount(axis, side) for axis in range(len(shape))] for side in (0, 1))
    fill = build.value("tensor.extract", [_pad_value(op, emit)], element_of(data))
    body = op.add_region().add_block()
    for _ in shape:
        body.add_argument(ir.INDEX, op.location)
    rewriter.at_end(body, op).op("tensor.yield", [fill])
    rewriter.set_segments(op, [[data], low, high])
    op.attributes.update(dict.fromkeys(["static_low", "static_high"], ir.i64_array([ir.DYNAMIC] * len(shape))))
    rewriter.rename(op, "tensor.pad")
    rewriter.warn(op, "its padding is not a constant, which TOSA no longer allows, so it becomes `tensor.pad`")


def _padding_as_pairs(op: ir.Op, rewriter: StepRewriter) -> None:
    if isinstance(op.operands[1].type, ir.TensorType):
        return
    amounts = required_integers(op.operands[1], "padding", rewriter)
    element = ir.I32 if all(each == ir.wrap_integer(each, ir.I32) for each in amounts) else ir.I64
    replace_operand(op, 1, Emitter.before(op, rewriter).const(amounts, element, (len(amounts) // 2, 2)), rewriter)


@step(
    "tosa.pad-padding-shape",
    release=20,
    upstream="123133",
    landed=("2025-01-16", "2025-01-25"),
    reason="The padding of `pad` goes from a tensor of pairs to a flat `!tosa.shape`.",
    ops=["tosa.pad"],
    covers=["padding"],
    back=_padding_as_pairs,
    example="""
        %padding = "tosa.const"() <{value = dense<[[1, 0], [1, 2]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
        %0 = "tosa.pad"(%x, %padding) : (tensor<2x3xf32>, tensor<2x2xi32>) -> tensor<3x6xf32>
    """,
)
def pad_padding_shape(op: ir.Op, rewriter: StepRewriter) -> None:
    if not isinstance(op.operands[1].type, ir.TensorType):
        return
    padding = constant_integers(op.operands[1], rewriter.module)
    if padding is not None:
        replace_operand(op, 1, Emitter.before(op, rewriter).const_shape(padding), rewriter)
    elif shape_of(op.operands[0]) == ():
        op.operands[1] = Emitter.before(op, rewriter).const_shape([])
    else:
        _become_tensor_pad(op, rewriter)


@step(
    "tosa.pad-value-required",
    release=21,
    upstream="129336",
    landed=("2025-03-03", "2025-03-19"),
    reason="`pad` needs an explicit value, and no longer takes it from a zero point.",
    ops=["tosa.pad"],
    covers=["pad_const"],
    back=NOTHING_TO_UNDO,
    example="""
        %padding = "tosa.const_shape"() <{value = dense<[1, 2]> : tensor<2xindex>}> : () -> !tosa.shape<2>
        %0 = "tosa.pad"(%x, %padding) <{quantization_info = #tosa.pad_quant<input_zp = -56>}>
            : (tensor<2xi8>, !tosa.shape<2>) -> tensor<5xi8>
    """,
)
def pad_value_required(op: ir.Op, rewriter: StepRewriter) -> None:
    op.operands[2:] = [_pad_value(op, Emitter.before(op, rewriter))]


def _reshape_value(op: ir.Op, shape: tuple[int, ...], rewriter: StepRewriter) -> None:
    emit, value = Emitter.before(op, rewriter), op.operands[2]
    constant = value.defining_op
    scalar = constant.attributes.get("value") if constant and constant.name == "tosa.const" else None
    if isinstance(scalar, ir.DenseElementsAttr):
        # Consumers look for a constant here, and do not see through a reshape.
        elements = ir.DenseElementsAttr(ir.TensorType(shape, scalar.type.element), scalar.data)
        reshaped = emit.builder.value("tosa.const", [], with_shape(value, shape), value=elements)
        replace_operand(op, 2, reshaped, rewriter)
    elif shape or not rewriter.target.has(reshape_shape_operand.id, reshape_shape_operand.release):
        op.operands[2] = emit.reshape(value, shape)
    else:
        # On the way down, the ops of this build keep their operand, and no later step would give it to this one.
        op.operands[2] = emit.builder.value("tosa.reshape", [value, emit.const_shape(())], with_shape(value, ()))


def _value_of_rank_zero(op: ir.Op, rewriter: StepRewriter) -> None:
    if len(op.operands) > 2 and shape_of(op.operands[2]) != ():
        _reshape_value(op, (), rewriter)


@step(
    "tosa.pad-value-rank",
    release=21,
    upstream="129156",
    landed=("2025-02-28", "2025-03-03"),
    reason="The value of `pad` goes from rank 0 to rank 1.",
    ops=["tosa.pad"],
    back=_value_of_rank_zero,
    example="""
        %padding = "tosa.const_shape"() <{value = dense<[1, 2]> : tensor<2xindex>}> : () -> !tosa.shape<2>
        %0 = "tosa.pad"(%x, %padding, %value) : (tensor<2xf32>, !tosa.shape<2>, tensor<f32>) -> tensor<5xf32>
    """,
)
def pad_value_rank(op: ir.Op, rewriter: StepRewriter) -> None:
    if len(op.operands) > 2 and shape_of(op.operands[2]) == ():
        _reshape_value(op, (1,), rewriter)
