"""How a `cast` to an integer rounds halves."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import StepRewriter, step
from irupgrade.ir.floats import FLOAT_FORMATS

from .constant_values import elements_of, erase_abandoned
from .emitter import Emitter, wrap_result
from .tensors import element_of, is_float, shape_of, width_of, with_element

_ROUNDING_OPS = ("tosa.floor", "tosa.ceil")


def _is_whole(value: ir.Value) -> bool:
    op = value.defining_op
    if op is not None and op.name == "tosa.select":
        return all(map(_is_whole, op.operands[1:]))
    return op is not None and op.name in _ROUNDING_OPS


def _rounds(op: ir.Op) -> bool:
    return is_float(op.operands[0]) and not is_float(op.result) and width_of(op.result) > 1


def _operands_of(value: ir.Value, name: str) -> list[ir.Value]:
    op = value.defining_op
    return op.operands if op and op.name == name else []


def _before_rounding_away(value: ir.Value, module: ir.Module) -> ir.Value | None:
    """The number that `value` is rounded from, if that is done with the ops that the step creates."""
    match _operands_of(value, "tosa.select"):
        case [is_negative, below, above]:
            compared = _operands_of(is_negative, "tosa.greater")[::-1]
            lowered = [each for moved in _operands_of(below, "tosa.ceil") for each in _operands_of(moved, "tosa.sub")]
            raised = [each for moved in _operands_of(above, "tosa.floor") for each in _operands_of(moved, "tosa.add")]
            pairs = [each for each in (compared, lowered, raised) if len(each) == 2 and each[:1] == compared[:1]]
            if [elements_of(constant, module) for _, constant in pairs] == [[0.0], [0.5], [0.5]]:
                return compared[0]
    return None


def _is_odd(emit: Emitter, whole: ir.Value) -> ir.Value:
    factors = [whole, emit.scalar(0.5, element_of(whole), whole)]
    half = emit.builder.value("tosa.mul", factors, whole.type, shift=ir.IntegerAttr(0, ir.I32))
    return emit.elementwise("tosa.greater", [half, emit.elementwise("tosa.floor", [half])], ir.I1)


def _rounded_to_even(emit: Emitter, value: ir.Value) -> ir.Value:
    below, half = emit.elementwise("tosa.floor", [value]), emit.scalar(0.5, element_of(value), value)
    rest = emit.elementwise("tosa.sub", [value, below])
    from_half, past_half = (
        emit.elementwise(name, [rest, half], ir.I1) for name in ("tosa.greater_equal", "tosa.greater")
    )
    goes_up = emit.select(_is_odd(emit, below), from_half, past_half)
    return emit.select(goes_up, emit.elementwise("tosa.ceil", [value]), below)


def _cast_last_bit_apart(op: ir.Op, rewriter: StepRewriter) -> None:
    """The old cast adds a half, which carries an odd number that fills the significand on to the next."""
    emit, whole, integers = Emitter.before(op, rewriter), op.operands[0], element_of(op.result)
    is_odd = _is_odd(emit, whole)
    op.operands[0] = emit.elementwise("tosa.sub", [whole, emit.cast(is_odd, element_of(whole))])
    last_bit = emit.cast(is_odd, integers)
    wrap_result(op, rewriter, op.result.type, lambda after, even: after.elementwise("tosa.add", [even, last_bit]))


def _keep_ties_even(op: ir.Op, rewriter: StepRewriter) -> None:
    value, element = op.operands[0], element_of(op.operands[0])
    if not _rounds(op) or not isinstance(element, ir.FloatType):
        return
    if unrounded := _before_rounding_away(value, rewriter.module):
        op.operands[0] = unrounded
        erase_abandoned([value], rewriter, lambda each: unrounded not in each.results)
        return
    if not rewriter.source.has_changes_of(rewriter.release):
        rewriter.warn(op, "if it is from LLVM 17 or later, it rounded halves to even, and --from keeps that")
        return
    if not _is_whole(value):
        op.operands[0] = _rounded_to_even(Emitter.before(op, rewriter), value)
    if width_of(op.result) - 1 > FLOAT_FORMATS[element.name].fraction_bits:
        _cast_last_bit_apart(op, rewriter)


@step(
    "tosa.cast-ties",
    release=17,
    as_is="misread",
    reason="A `cast` to an integer rounds halves to even. It rounded them away from zero, which is kept by ops.",
    ops=["tosa.cast"],
    back=_keep_ties_even,
    example='%0 = "tosa.cast"(%x) : (tensor<4xf32>) -> tensor<4xi8>',
)
def cast_ties(op: ir.Op, rewriter: StepRewriter) -> None:
    value, is_newer = op.operands[0], rewriter.source.has_changes_of(rewriter.release)
    if is_newer or not _rounds(op) or _is_whole(value):
        return
    if is_newer is None:
        rewriter.warn(op, "if it is from before LLVM 17, it rounded halves away from zero, and --from keeps that")
        return
    emit, ones = Emitter.before(op, rewriter), [1] * len(shape_of(value) or ())
    build, type = emit.builder, value.type
    zero, half = (emit.const([number], element_of(value), ones) for number in (0.0, 0.5))
    is_negative = build.value("tosa.greater", [zero, value], with_element(value, ir.I1))
    below = build.value("tosa.ceil", [build.value("tosa.sub", [value, half], type)], type)
    above = build.value("tosa.floor", [build.value("tosa.add", [value, half], type)], type)
    op.operands[0] = build.value("tosa.select", [is_negative, below, above], type)
