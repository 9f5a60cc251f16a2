"""The loops and conditionals of the affine dialect."""

from __future__ import annotations

from itertools import islice

from irupgrade import ir
from irupgrade.schema import load_schema
from irupgrade.text.nodes.strings import quote
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.lists import assignments, typed_arguments
from irupgrade.text.ops.fields import number
from irupgrade.text.ops.state import Argument, OperationState
from irupgrade.text.ops.syntax import Syntax

from .inline_maps import InlineMap, applied, constant_of, expressions_text, variable_uses

SYNTAX = Syntax()


@SYNTAX.parses("affine.if")
def parse_conditional(parser: OpAsmParser, op: OperationState) -> None:
    """set variable-uses (`->` result-types)? region (`else` region)? attr-dict"""
    op.attributes["condition"] = condition = parser.attribute_of(ir.IntegerSetAttr, "an affine set")
    op.add_operands(variable_uses(parser, condition), ir.INDEX)
    op.add_results(parser.arrow_types())
    op.add_body(parser.region())
    if parser.accept_keyword("else"):
        op.add_body(parser.region())
    else:
        op.add_region()
    op.attribute_dictionary()


@SYNTAX.prints("affine.if")
def print_conditional(printer: OpAsmPrinter, op: ir.Op) -> None:
    """applied-set (`->` result-types)? region (`else` region)? attr-dict"""
    then, otherwise = op.regions
    printer.write(
        applied(printer, printer.take_as("condition", ir.IntegerSetAttr), op.operands), printer.arrow_types(), then
    )
    if otherwise.blocks:
        printer.write("else", otherwise)
    printer.dictionary()


@SYNTAX.parses("affine.for")
def parse_for_loop(parser: OpAsmParser, op: OperationState) -> None:
    """value `=` bound `to` bound (`step` integer)? (`iter_args` assignments `->` result-types)? region attr-dict"""
    lower, upper = ("lowerBoundMap", "upperBoundMap") if op.field("step") else ("lower_bound", "upper_bound")
    counter = Argument(parser.argument_name(), ir.Value(ir.INDEX))
    parser.expect("=")
    op.attributes[lower] = _parse_bound(parser, op, "max")
    parser.expect_keyword("to")
    op.attributes[upper] = _parse_bound(parser, op, "min")
    op.attributes["step"] = _step(parser)
    names: list[Use] = []
    uses: list[Use] = []
    types: list[ir.Type] = []
    if parser.accept_keyword("iter_args"):
        names, uses = assignments(parser)
        parser.expect("->")
        types = parser.result_types()
    op.add_operands(uses, types)
    op.add_results(types)
    op.add_body(parser.region([counter, *typed_arguments(parser, names, types)]))
    op.attribute_dictionary()


def _parse_bound(parser: OpAsmParser, op: OperationState, keyword: str) -> ir.AffineMapAttr:
    """bound ::= keyword? (use | integer | map variable-uses). A map of several results needs the keyword."""
    has_keyword, start = parser.accept_keyword(keyword), parser.position
    if parser.at("%"):
        op.add_operands([parser.use()], ir.INDEX)
        return ir.AffineMapAttr(0, 1, (ir.Symbol(0),))
    bound = parser.attribute() if parser.at("affine_map") else number(parser, ir.INDEX)
    if isinstance(bound, ir.IntegerAttr):
        op.add_operands([], ir.INDEX)
        return ir.AffineMapAttr(0, 0, (bound.value,))
    if not isinstance(bound, ir.AffineMapAttr):
        raise parser.error("expected a value, an integer or an affine map", start)
    if len(bound.results) > 1 and not has_keyword:
        raise parser.error(f"expected `{keyword}` before a map of several results", start)
    op.add_operands(variable_uses(parser, bound), ir.INDEX)
    return bound


def _step(parser: OpAsmParser) -> ir.Attribute:
    """(`step` integer)?"""
    if not parser.accept_keyword("step"):
        return ir.IntegerAttr(1, ir.INDEX)
    start, step = parser.position, number(parser, ir.INDEX)
    if not isinstance(step, ir.IntegerAttr) or step.value < 0:
        raise parser.error("expected a step that is not negative", start)
    return step


@SYNTAX.prints("affine.for")
def print_for_loop(printer: OpAsmPrinter, op: ir.Op) -> None:
    """value `=` bound `to` bound (`step` integer)? (`iter_args` assignments `->` result-types)? region attr-dict"""
    names = ("lowerBoundMap", "upperBoundMap") if printer.field("step") else ("lower_bound", "upper_bound")
    lower, upper = (printer.take_as(name, ir.AffineMapAttr) for name in names)
    first, second = lower.dims + lower.symbols, lower.dims + lower.symbols + upper.dims + upper.symbols
    (counter, *carried), step = op.regions[0].entry.arguments, printer.take_as("step", ir.IntegerAttr).value
    printer.write(printer.name(counter), "=", _print_bound(printer, "max", lower, op.operands[:first]))
    printer.write(
        "to", _print_bound(printer, "min", upper, op.operands[first:second]), f"step {step}" if step != 1 else ""
    )
    if carried:
        printer.write(
            "iter_args" + printer.assignments(carried, op.operands[second:]), printer.arrow_types(parenthesized=True)
        )
    printer.write(*op.regions)
    printer.dictionary()


