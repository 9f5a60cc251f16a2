"""The affine dialect."""

from __future__ import annotations

from collections.abc import Sequence

from irupgrade import ir
from irupgrade.text.affine import print_expression

from .line import Line
from .registry import prints
from .shared import index_list

prints("affine.DynamicIndexList")(index_list)


def _applied(line: Line, attribute: ir.AffineMapAttr | ir.IntegerSetAttr, values: Sequence[ir.Value]) -> str:
    """attribute `(` use,* `)` (`[` use,* `]`)?"""
    symbols = line.uses(values[attribute.dims :])
    return f"{line.nodes(attribute)}({line.uses(values[: attribute.dims])})" + (symbols and f"[{symbols}]")


def _subscripts(line: Line, memref: ir.Value, values: Sequence[ir.Value]) -> str:
    """use `[` affine-expr,* `]`, with uses in the place of dimensions and `symbol(use)` in that of symbols"""
    map = line.take_as("map", ir.AffineMapAttr)

    def name(variable: ir.Dim | ir.Symbol) -> str:
        if isinstance(variable, ir.Dim):
            return line.name(values[variable.position])
        return f"symbol({line.name(values[map.dims + variable.position])})"

    return f"{line.name(memref)}[{', '.join(print_expression(each, name) for each in map.results)}]"


@prints("affine.apply", "affine.min", "affine.max")
def apply(line: Line, op: ir.Op) -> None:
    """applied-map attr-dict"""
    line.write(_applied(line, line.take_as("map", ir.AffineMapAttr), op.operands))
    line.dictionary()


@prints("affine.load", "affine.vector_load")
def load(line: Line, op: ir.Op) -> None:
    """subscripts attr-dict `:` type (`,` vector-type)?"""
    memref, *values = op.operands
    line.write(_subscripts(line, memref, values))
    line.dictionary()
    line.write(":", line.types([memref] if op.name == "affine.load" else [memref, op.result]))


@prints("affine.store", "affine.vector_store")
def store(line: Line, op: ir.Op) -> None:
    """use `,` subscripts attr-dict `:` type (`,` vector-type)?"""
    stored, memref, *values = op.operands
    line.write(f"{line.name(stored)},", _subscripts(line, memref, values))
    line.dictionary()
    line.write(":", line.types([memref] if op.name == "affine.store" else [memref, stored]))


@prints("affine.if")
def conditional(line: Line, op: ir.Op) -> None:
    """applied-set (`->` result-types)? region (`else` region)? attr-dict"""
    then, otherwise = op.regions
    line.write(_applied(line, line.take_as("condition", ir.IntegerSetAttr), op.operands), line.arrow_types(), then)
    if otherwise.blocks:
        line.write("else", otherwise)
    line.dictionary()


@prints("affine.for")
def for_loop(line: Line, op: ir.Op) -> None:
    """value `=` bound `to` bound (`step` integer)? (`iter_args` assignments `->` result-types)? region attr-dict"""
    names = ("lowerBoundMap", "upperBoundMap") if line.field("step") else ("lower_bound", "upper_bound")
    lower, upper = (line.take_as(name, ir.AffineMapAttr) for name in names)
    first, second = lower.dims + lower.symbols, lower.dims + lower.symbols + upper.dims + upper.symbols
    (counter, *carried), step = op.regions[0].entry.arguments, line.take_as("step", ir.IntegerAttr).value
    line.write(line.name(counter), "=", _bound(line, "max", lower, op.operands[:first]))
    line.write("to", _bound(line, "min", upper, op.operands[first:second]), f"step {step}" if step != 1 else "")
    if carried:
        line.write("iter_args" + line.assignments(carried, op.operands[second:]), line.arrow_types(parenthesized=True))
    line.write(*op.regions)
    line.dictionary()


def _bound(line: Line, keyword: str, map: ir.AffineMapAttr, values: list[ir.Value]) -> str:
    """bound ::= integer | use | (`max` | `min`)? applied-map"""
    if not values and len(map.results) == 1 and isinstance(map.results[0], int):
        return str(map.results[0])
    if map == ir.AffineMapAttr(0, 1, (ir.Symbol(0),)):
        return line.uses(values)
    return (f"{keyword} " if len(map.results) > 1 else "") + _applied(line, map, values)
