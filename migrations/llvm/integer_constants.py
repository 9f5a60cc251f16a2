"""An integer constant whose value has another width than its result is extended or truncated on export."""

from dataclasses import replace

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, StepRewriter, step
from irupgrade.ir.dense import from_bits, stored_bits

from .constants import layout_of


def _integer_types(op: ir.Op) -> tuple[ir.Type, ir.IntegerType] | None:
    """The type that the value states and the one that the op gives, if they are different integers."""
    is_global = op.name == "llvm.mlir.global"
    type = op.attribute("global_type", ir.TypeAttr).value if is_global else op.result.type
    value, (_, element, _) = op.attributes.get("value"), layout_of(type)
    stated = ir.element_of(getattr(value, "type", None) or ir.NONE)
    differs = stated != element and ir.integer_width(stated) is not None
    return (stated, element) if differs and isinstance(element, ir.IntegerType) else None


def _converted(value: ir.Attribute, read_as: ir.Type, element: ir.IntegerType) -> ir.Attribute:
    match value:
        case ir.IntegerAttr(number):
            return ir.IntegerAttr(ir.wrap_integer(ir.wrap_integer(number, read_as), element), element)
        case ir.DenseElementsAttr(type):
            numbers = [ir.wrap_integer(bits, read_as) % (1 << element.width) for bits in stored_bits(value)]
            return from_bits(replace(type, element=element), numbers)
        case ir.SparseElementsAttr(type, indices, ir.DenseElementsAttr() as values):
            converted = _converted(values, read_as, element)
            assert isinstance(converted, ir.DenseElementsAttr)
            return ir.SparseElementsAttr(replace(type, element=element), indices, converted)
        case ir.DenseResourceAttr(type) if ir.integer_width(read_as) == element.width:
            return replace(value, type=replace(type, element=element))
    raise Blocked("its resource holds integers of another width than its result", "Store them in the result's type.")


def _differing_extensions(op: ir.Op) -> tuple[ir.Attribute, ir.Attribute] | None:
    """Its value as releases before 22 export it, and as later ones do."""
    types = _integer_types(op)
    if not types or isinstance(op.attributes["value"], ir.DenseResourceAttr):
        return None
    value, (stated, element) = op.attributes["value"], types
    old = _converted(value, ir.IntegerType(ir.integer_width(stated) or 0, "s"), element)
    new = _converted(value, stated, element)
    return None if old == new else (old, new)


def _extend_with_zeros(op: ir.Op, rewriter: StepRewriter) -> None:
    if extensions := _differing_extensions(op):
        op.attributes["value"] = extensions[1]


@step(
    "llvm.constant-sign-extension",
    release=22,
    reason="An unsigned or `i1` value of a constant or a global is extended with zeros, where it was with its top bit.",
    ops=["llvm.mlir.constant", "llvm.mlir.global"],
    look_alike=True,
    back=_extend_with_zeros,
    example='%0 = "llvm.mlir.constant"() <{value = 200 : ui8}> : () -> i32',
)
def constant_sign_extension(op: ir.Op, rewriter: StepRewriter) -> None:
    if extensions := _differing_extensions(op):
        op.attributes["value"] = extensions[0]


@step(
    "llvm.constant-integer-type",
    release=24,
    upstream="218887",
    landed=("2026-08-26", "2026-08-31"),
    reason="The value of an integer constant has exactly the type of its result, and so is never an `index`.",
    ops=["llvm.mlir.constant"],
    back=NOTHING_TO_UNDO,
    example='%0 = "llvm.mlir.constant"() <{value = 1 : index}> : () -> i64',
)
def constant_integer_type(op: ir.Op, rewriter: StepRewriter) -> None:
    if types := _integer_types(op):
        op.attributes["value"] = _converted(op.attributes["value"], *types)