def _print_bound(printer: OpAsmPrinter, keyword: str, map: ir.AffineMapAttr, values: list[ir.Value]) -> str:
    """bound ::= integer | use | (`max` | `min`)? applied-map"""
    if not values and len(map.results) == 1 and isinstance(map.results[0], int):
        return str(map.results[0])
    if map == ir.AffineMapAttr(0, 1, (ir.Symbol(0),)):
        return printer.uses(values)
    return (f"{keyword} " if len(map.results) > 1 else "") + applied(printer, map, values)


@SYNTAX.parses("affine.parallel")
def parse_parallel(parser: OpAsmParser, op: OperationState) -> None:
    """`(` value,* `)` `=` bounds `to` bounds steps reductions (`->` result-types)? region attr-dict"""
    counters = typed_arguments(parser, parser.delimited("(", parser.argument_name, ")"), ir.INDEX)
    parser.expect("=")
    _parse_bounds(parser, op, "lower", "max")
    parser.expect_keyword("to")
    _parse_bounds(parser, op, "upper", "min")
    op.attributes["steps"] = ir.integer_list(_steps(parser) if parser.accept_keyword("step") else [1] * len(counters))
    kinds = parser.delimited("(", lambda: _reduction(parser), ")") if parser.accept_keyword("reduce") else []
    op.attributes["reductions"] = ir.integer_list(kinds)
    op.add_results(parser.arrow_types())
    op.add_body(parser.region(counters))
    op.attribute_dictionary()


def _parse_bounds(parser: OpAsmParser, op: OperationState, side: str, keyword: str) -> None:
    """bounds ::= `(` (affine-expr | keyword `(` affine-expr,* `)`),* `)`"""
    map = InlineMap(parser)
    groups = parser.delimited("(", lambda: map.read("()" if parser.accept_keyword(keyword) else ""), ")")
    stored = groups[:1] if len(set(groups)) == 1 else groups
    op.attributes[f"{side}BoundsMap"] = map.attribute
    op.attributes[f"{side}BoundsGroups"] = ir.dense_of(ir.TensorType((len(groups),), ir.I32), stored)
    op.add_operands(map.uses, ir.INDEX)


def _steps(parser: OpAsmParser) -> list[int]:
    """`(` affine-expr,* `)`, each of them constant"""
    start, map = parser.position, InlineMap(parser)
    map.read("()")
    steps = [step for each in map.results if (step := constant_of(each)) is not None]
    if len(steps) != len(map.results):
        raise parser.error("expected constant steps", start)
    return [ir.wrap_integer(each, ir.I64) for each in steps]


def _reduction(parser: OpAsmParser) -> int:
    """string-literal"""
    cases = load_schema("affine").enums.of("AtomicRMWKind")[parser.release].cases
    start, case = parser.position, parser.string()
    if case not in cases:
        raise parser.error(f"expected one of {', '.join(f'`{each}`' for each in cases)}", start)
    return cases[case]


@SYNTAX.prints("affine.parallel")
def print_parallel(printer: OpAsmPrinter, op: ir.Op) -> None:
    """`(` value,* `)` `=` bounds `to` bounds steps reductions (`->` result-types)? region attr-dict"""
    lower = op.attribute("lowerBoundsMap", ir.AffineMapAttr)
    printer.write(
        f"({printer.uses(op.regions[0].entry.arguments)})", "=", _print_bounds(printer, "lower", "max", op.operands)
    )
    printer.write("to", _print_bounds(printer, "upper", "min", op.operands[lower.dims + lower.symbols :]))
    steps, kinds = printer.take_integers("steps"), printer.take_integers("reductions")
    if set(steps) - {1}:
        printer.write(f"step ({', '.join(map(str, steps))})")
    if kinds:
        cases = load_schema("affine").enums.of("AtomicRMWKind")[printer.release].cases
        names = {number: quote(case) for case, number in cases.items()}
        printer.write(f"reduce ({', '.join(names[each] for each in kinds)})")
    printer.write(printer.arrow_types(parenthesized=True), *op.regions)
    printer.dictionary()


def _print_bounds(printer: OpAsmPrinter, side: str, keyword: str, values: list[ir.Value]) -> str:
    """bounds ::= `(` (affine-expr | keyword `(` affine-expr,* `)`),* `)`"""
    pending = iter(expressions_text(printer, printer.take_as(f"{side}BoundsMap", ir.AffineMapAttr), values))
    groups = [(size, ", ".join(islice(pending, size))) for size in printer.take_integers(f"{side}BoundsGroups")]
    return "(" + ", ".join(text if size == 1 else f"{keyword}({text})" for size, text in groups) + ")"
