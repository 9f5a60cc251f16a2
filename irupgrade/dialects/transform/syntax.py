"""The custom syntax of the transform dialect."""

from __future__ import annotations

from collections.abc import Mapping

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.functions import parse_function, print_function
from irupgrade.text.ops.common.lists import int64
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from . import syntax_later, syntax_lists, syntax_options, syntax_tiling

SYNTAX = Syntax(syntax_later.SYNTAX, syntax_lists.SYNTAX, syntax_options.SYNTAX, syntax_tiling.SYNTAX)

_FIRST_WITH_TYPED_HANDLES = 16

SYNTAX.parses("transform.named_sequence")(parse_function)
SYNTAX.prints("transform.named_sequence")(print_function)


@SYNTAX.parses_directive("SequenceOpOperands")
def parse_sequence_operands(parser: OpAsmParser, op: OperationState) -> tuple[object, ...] | None:
    """(use,+ `:` (type,+ | `(` type,+ `)`))?"""
    uses = parser.uses()
    if not uses:
        return None
    parser.expect(":")
    types = parser.delimited("(", parser.type, ")") if parser.at("(") else parser.types()
    return uses[:1], types[:1], uses[1:], types[1:]


@SYNTAX.prints_directive("SequenceOpOperands")
def print_sequence_operands(printer: OpAsmPrinter, *groups: object) -> None:
    if operands := printer.op.operands:
        types = printer.types(operands)
        printer.write(printer.uses(operands), ":", f"({types})" if operands[1:] else types)


@SYNTAX.parses_directive("ForeachMatchSymbols")
def parse_matchers(parser: OpAsmParser, op: OperationState) -> tuple[ir.Attribute, ir.Attribute]:
    """(symbol `->` symbol),+"""

    def pair() -> tuple[ir.Attribute, ir.Attribute]:
        matcher = parser.attribute_of(ir.SymbolRefAttr, "a matcher")
        parser.expect("->")
        return matcher, parser.attribute_of(ir.SymbolRefAttr, "an action")

    matchers, actions = zip(*parser.separated(pair), strict=True)
    return ir.ArrayAttr(matchers), ir.ArrayAttr(actions)


@SYNTAX.prints_directive("ForeachMatchSymbols")
def print_matchers(printer: OpAsmPrinter, *lists: object) -> None:
    matchers, actions = (printer.take_as(name, ir.ArrayAttr).items for name in ("matchers", "actions"))
    pairs = zip(matchers, actions, strict=False)
    printer.write(", ".join(f"{printer.nodes(matcher)} -> {printer.nodes(action)}" for matcher, action in pairs))


@SYNTAX.parses_directive("SemiFunctionType")
def parse_semi_function_type(parser: OpAsmParser, op: OperationState, *options: str) -> tuple[object, object]:
    """type | function-type"""
    if not parser.at("("):
        if any(each.count == "one" for each in op.shape.results):
            raise parser.error("expected a function type")
        return parser.type(), []
    type = parser.function_type()
    return list(type.inputs), list(type.results)


@SYNTAX.prints_directive("SemiFunctionType")
def print_semi_function_type(
    printer: OpAsmPrinter, inputs: list[ir.Type], results: list[ir.Type], *options: str
) -> None:
    printer.write(printer.nodes.signature(inputs, results) if results else printer.nodes.joined(inputs))


@SYNTAX.parses_directive("MultitileSizesTypes", "ContinuousTileSizeTypes")
def parse_shared_result_type(parser: OpAsmParser, op: OperationState) -> tuple[ir.Type, ...]:
    """`(` type `)` `->` type, where the last is that of every result"""
    start, type = parser.position, parser.function_type()
    if len(type.inputs) != 1 or len(type.results) != 1:
        raise parser.error("expected one input and one result", start)
    return type.inputs + type.results * len(op.shape.results)


@SYNTAX.prints_directive("MultitileSizesTypes", "ContinuousTileSizeTypes")
def print_shared_result_type(printer: OpAsmPrinter, target: list[ir.Type], *results: list[ir.Type]) -> None:
    printer.write(printer.nodes.signature(target, results[0]))


@SYNTAX.parses_directive("PDLOpTypedResults")
def parse_replicated_types(parser: OpAsmParser, op: OperationState, handles: list[Use]) -> list[ir.Type]:
    """Nothing: each handle has a result."""
    return [syntax_tiling.PDL_OPERATION] * len(handles)


@SYNTAX.prints_directive("PDLOpTypedResults")
def print_replicated_types(printer: OpAsmPrinter, *groups: object) -> None:
    """Nothing."""


@SYNTAX.infers("transform.replicate")
def replicas(parser: OpAsmParser, op: OperationState, types: Mapping[str, list[ir.Type]]) -> dict[str, list[ir.Type]]:
    """One for each handle, of its type."""
    is_spelled = parser.release >= _FIRST_WITH_TYPED_HANDLES
    return {"replicated": types["handles"]} if is_spelled else {}


@SYNTAX.parses_directive("AlternativesOpSelectedRegion")
def parse_selected_region(parser: OpAsmParser, op: OperationState) -> tuple[ir.Attribute | None, Use | None]:
    """integer | use"""
    return (None, parser.use()) if parser.at("%") else (ir.IntegerAttr(int64(parser), ir.INDEX), None)


@SYNTAX.prints_directive("AlternativesOpSelectedRegion")
def print_selected_region(printer: OpAsmPrinter, number: ir.Attribute | None, values: list[ir.Value]) -> None:
    printer.write(str(number.value) if isinstance(number, ir.IntegerAttr) else printer.uses(values))
