"""The affine dialect."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from irupgrade import ir
from irupgrade.dialects import load_dialect
from irupgrade.text.affine import print_expression
from irupgrade.text.strings import quote

from .line import Line
from .memref import prefetch_hints
from .registry import prints
from .shared import index_list

prints("affine.DynamicIndexList")(index_list)


def _applied(line: Line, attribute: ir.AffineMapAttr | ir.IntegerSetAttr, values: Sequence[ir.Value]) -> str:
    """attribute `(` use,* `)` (`[` use,* `]`)?"""
    symbols = line.uses(values[attribute.dims :])
    return f"{line.nodes(attribute)}({line.uses(values[: attribute.dims])})" + (symbols and f"[{symbols}]")


def _expressions(line: Line, map: ir.AffineMapAttr, values: Sequence[ir.Value]) -> list[str]:
    """With uses in the place of dimensions and `symbol(use)` in that of symbols."""

    def name(variable: ir.Dim | ir.Symbol) -> str:
        if isinstance(variable, ir.Dim):
            return line.name(values[variable.position])
        return f"symbol({line.name(values[map.dims + variable.position])})"

    return [print_expression(each, name) for each in map.results]


def _access(line: Line, values: Sequence[ir.Value], name: str = "map") -> str:
    """access ::= use `[` affine-expr,* `]`"""
    expressions = _expressions(line, line.take_as(name, ir.AffineMapAttr), values[1:])
    return f"{line.name(values[0])}[{', '.join(expressions)}]"


@prints("affine.apply", "affine.min", "affine.max")
def apply(line: Line, op: ir.Op) -> None:
    """applied-map attr-dict"""
    line.write(_applied(line, line.take_as("map", ir.AffineMapAttr), op.operands))
    line.dictionary()


@prints("affine.load", "affine.vector_load")
def load(line: Line, op: ir.Op) -> None:
    """access attr-dict `:` type (`,` vector-type)?"""
    memref = op.operands[0]
    line.write(_access(line, op.operands))
    line.dictionary_and_types([memref] if op.name == "affine.load" else [memref, op.result])


@prints("affine.store", "affine.vector_store")
def store(line: Line, op: ir.Op) -> None:
    """use `,` access attr-dict `:` type (`,` vector-type)?"""
    stored, memref = op.operands[:2]
    line.write(f"{line.name(stored)},", _access(line, op.operands[1:]))
    line.dictionary_and_types([memref] if op.name == "affine.store" else [memref, stored])


@prints("affine.prefetch")
def prefetch(line: Line, op: ir.Op) -> None:
    """access `,` prefetch-hints attr-dict `:` type"""
    line.write(f"{_access(line, op.operands)},", prefetch_hints(line))
    line.dictionary_and_types(op.operands[:1])


@prints("affine.dma_start", "affine.dma_wait")
def transfer(line: Line, op: ir.Op) -> None:
    """(access `,`)+ use,+ `:` type,+"""
    rest, memrefs = op.operands, []
    for name in ("src_map", "dst_map", "tag_map") if op.name == "affine.dma_start" else ("tag_map",):
        map = op.attribute(name, ir.AffineMapAttr)
        line.write(f"{_access(line, rest, name)},")
        memrefs.append(rest[0])
        rest = rest[1 + map.dims + map.symbols :]
    line.write(line.uses(rest), ":", line.types(memrefs))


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


@prints("affine.parallel")
def parallel(line: Line, op: ir.Op) -> None:
    """`(` value,* `)` `=` bounds `to` bounds steps reductions (`->` result-types)? region attr-dict"""
    lower = op.attribute("lowerBoundsMap", ir.AffineMapAttr)
    line.write(f"({line.uses(op.regions[0].entry.arguments)})", "=", _bounds(line, "lower", "max", op.operands))
    line.write("to", _bounds(line, "upper", "min", op.operands[lower.dims + lower.symbols :]))
    steps, kinds = line.take_integers("steps"), line.take_integers("reductions")
    if set(steps) - {1}:
        line.write(f"step ({', '.join(map(str, steps))})")
    if kinds:
        cases = load_dialect("affine").enums.of("AtomicRMWKind")[line.release].cases
        names = {number: quote(case) for case, number in cases.items()}
        line.write(f"reduce ({', '.join(names[each] for each in kinds)})")
    line.write(line.arrow_types(parenthesized=True), *op.regions)
    line.dictionary()


def _bounds(line: Line, side: str, keyword: str, values: list[ir.Value]) -> str:
    """bounds ::= `(` (affine-expr | keyword `(` affine-expr,* `)`),* `)`"""
    pending = iter(_expressions(line, line.take_as(f"{side}BoundsMap", ir.AffineMapAttr), values))
    groups = [(size, ", ".join(islice(pending, size))) for size in line.take_integers(f"{side}BoundsGroups")]
    return "(" + ", ".join(text if size == 1 else f"{keyword}({text})" for size, text in groups) + ")"
