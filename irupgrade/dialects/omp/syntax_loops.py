"""The headers of omp's loops, and the ops that transform loops."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.lists import int64, typed_arguments
from irupgrade.text.ops.state import Argument, OperationState
from irupgrade.text.ops.syntax import Syntax

from .syntax_parts import Values, columns

SYNTAX = Syntax()

_LOOP_HANDLE = ir.DialectType("omp", ("cli",))


class LoopHeader(NamedTuple):
    variables: list[Argument]
    bounds: list[list[Use]]  # the lower ones, the upper ones and the steps
    type: ir.Type
    is_inclusive: bool


def parse_loop_header(parser: OpAsmParser) -> LoopHeader:
    """`(` name,+ `)` `:` type `=` (uses) `to` (uses) `inclusive`? `step` (uses)"""
    names = parser.delimited("(", parser.argument_name, ")")
    type = parser.colon_type()
    parser.expect("=")
    bounds = [parser.uses("()")]
    parser.expect_keyword("to")
    bounds.append(parser.uses("()"))
    is_inclusive = parser.accept_keyword("inclusive")
    parser.expect_keyword("step")
    bounds.append(parser.uses("()"))
    if any(len(each) != len(names) for each in bounds):
        raise parser.error("expected bounds and a step for each induction variable")
    return LoopHeader(typed_arguments(parser, names, type), bounds, type, is_inclusive)


def print_loop_header(printer: OpAsmPrinter, bounds: Sequence[Values], inclusive: ir.Attribute | None) -> None:
    variables = printer.op.regions[0].entry.arguments
    lower, upper, steps = map(printer.uses, bounds)
    printer.write(f"({printer.uses(variables)}) : {printer.types(variables[:1])} = ({lower}) to ({upper})")
    printer.write("inclusive" if inclusive else "", f"step ({steps})")


@SYNTAX.parses_directive("LoopControl")
def parse_loop_control(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    header = parse_loop_header(parser)
    types = [header.type] * len(header.variables)
    return parser.region(header.variables), *header.bounds, types, ir.UNIT if header.is_inclusive else None


@SYNTAX.prints_directive("LoopControl")
def print_loop_control(printer: OpAsmPrinter, regions: list[ir.Region], *parts: Any) -> None:
    print_loop_header(printer, parts[:3], parts[-1])
    printer.write(*regions)


@SYNTAX.parses("omp.loop_nest")
def parse_loop_nest(parser: OpAsmParser, op: OperationState) -> None:
    """header (`collapse` `(` integer `)`)? (`tiles` `(` integer,+ `)`)? region attr-dict"""
    header = parse_loop_header(parser)
    for uses in header.bounds:
        op.add_operands(uses, header.type)
    if header.is_inclusive:
        op.attributes["inclusive" if op.field("inclusive") else "loop_inclusive"] = ir.UNIT
    if op.field("collapse_num_loops") and parser.accept_keyword("collapse"):
        parser.expect("(")
        if (count := int64(parser)) > 1:
            op.attributes["collapse_num_loops"] = ir.IntegerAttr(count, ir.I64)
        parser.expect(")")
    if op.field("tile_sizes") and parser.accept_keyword("tiles"):
        op.attributes["tile_sizes"] = ir.i64_array(parser.delimited("(", partial(int64, parser), ")"))
    op.add_region(parser.region(header.variables))
    op.attribute_dictionary()


@SYNTAX.prints("omp.loop_nest")
def print_loop_nest(printer: OpAsmPrinter, op: ir.Op) -> None:
    """It has no dictionary, since the releases would not print one."""
    print_loop_header(printer, printer.operands, printer.take("inclusive") or printer.take("loop_inclusive"))
    if printer.is_set("collapse_num_loops"):
        printer.write(f"collapse({printer.take_as('collapse_num_loops', ir.IntegerAttr).value})")
    if printer.is_set("tile_sizes"):
        printer.write(f"tiles({', '.join(map(str, printer.take_integers('tile_sizes')))})")
    printer.write(*op.regions)


@SYNTAX.parses("omp.canonical_loop")
def parse_canonical_loop(parser: OpAsmParser, op: OperationState) -> None:
    """(`(` use `)`)? name `:` type `in` `range` `(` use `)` region attr-dict"""
    handle = parser.uses("()") if parser.at("(") else []
    name, type = parser.argument_name(), parser.colon_type()
    parser.expect_keyword("in")
    parser.expect_keyword("range")
    op.add_operands(parser.uses("()"), [type])
    op.add_operands(handle, _LOOP_HANDLE)
    op.add_region(parser.region(typed_arguments(parser, [name], type)))
    op.attribute_dictionary()


@SYNTAX.prints("omp.canonical_loop")
def print_canonical_loop(printer: OpAsmPrinter, op: ir.Op) -> None:
    count, handle = map(printer.uses, printer.operands)
    variables = op.regions[0].entry.arguments
    printer.attach(handle and f"({handle})")
    printer.write(f"{printer.uses(variables)} : {printer.types(variables)} in range({count})", *op.regions)
    printer.dictionary()


@SYNTAX.parses("omp.unroll_heuristic", "omp.unroll_partial")
def parse_unroll(parser: OpAsmParser, op: OperationState) -> None:
    """`(` use `)` (`->` `(` `)`)? attr-dict"""
    op.add_operands(parser.uses("()"), [_LOOP_HANDLE])
    if parser.accept("->"):
        parser.expect("(")
        parser.expect(")")
    op.attribute_dictionary()


@SYNTAX.prints("omp.unroll_heuristic", "omp.unroll_partial")
def print_unroll(printer: OpAsmPrinter, op: ir.Op) -> None:
    printer.attach(f"({printer.uses(op.operands)})")
    printer.dictionary()


@SYNTAX.parses_directive("LoopTransformClis")
def parse_transformed_loops(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """(`(` use,* `)`)? `<-` `(` use,* `)`"""
    generated = parser.uses("()") if parser.at("(") else []
    parser.expect("<")
    parser.expect("-")
    return generated, parser.uses("()")


@SYNTAX.prints_directive("LoopTransformClis")
def print_transformed_loops(printer: OpAsmPrinter, generated: Values, applied: Values) -> None:
    printer.write(f"({printer.uses(generated)})" if generated else "", f"<- ({printer.uses(applied)})")


@SYNTAX.parses_directive("IteratorHeader")
def parse_iterator_header(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """(name (`:` type)?),+ `)` `=` `(` (use `to` use `step` use),+ `)` region"""

    def bounds() -> tuple[Use, Use, Use]:
        lower = parser.use()
        parser.expect_keyword("to")
        upper = parser.use()
        parser.expect_keyword("step")
        return lower, upper, parser.use()

    names, types = columns(parser, lambda: (parser.argument_name(), parser.type() if parser.accept(":") else ir.INDEX))
    for text in ")=(":
        parser.expect(text)
    operands = columns(parser, bounds)
    parser.expect(")")
    return parser.region(typed_arguments(parser, names, types)), *operands, types, types, types


@SYNTAX.prints_directive("IteratorHeader")
def print_iterator_header(printer: OpAsmPrinter, regions: list[ir.Region], *parts: Any) -> None:
    variables = ", ".join(f"{printer.name(each)}: {printer.types([each])}" for each in regions[0].entry.arguments)
    ranges = ("{} to {} step {}".format(*map(printer.name, each)) for each in zip(*parts[:3], strict=True))
    printer.write(f"{variables}) = ({', '.join(ranges)})", *regions)
