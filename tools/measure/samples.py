"""The types and attributes that probes are built from."""

from __future__ import annotations

from functools import cache
from typing import Any

from irupgrade import ir
from irupgrade.schema.constraints import satisfies
from irupgrade.text.nodes.attribute_parser import parse_attribute, parse_type

NO_VALUE_TYPE = "tuple<none>"

# One attribute of each C++ class that an op can store, under the name that constraints know it by.
STORAGE_KINDS = {
    "UnitAttr": "unit",
    "BoolAttr": "true",
    "IntegerAttr": "1 : i32",
    "FloatAttr": "1.0 : f32",
    "StringAttr": '"a"',
    "TypeAttr": "f32",
    "ArrayAttr": "[]",
    "DictionaryAttr": "{}",
    "SymbolRefAttr": "@a",
    "AffineMapAttr": "affine_map<() -> ()>",
    "ElementsAttr": "dense<1> : tensor<2xi32>",
    "DenseI32ArrayAttr": "array<i32: 1>",
    "DenseI64ArrayAttr": "array<i64: 1>",
    "DenseBoolArrayAttr": "array<i1: true>",
}
ATTRIBUTES = (
    *STORAGE_KINDS.values(),
    *(f"{number} : i64" for number in range(16)),
    *("1 : i8", "1 : index", "1.0 : f64", "1.0 : f16", "i32", "() -> ()", "memref<f32>", "[1]", "[13]", "[[0]]"),
    *(f"array<i64: {', '.join('1' * size)}>" for size in range(2, 7)),
    *('"BILINEAR"', "dense<1> : tensor<2xi64>"),
)


@cache
def _node(text: str, is_type: bool) -> ir.Node:
    return (parse_type if is_type else parse_attribute)(text, ir.Module("a sample"))


def allows(constraint: Any, text: str, *, is_type: bool) -> bool | None:
    return satisfies(_node(text, is_type), constraint)
