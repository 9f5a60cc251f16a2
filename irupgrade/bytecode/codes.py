"""The codes that start the binary encodings of the builtin attributes and types."""

from __future__ import annotations

from enum import IntEnum

from irupgrade import ir


class AttributeCode(IntEnum):
    ARRAY = 0
    DICTIONARY = 1
    STRING = 2
    TYPED_STRING = 3
    FLAT_SYMBOL_REF = 4
    SYMBOL_REF = 5
    TYPE = 6
    UNIT = 7
    INTEGER = 8
    FLOAT = 9
    CALL_SITE_LOC = 10
    FILE_LOC = 11
    FUSED_LOC = 12
    FUSED_LOC_WITH_METADATA = 13
    NAME_LOC = 14
    UNKNOWN_LOC = 15
    DENSE_RESOURCE = 16
    DENSE_ARRAY = 17
    DENSE_ELEMENTS = 18
    DENSE_STRINGS = 19
    SPARSE_ELEMENTS = 20
    DISTINCT = 21
    FILE_RANGE_LOC = 22
    AFFINE_MAP = 23
    INTEGER_SET = 24
    STRIDED_LAYOUT = 25


class TypeCode(IntEnum):
    INTEGER = 0
    INDEX = 1
    FUNCTION = 2
    BF16 = 3
    F16 = 4
    F32 = 5
    F64 = 6
    F80 = 7
    F128 = 8
    COMPLEX = 9
    MEMREF = 10
    MEMREF_IN_SPACE = 11
    NONE = 12
    TENSOR = 13
    ENCODED_TENSOR = 14
    TUPLE = 15
    UNRANKED_MEMREF = 16
    UNRANKED_MEMREF_IN_SPACE = 17
    UNRANKED_TENSOR = 18
    VECTOR = 19
    SCALABLE_VECTOR = 20
    GRAPH = 34


TYPES_WITHOUT_FIELDS: dict[int, ir.Type] = {
    TypeCode.INDEX: ir.INDEX,
    TypeCode.NONE: ir.NONE,
    **{code: ir.FloatType(TypeCode(code).name.lower()) for code in range(TypeCode.BF16, TypeCode.F128 + 1)},
}
_LATER_FLOATS = (
    *("tf32", "f8E5M2", "f8E4M3", "f8E4M3FN", "f8E5M2FNUZ", "f8E4M3FNUZ", "f8E4M3B11FNUZ", "f8E3M4"),
    *("f4E2M1FN", "f6E2M3FN", "f6E3M2FN", "f8E8M0FNU"),
)
LATER_TYPES: dict[int, ir.Type] = dict(enumerate([*map(ir.FloatType, _LATER_FLOATS), ir.TOKEN], start=21))
"""LLVM 23 and later have codes for these. We write them as text, which all read."""

SIGNEDNESS = ("", "s", "u")
