"""The offset and strides that a memref's layout stands for, however it is written."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from irupgrade import ir

Strides = ir.StridedLayoutAttr

_FIRST_STRIDED_ATTRIBUTE = 16

_Terms = dict[int | None, int]
"""A linear expression: the factor of each dimension, and under None the constant."""


def add(left: int, right: int) -> int:
    return ir.DYNAMIC if ir.DYNAMIC in (left, right) else ir.wrap_integer(left + right, ir.I64)


def multiply(left: int, right: int) -> int:
    if 0 in (left, right):
        return 0
    return ir.DYNAMIC if ir.DYNAMIC in (left, right) else ir.wrap_integer(left * right, ir.I64)


def contradict(left: int, right: int) -> bool:
    return left != right and ir.DYNAMIC not in (left, right)


def memref_of(value: ir.Value) -> ir.MemRefType:
    if not isinstance(value.type, ir.MemRefType) or value.type.shape is None:
        raise ir.Malformed("a ranked memref was expected")
    return value.type


def contiguous(shape: tuple[int, ...]) -> Strides:
    """The identity layout. MLIR takes the strides outside an empty dimension for unknown."""
    strides, stride = [], 1
    for size in reversed(shape):
        strides.append(stride)
        stride = multiply(stride, size or ir.DYNAMIC)
    return Strides(0, tuple(reversed(strides)))


def strides_of(type: ir.MemRefType) -> Strides | None:
    """None for a layout that is not strided, or that only its own dialect understands."""
    layout = type.layout
    if layout is None:
        return contiguous(type.shape or ())
    if isinstance(layout, Strides):
        return layout
    if not isinstance(layout, ir.AffineMapAttr) or len(layout.results) != 1:
        return None
    terms = _linear(layout.results[0])
    if terms is None:
        return None
    return Strides(terms.get(None, 0), tuple(terms.get(position, 0) for position in range(layout.dims)))


def has_no_layout(type: ir.MemRefType) -> bool:
    """MLIR simplifies a map as it reads it, and drops one that is then the identity."""
    layout = type.layout
    if not isinstance(layout, ir.AffineMapAttr):
        return layout is None
    results = [{key: factor for key, factor in (_linear(each) or {}).items() if factor} for each in layout.results]
    return results == [{position: 1} for position in range(layout.dims)]


def with_strides(type: ir.MemRefType, strides: Strides, release: int) -> ir.MemRefType:
    """`type` with this layout, spelled as `release` does."""
    if release >= _FIRST_STRIDED_ATTRIBUTE:
        return replace(type, layout=strides)
    if strides == contiguous(type.shape or ()) and ir.DYNAMIC not in strides.strides:
        return replace(type, layout=None)
    return replace(type, layout=as_map(strides))


def as_map(layout: Strides, dimensions: Sequence[int] = ()) -> ir.AffineMapAttr:
    """The map that MLIR built for a layout. Each stride multiplies the one of `dimensions` in its place, if given."""
    symbols = int(layout.offset == ir.DYNAMIC)
    terms: list[ir.AffineExpr] = [ir.Symbol(0)] * symbols
    for position, stride in zip(dimensions or range(len(layout.strides)), layout.strides, strict=True):
        factor = ir.Symbol(symbols) if stride == ir.DYNAMIC else stride
        terms.append(ir.Dim(position) if stride == 1 else ir.Binary("*", ir.Dim(position), factor))
        symbols += stride == ir.DYNAMIC
    if layout.offset not in (0, ir.DYNAMIC) or not terms:
        terms.append(layout.offset)
    total = reduce(lambda left, right: ir.Binary("+", left, right), terms)
    return ir.AffineMapAttr(len(layout.strides), symbols, (total,))


def symbols_in_order(layout: ir.AffineMapAttr) -> bool:
    """Whether a strided map numbers its symbols as MLIR does: the offset's first, then by dimension."""
    owners = sorted(_symbol_owners(layout.results[0]))
    return [symbol for _, symbol in owners] == list(range(layout.symbols))


def _symbol_owners(expression: ir.AffineExpr) -> list[tuple[int, int]]:
    """Each symbol, after the dimension that it multiplies, or after -1 if it is the offset."""
    match expression:
        case ir.Symbol(symbol):
            return [(-1, symbol)]
        case ir.Binary("*", ir.Dim(dim), ir.Symbol(symbol)) | ir.Binary("*", ir.Symbol(symbol), ir.Dim(dim)):
            return [(dim, symbol)]
        case ir.Binary("+" | "-", left, right):
            return _symbol_owners(left) + _symbol_owners(right)
    return []


def _linear(expression: ir.AffineExpr) -> _Terms | None:
    if isinstance(expression, int):
        return {None: expression}
    if isinstance(expression, ir.Symbol):
        return {None: ir.DYNAMIC}
    if isinstance(expression, ir.Dim):
        return {expression.position: 1}
    if isinstance(expression, ir.Negation):
        return _linear(ir.Binary("*", expression.operand, -1))
    if expression.operator == "-":
        return _linear(ir.Binary("+", expression.left, ir.Negation(expression.right)))
    left, right = _linear(expression.left), _linear(expression.right)
    if left is None or right is None:
        return None
    if expression.operator == "+":
        return {key: add(left.get(key, 0), right.get(key, 0)) for key in left | right}
    if expression.operator == "*":
        for terms, factor in ((left, right), (right, left)):
            if factor.keys() == {None}:
                return {key: multiply(value, factor[None]) for key, value in terms.items()}
    return None
