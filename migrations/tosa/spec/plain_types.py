"""The specification has only signless integers. Signs and quantisation are in operands and attributes."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import Blocked, StepRewriter, step

from ..constants import with_element_type
from ..tensors import (
    element_of,
    has_quantized_type,
    is_float,
    is_true,
    is_unsigned,
    shape_of,
    stored_element,
    width_of,
    with_element,
)
from .editing import Builder

MOVING_OPS = tuple(
    f"tosa.{name}" for name in ("concat", "identity", "pad", "reshape", "reverse", "slice", "tile", "transpose")
)

_BLIND_TO_SIGNS = {
    *MOVING_OPS,
    *(f"tosa.{name}" for name in ("add", "sub", "equal", "select", "const", "gather", "scatter")),
    *(f"tosa.bitwise_{name}" for name in ("and", "not", "or", "xor")),
    *("tosa.logical_left_shift", "tosa.logical_right_shift", "tosa.cond_if", "tosa.while_loop", "tosa.yield"),
}
_CONVERSIONS = ("quant.scast", "tensor.bitcast")
_REMEDY = "Export the model with signed integers, or convert with `rescale` where it enters and leaves."


def _plain_type(value: ir.Value) -> ir.Type:
    stored = stored_element(value)
    if not isinstance(stored, ir.IntegerType) or not isinstance(value.type, ir.TensorType):
        return value.type
    return (
        value.type
        if element_of(value) == ir.IntegerType(stored.width)
        else with_element(value, ir.IntegerType(stored.width))
    )


def _convert(builder: ir.Builder, value: ir.Value, type: ir.Type) -> ir.Value:
    is_quantized = isinstance(ir.element_of(type), ir.DialectType) or has_quantized_type(value)
    return builder.value("quant.scast" if is_quantized else "tensor.bitcast", [value], type)


def _is_from_tosa(value: ir.Value) -> bool:
    owner = value.owner
    op = owner.parent.parent if isinstance(owner, ir.Block) and owner.parent else owner
    return isinstance(op, ir.Op) and op.dialect == "tosa"


def _zero_extend(op: ir.Op, rewriter: StepRewriter) -> None:
    """A cast extends the sign, so the high bits are cleared afterwards."""
    emit, (value,) = Builder.before(op, rewriter), op.operands
    wide = emit.cast(_convert(emit.builder, value, _plain_type(value)), ir.I32)
    op.operands = [emit.elementwise("tosa.bitwise_and", [wide, emit.scalar((1 << width_of(value)) - 1, ir.I32, value)])]


@step(
    "tosa.unsigned-arithmetic",
    reason="Only `rescale` can take an integer for unsigned, and a `cast` extends the sign.",
    ops=["tosa.*"],
    example='%0 = "tosa.cast"(%x) : (tensor<4xui8>) -> tensor<4xf32>',
)
def unsigned_arithmetic(op: ir.Op, rewriter: StepRewriter) -> None:
    values = [*op.operands, *op.results]
    if op.name == "tosa.cast" and any(map(has_quantized_type, values)):
        raise Blocked(
            "it does not say whether it converts a quantised type's integers or what they stand for",
            "Use `rescale`, or `quant.scast` and a cast of the integers.",
        )
    if op.name == "tosa.custom" and any(_plain_type(each) != each.type for each in values):
        raise Blocked("its meaning may depend on a quantised or signed type, which the specification lacks", _REMEDY)
    if op.name in _BLIND_TO_SIGNS or not any(map(is_unsigned, values)):
        return
    if op.name == "tosa.rescale":
        for value, flag in ((op.operands[0], "input_unsigned"), (op.result, "output_unsigned")):
            if is_unsigned(value) and not is_true(op, flag):
                raise Blocked(f"its type is unsigned, and `{flag}` is false", "Correct one of the two.")
    elif op.name != "tosa.cast" or is_float(op.operands[0]):
        raise Blocked("it computes with unsigned integers, which the specification does not have", _REMEDY)
    elif is_unsigned(op.operands[0]):
        source = width_of(op.operands[0])
        if is_float(op.result) or width_of(op.result) > source:
            if source >= 32 or shape_of(op.operands[0]) is None:
                raise Blocked("it widens an unsigned integer, which the specification cannot", _REMEDY)
            _zero_extend(op, rewriter)


def _retype(value: ir.Value, builder: ir.Builder, rewriter: StepRewriter) -> None:
    old, value.type = value.type, _plain_type(value)
    converted = None
    for user in dict.fromkeys(rewriter.users(value)) if old != value.type else ():
        if user.name in _CONVERSIONS and user.result.type == value.type:
            rewriter.replace(user, [value])
        elif user.dialect != "tosa":
            converted = converted or _convert(builder, value, old)
            user.operands = [converted if each is value else each for each in user.operands]


def _plain_operand(value: ir.Value, op: ir.Op, rewriter: StepRewriter) -> ir.Value:
    """What TOSA ops make changes type where it is made."""
    if _plain_type(value) == value.type or _is_from_tosa(value):
        return value
    maker = value.defining_op
    if maker and maker.name in _CONVERSIONS and maker.operands[0].type == _plain_type(value):
        rewriter.erase_if_unused(maker)
        return maker.operands[0]
    return _convert(rewriter.before(op), value, _plain_type(value))


@step(
    "tosa.signless-types",
    reason="Quantised, signed and unsigned elements become signless. Other dialects' ops and functions keep theirs.",
    ops=["tosa.*"],
    example="""
        %0 = "tosa.identity"(%x) : (tensor<4x!quant.uniform<i8:f32, 0.5>>) -> tensor<4x!quant.uniform<i8:f32, 0.5>>
    """,
)
def signless_types(op: ir.Op, rewriter: StepRewriter) -> None:
    blocks = [block for region in op.regions for block in region.blocks]
    values = [*op.operands, *op.results, *(each for block in blocks for each in block.arguments)]
    if all(_plain_type(each) == each.type for each in values):
        return
    op.operands = [_plain_operand(each, op, rewriter) for each in op.operands]
    for result in op.results:
        _retype(result, rewriter.after(op), rewriter)
    for block in blocks:
        for argument in block.arguments:
            _retype(argument, rewriter.at_start(block, op), rewriter)
    if op.name == "tosa.const":
        op.attributes["values"] = with_element_type(op.attributes["values"], element_of(op.result))
    for name in ("min_val", "max_val") if op.name == "tosa.clamp" else ():
        op.attributes[name] = ir.IntegerAttr(op.attribute(name, ir.IntegerAttr).value, element_of(op.result))
