"""The value of a constant must suit its type, ever more closely. Until then the type decided what was meant."""

from dataclasses import replace
from math import prod

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, StepRewriter, step
from irupgrade.dialects.llvm.types import as_array, as_vector, is_llvm, struct_fields
from irupgrade.ir.dense import element_count, is_splat, scalar_width

_ELEMENTS = (ir.DenseElementsAttr, ir.DenseStringsAttr, ir.DenseResourceAttr, ir.SparseElementsAttr)


def _mismatch() -> Blocked:
    return Blocked("its value cannot be read as one of its type", "Give the value the type of the result.")


def layout_of(type: ir.Type) -> tuple[tuple[int, ...], ir.Type, bool]:
    """The shape of nested arrays and vectors, what they hold, and whether one is scalable."""
    shape, is_scalable = [], False
    while level := as_array(type) or as_vector(type):
        shape.append(level.size)
        type, is_scalable = level.element, is_scalable or level.is_scalable
    return tuple(shape), type, is_scalable


def _value_type(type: ir.Type, element: ir.Type) -> ir.ShapedType:
    """The type for the elements of a constant of this array or vector type."""
    shape, _, is_scalable = layout_of(type)
    if as_vector(type):
        return ir.VectorType(shape, element, (0,) if is_scalable else ())
    return ir.TensorType(shape, element)


def _numbers(value: ir.Attribute) -> list[float] | list[int]:
    """Those of a scalar or of dense elements, and only one for a splat."""
    if isinstance(value, (ir.IntegerAttr, ir.FloatAttr)):
        return [value.value]
    if isinstance(value, ir.DenseElementsAttr) and is_splat(value):
        value = replace(value, type=ir.TensorType((1,), value.type.element))
    numbers = ir.floats_of(value) or ir.integers_of(value)
    if not numbers:
        raise _mismatch()
    return numbers


def _scalar(value: ir.Attribute, type: ir.Type) -> ir.Attribute:
    numbers = _numbers(value)
    if len(numbers) == 1 and isinstance(type, ir.FloatType):
        return ir.FloatAttr.of(numbers[0], type)
    if len(numbers) == 1 and isinstance(type, ir.IntegerType) and isinstance(numbers[0], int):
        return ir.IntegerAttr(ir.wrap_integer(numbers[0], type), type)
    raise _mismatch()


def _holds_bits_of(type: ir.Type, float_type: ir.Type) -> bool:
    """An integer stands for a kind of float that LLVM IR lacks."""
    return isinstance(type, ir.IntegerType) and type.width == scalar_width(float_type)


@step(
    "llvm.constant-kind",
    release=18,
    upstream="74340",
    landed="2023-12-05",
    reason="A constant's value is an integer, a float or elements, as its type is.",
    ops=["llvm.mlir.constant"],
    back=NOTHING_TO_UNDO,
    example='%0 = "llvm.mlir.constant"() <{value = 1.5 : f64}> : () -> f32',
)
def constant_kind(op: ir.Op, rewriter: StepRewriter) -> None:
    value, type = op.attributes["value"], op.result.type
    if isinstance(value, ir.IntegerAttr) and not isinstance(type, ir.IntegerType):
        _from_integer(op, value, rewriter)
    elif isinstance(value, ir.FloatAttr) and isinstance(type, (ir.FloatType, ir.IntegerType)):
        if scalar_width(type) != scalar_width(value.type):
            op.attributes["value"] = _scalar(value, type)
    elif isinstance(value, _ELEMENTS) and not layout_of(type)[0]:
        op.attributes["value"] = _scalar(value, type)


def _from_integer(op: ir.Op, value: ir.IntegerAttr, rewriter: StepRewriter) -> None:
    type = op.result.type
    shape, element, _ = layout_of(type)
    if value.value == 0 and not isinstance(element, (ir.IntegerType, ir.FloatType)):
        del op.attributes["value"]
        rewriter.rename(op, "llvm.mlir.zero")
    elif is_llvm(type, "ptr"):
        op.attributes["value"] = _scalar(value, ir.I64)
        rewriter.wrap_result(op, ir.I64, lambda build, address: build.value("llvm.inttoptr", [address], type))
    else:
        scalar = _scalar(value, element)
        op.attributes["value"] = ir.dense_of(_value_type(type, element), _numbers(scalar)) if shape else scalar


@step(
    "llvm.constant-shape",
    release=20,
    reason="A constant has as many elements as its type, and those of a struct have the types of its fields.",
    ops=["llvm.mlir.constant"],
    back=NOTHING_TO_UNDO,
    example='%0 = "llvm.mlir.constant"() <{value = dense<7> : vector<1xi32>}> : () -> vector<4xi32>',
)
def constant_shape(op: ir.Op, rewriter: StepRewriter) -> None:
    value, type = op.attributes["value"], op.result.type
    if isinstance(value, ir.ArrayAttr) and (fields := struct_fields(type)):
        op.attributes["value"] = ir.ArrayAttr(
            tuple(
                item if getattr(item, "type", field) == field else _scalar(item, field)
                for item, field in zip(value.items, fields, strict=True)
            )
        )
    if not isinstance(value, _ELEMENTS):
        return
    shape, _, is_scalable = layout_of(type)
    if not is_scalable and prod(shape) == element_count(value.type):
        return
    if not isinstance(value, ir.DenseElementsAttr) or not (is_splat(value) or len(set(_numbers(value))) == 1):
        raise Blocked("its elements differ, and are not as many as its type holds", "Give each element a value.")
    if not is_scalable:
        new_type = _value_type(type, value.type.element)
        is_stored_once = is_splat(value)
        op.attributes["value"] = (
            replace(value, type=new_type) if is_stored_once else ir.dense_of(new_type, _numbers(value)[:1])
        )


@step(
    "llvm.constant-element-type",
    release=22,
    reason="The numbers of a floating-point constant have exactly the type of its elements.",
    ops=["llvm.mlir.constant"],
    back=NOTHING_TO_UNDO,
    example='%0 = "llvm.mlir.constant"() <{value = dense<1.5> : vector<2xf64>}> : () -> vector<2xf32>',
)
def constant_element_type(op: ir.Op, rewriter: StepRewriter) -> None:
    value, type = op.attributes["value"], op.result.type
    if isinstance(value, ir.FloatAttr) and isinstance(type, ir.FloatType) and value.type != type:
        op.attributes["value"] = _scalar(value, type)
    if not isinstance(value, _ELEMENTS):
        return
    stated, (_, element, is_scalable) = value.type.element, layout_of(type)
    if is_scalable or stated == element or not isinstance(stated, (ir.FloatType, ir.IntegerType)):
        return
    if isinstance(element, ir.FloatType):
        op.attributes["value"] = ir.dense_of(replace(value.type, element=element), _numbers(value))
    elif isinstance(stated, ir.FloatType) == isinstance(element, ir.IntegerType) and not _holds_bits_of(
        element, stated
    ):
        raise _mismatch()
