"""Taking vectors apart and putting them together, in forms that a release and the one before it have."""

import math
from collections.abc import Sequence
from itertools import product

from irupgrade import ir
from irupgrade.chain import Blocked

_FIRST_WITH_STATIC_POSITION = 18


def fixed(type: ir.Type) -> ir.VectorType:
    if not isinstance(type, ir.VectorType):
        raise ir.Malformed("a vector was expected")
    if type.scalable:
        raise Blocked("its older form lists the lanes, which a scalable vector does not allow")
    return type


def position(indices: Sequence[int], release: int) -> dict[str, ir.Attribute]:
    """The attributes of an `extract` or an `insert`."""
    if release < _FIRST_WITH_STATIC_POSITION:
        return {"position": ir.integer_list(indices)}
    return {"static_position": ir.i64_array(indices)}


def element_at(build: ir.Builder, vector: ir.Value, indices: Sequence[int], release: int) -> ir.Value:
    element = vector.shaped_type.element
    if not indices:
        return build.value("vector.extractelement", [vector], element)
    return build.value("vector.extract", [vector], element, **position(indices, release))


def assemble(build: ir.Builder, type: ir.VectorType, elements: Sequence[ir.Value], release: int) -> ir.Value:
    """Of elements in row-major order."""
    vector = build.value("vector.broadcast", elements[:1], type)
    for element, indices in list(zip(elements, product(*map(range, type.shape)), strict=True))[1:]:
        if element is not elements[0]:
            vector = build.value("vector.insert", [element, vector], type, **position(indices, release))
    return vector


def reshaped(build: ir.Builder, vector: ir.Value, type: ir.VectorType) -> ir.Value:
    return vector if vector.type == type else build.value("vector.shape_cast", [vector], type)


def flattened(build: ir.Builder, vector: ir.Value) -> ir.Value:
    type = fixed(vector.type)
    flat = ir.VectorType((math.prod(type.shape),), type.element)
    return reshaped(build, vector, flat) if type.shape else build.value("vector.broadcast", [vector], flat)
