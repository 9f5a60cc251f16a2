"""Reading affine maps, integer sets and strided layouts, which were text entries until LLVM 23."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.ir.limits import MAX_NESTING, MAX_RANK

from .primitives import Cursor, Damaged

_IDENTITY, _PERMUTATION, _PROJECTION, _GENERAL = range(4)
_DIM, _SYMBOL, _CONSTANT = range(3)
_OPERATORS = dict(enumerate(("+", "*", "mod", "floordiv", "ceildiv"), start=3))


def affine_map(cursor: Cursor) -> ir.Attribute:
    dims, kind = divmod(cursor.varint(), 4)
    symbols = cursor.varint() if kind == _GENERAL else 0
    _check_variables(dims, symbols)
    if kind == _IDENTITY:
        return ir.AffineMapAttr.identity(dims)
    if kind == _GENERAL:
        return ir.AffineMapAttr(dims, symbols, _expressions(cursor, dims, symbols))
    count = range(dims) if kind == _PERMUTATION else cursor.count()
    return ir.AffineMapAttr.selecting(dims, [_position(cursor, dims) for _ in count])


def integer_set(cursor: Cursor) -> ir.Attribute:
    dims, symbols = cursor.varint(), cursor.varint()
    _check_variables(dims, symbols)
    sides = _expressions(cursor, dims, symbols)
    return ir.IntegerSetAttr(
        dims, symbols, tuple([ir.Binary("==" if cursor.byte() else ">=", each, 0) for each in sides])
    )


def strided_layout(cursor: Cursor) -> ir.Attribute:
    return ir.StridedLayoutAttr(cursor.signed(), tuple([cursor.signed() for _ in cursor.count()]))


def _check_variables(dims: int, symbols: int) -> None:
    if max(dims, symbols) > MAX_RANK:  # they take no bytes, so the size of the file does not bound them
        raise Damaged("an affine map or set has too many variables")


def _position(cursor: Cursor, count: int) -> int:
    position = cursor.varint()
    if position >= count:
        raise Damaged("an affine expression names a variable that is not declared")
    return position


def _expressions(cursor: Cursor, dims: int, symbols: int) -> tuple[ir.AffineExpr, ...]:
    def expression(depth: int) -> ir.AffineExpr:
        kind = cursor.varint()
        if kind == _DIM:
            return ir.Dim(_position(cursor, dims))
        if kind == _SYMBOL:
            return ir.Symbol(_position(cursor, symbols))
        if kind == _CONSTANT:
            return cursor.signed()
        if kind not in _OPERATORS or depth > MAX_NESTING:
            raise Damaged("an affine expression is not well formed")
        return ir.Binary(_OPERATORS[kind], expression(depth + 1), expression(depth + 1))

    return tuple([expression(0) for _ in cursor.count()])
