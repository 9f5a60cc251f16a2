"""The attributes that acc's syntax and steps both build and take apart."""

from collections.abc import Iterable

from irupgrade import ir

ANY_DEVICE = ir.enum_attr("acc", "device_type", "none")
FOR_ANY_DEVICE = ir.ArrayAttr((ANY_DEVICE,))
LEVELS = {"gang": 4, "worker": 2, "vector": 1}  # with their bits in `exec_mapping`, until LLVM 17


def array(items: Iterable[ir.Attribute]) -> ir.ArrayAttr:
    return ir.ArrayAttr(tuple(items))


def items_of(attribute: ir.Attribute | None) -> tuple[ir.Attribute, ...]:
    """Of an array that an op may leave out when it is empty."""
    if attribute is not None and not isinstance(attribute, ir.ArrayAttr):
        raise ir.Malformed("an array was expected")
    return attribute.items if attribute else ()


def gang_argument(kind: str) -> ir.Attribute:
    return ir.enum_attr("acc", "gang_arg_type", kind.capitalize())


def element_type(pointer: ir.Type) -> ir.Type | None:
    """Of a memref, or of a frontend's pointer such as `!fir.ref<T>`."""
    from irupgrade.text.ops.inference import DERIVATIONS  # slow to import, and a memref does not need it

    if isinstance(pointer, ir.MemRefType):
        return pointer.element
    element = DERIVATIONS["parameter"](pointer)
    return element if isinstance(element, ir.Type) else None
