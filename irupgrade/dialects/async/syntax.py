"""The custom syntax of the async dialect."""

from __future__ import annotations

from collections.abc import Mapping

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.functions import parse_function, print_function
from irupgrade.text.ops.inference import DERIVATIONS
from irupgrade.text.ops.state import Argument, OperationState
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()

_TOKEN = ir.DialectType("async", ("token",))

SYNTAX.parses("async.func")(parse_function)
SYNTAX.prints("async.func")(print_function)


def _is_value(type: ir.Type) -> bool:
    return isinstance(type, ir.DialectType) and (type.dialect, type.mnemonic) == ("async", "value")


def _payload(parser: OpAsmParser, type: ir.Type) -> ir.Type:
    """The `T` of `!async.value<T>`."""
    payload = DERIVATIONS["parameter"](type) if _is_value(type) else None
    if not isinstance(payload, ir.Type):
        raise parser.error("expected `!async.value<type>` before this")
    return payload


@SYNTAX.parses("async.execute")
def parse_execute(parser: OpAsmParser, op: OperationState) -> None:
    """(`[` use,* `]`)? (`(` (use `as` value `:` type),* `)`)? (`->` result-types)? attr-dict-with-keyword region"""
    uses: list[Use] = []
    types: list[ir.Type] = []

    def unwrapped() -> Argument:
        uses.append(parser.use())
        parser.expect_keyword("as")
        name = parser.argument_name()
        types.append(parser.colon_type())
        return Argument(name, ir.Value(_payload(parser, types[-1])))

    op.add_operands(parser.uses("[]") if parser.at("[") else [], _TOKEN)
    arguments = parser.delimited("(", unwrapped, ")") if parser.at("(") else []
    op.add_operands(uses, types)
    op.add_results([_TOKEN])
    op.add_results(parser.arrow_types())
    op.attribute_dictionary(keyword=True)
    op.add_region(parser.region(arguments))


@SYNTAX.prints("async.execute")
def print_execute(printer: OpAsmPrinter, op: ir.Op) -> None:
    """(`[` use,* `]`)? (`(` (use `as` value `:` type),* `)`)? (`->` result-types)? attr-dict-with-keyword region"""
    dependencies, operands = printer.operands
    pairs = zip(operands, op.regions[0].entry.arguments, strict=True)
    listed = ", ".join(f"{printer.name(use)} as {printer.name(name)}: {printer.types([use])}" for use, name in pairs)
    printer.write(f"[{printer.uses(dependencies)}]" if dependencies else "", f"({listed})" if operands else "")
    if values := op.results[1:]:
        printer.write("->", printer.types(values) if len(values) == 1 else f"({printer.types(values)})")
    printer.dictionary("attributes")
    printer.write(*op.regions)


@SYNTAX.parses_directive("AwaitResultType")
def parse_await_type(parser: OpAsmParser, op: OperationState) -> tuple[ir.Type, ir.Type | None]:
    """type, which is the operand's. Only a value gives a result."""
    type = parser.type()
    return type, _payload(parser, type) if _is_value(type) else None


@SYNTAX.prints_directive("AwaitResultType")
def print_await_type(printer: OpAsmPrinter, operand: list[ir.Type], result: list[ir.Type]) -> None:
    """type"""
    printer.write(printer.nodes(operand[0]))


@SYNTAX.infers("async.runtime.load", "async.runtime.store")
def infer_payload(parser: OpAsmParser, op: OperationState, types: Mapping[str, list[ir.Type]]) -> dict[str, ir.Type]:
    return dict.fromkeys(("result", "value"), _payload(parser, types["storage"][0]))
