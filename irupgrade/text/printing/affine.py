"""The affine dialect."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from irupgrade import ir
from irupgrade.schema import load_schema
from irupgrade.text.nodes.affine import print_expression
from irupgrade.text.nodes.strings import quote
from irupgrade.text.ops.asm_printer import OpAsmPrinter

from .memref import prefetch_hints
from .registry import prints
from .shared import index_list

prints("affine.DynamicIndexList")(index_list)


def _applied(printer: OpAsmPrinter, attribute: ir.AffineMapAttr | ir.IntegerSetAttr, values: Sequence[ir.Value]) -> str:
    """attribute `(` use,* `)` (`[` use,* `]`)?"""
    symbols = printer.uses(values[attribute.dims :])
    return f"{printer.nodes(attribute)}({printer.uses(values[: attribute.dims])})" + (symbols and f"[{symbols}]")


def _expressions(printer: OpAsmPrinter, map: ir.AffineMapAttr, values: Sequence[ir.Value]) -> list[str]:
    """With uses in the place of dimensions and `symbol(use)` in that of symbols."""

    def name(variable: ir.Dim | ir.Symbol) -> str:
        if isinstance(variable, ir.Dim):
            return printer.name(values[variable.position])
        return f"symbol({printer.name(values[map.dims + variable.position])})"

    return [print_expression(each, name) for each in map.results]


def _access(printer: OpAsmPrinter, values: Sequence[ir.Value], name: str = "map") -> str:
    """access ::= use `[` affine-expr,* `]`"""
    expressions = _expressions(printer, printer.take_as(name, ir.AffineMapAttr), values[1:])
    return f"{printer.name(values[0])}[{', '.join(expressions)}]"


@prints("affine.apply", "affine.min", "affine.max")
def apply(printer: OpAsmPrinter, op: ir.Op) -> None:
    """applied-map attr-dict"""
    printer.write(_applied(printer, printer.take_as("map", ir.AffineMapAttr), op.operands))
    printer.dictionary()


@prints("affine.load", "affine.vector_load")
def load(printer: OpAsmPrinter, op: ir.Op) -> None:
    """access attr-dict `:` type (`,` vector-type)?"""
    memref = op.operands[0]
    printer.write(_access(printer, op.operands))
    printer.dictionary_and_types([memref] if op.name == "affine.load" else [memref, op.result])


@prints("affine.store", "affine.vector_store")
def store(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use `,` access attr-dict `:` type (`,` vector-type)?"""
    stored, memref = op.operands[:2]
    printer.write(f"{printer.name(stored)},", _access(printer, op.operands[1:]))
    printer.dictionary_and_types([memref] if op.name == "affine.store" else [memref, stored])


@prints("affine.prefetch")
def prefetch(printer: OpAsmPrinter, op: ir.Op) -> None:
    """access `,` prefetch-hints attr-dict `:` type"""
    printer.write(f"{_access(printer, op.operands)},", prefetch_hints(printer))
    printer.dictionary_and_types(op.operands[:1])


@prints("affine.dma_start", "affine.dma_wait")
def transfer(printer: OpAsmPrinter, op: ir.Op) -> None:
    """(access `,`)+ use,+ `:` type,+"""
    rest, memrefs = op.operands, []
    for name in ("src_map", "dst_map", "tag_map") if op.name == "affine.dma_start" else ("tag_map",):
        map = op.attribute(name, ir.AffineMapAttr)
        printer.write(f"{_access(printer, rest, name)},")
        memrefs.append(rest[0])
        rest = rest[1 + map.dims + map.symbols :]
    printer.write(printer.uses(rest), ":", printer.types(memrefs))


@prints("affine.if")
def conditional(printer: OpAsmPrinter, op: ir.Op) -> None:
    """applied-set (`->` result-types)? region (`else` region)? attr-dict"""
    then, otherwise = op.regions
    printer.write(
        _applied(printer, printer.take_as("condition", ir.IntegerSetAttr), op.operands), printer.arrow_types(), then
    )
    if otherwise.blocks:
        printer.write("else", otherwise)
    printer.dictionary()


@prints("affine.for")
def for_loop(printer: OpAsmPrinter, op: ir.Op) -> None:
    """value `=` bound `to` bound (`step` integer)? (`iter_args` assignments `->` result-types)? region attr-dict"""
    names = ("lowerBoundMap", "upperBoundMap") if printer.field("step") else ("lower_bound", "upper_bound")
    lower, upper = (printer.take_as(name, ir.AffineMapAttr) for name in names)
    first, second = lower.dims + lower.symbols, lower.dims + lower.symbols + upper.dims + upper.symbols
    (counter, *carried), step = op.regions[0].entry.arguments, printer.take_as("step", ir.IntegerAttr).value
    printer.write(printer.name(counter), "=", _bound(printer, "max", lower, op.operands[:first]))
    printer.write("to", _bound(printer, "min", upper, op.operands[first:second]), f"step {step}" if step != 1 else "")
    if carried:
        printer.write(
            "iter_args" + printer.assignments(carried, op.operands[second:]), printer.arrow_types(parenthesized=True)
        )
    printer.write(*op.regions)
    printer.dictionary()


def _bound(printer: OpAsmPrinter, keyword: str, map: ir.AffineMapAttr, values: list[ir.Value]) -> str:
    """bound ::= integer | use | (`max` | `min`)? applied-map"""
    if not values and len(map.results) == 1 and isinstance(map.results[0], int):
        return str(map.results[0])
    if map == ir.AffineMapAttr(0, 1, (ir.Symbol(0),)):
        return printer.uses(values)
    return (f"{keyword} " if len(map.results) > 1 else "") + _applied(printer, map, values)


@prints("affine.parallel")
def parallel(printer: OpAsmPrinter, op: ir.Op) -> None:
    """`(` value,* `)` `=` bounds `to` bounds steps reductions (`->` result-types)? region attr-dict"""
    lower = op.attribute("lowerBoundsMap", ir.AffineMapAttr)
    printer.write(
        f"({printer.uses(op.regions[0].entry.arguments)})", "=", _bounds(printer, "lower", "max", op.operands)
    )
    printer.write("to", _bounds(printer, "upper", "min", op.operands[lower.dims + lower.symbols :]))
    steps, kinds = printer.take_integers("steps"), printer.take_integers("reductions")
    if set(steps) - {1}:
        printer.write(f"step ({', '.join(map(str, steps))})")
    if kinds:
        cases = load_schema("affine").enums.of("AtomicRMWKind")[printer.release].cases
        names = {number: quote(case) for case, number in cases.items()}
        printer.write(f"reduce ({', '.join(names[each] for each in kinds)})")
    printer.write(printer.arrow_types(parenthesized=True), *op.regions)
    printer.dictionary()


def _bounds(printer: OpAsmPrinter, side: str, keyword: str, values: list[ir.Value]) -> str:
    """bounds ::= `(` (affine-expr | keyword `(` affine-expr,* `)`),* `)`"""
    pending = iter(_expressions(printer, printer.take_as(f"{side}BoundsMap", ir.AffineMapAttr), values))
    groups = [(size, ", ".join(islice(pending, size))) for size in printer.take_integers(f"{side}BoundsGroups")]
    return "(" + ", ".join(text if size == 1 else f"{keyword}({text})" for size, text in groups) + ")"
