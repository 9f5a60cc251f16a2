"""The custom syntax of the emitc dialect."""

from __future__ import annotations

import re
from collections.abc import Mapping

from irupgrade import ir
from irupgrade.text.nodes.literals import NUMBER
from irupgrade.text.nodes.parameters import merged
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.functions import parse_function, print_function
from irupgrade.text.ops.common.lists import int64, typed_arguments
from irupgrade.text.ops.fields import number
from irupgrade.text.ops.state import Argument, OperationState
from irupgrade.text.ops.syntax import Syntax

from .types import is_a, unwrapped, wrapped

SYNTAX = Syntax()

_ARRAY = re.compile(r"array\s*<((?:\s*\d+\s*x)+)(.*)", re.DOTALL)

SYNTAX.parses("emitc.func")(parse_function)
SYNTAX.prints("emitc.func")(print_function)


@SYNTAX.parses("emitc.include")
def parse_include(parser: OpAsmParser, op: OperationState) -> None:
    """string | `<` string `>`"""
    is_standard = parser.accept("<")
    op.attributes["include"] = ir.StringAttr(parser.string())
    if is_standard:
        parser.expect(">")
        op.attributes["is_standard_include"] = ir.UNIT


@SYNTAX.prints("emitc.include")
def print_include(printer: OpAsmPrinter, op: ir.Op) -> None:
    """string | `<` string `>`"""
    name = printer.nodes(printer.take_as("include", ir.StringAttr))
    printer.write(f"<{name}>" if printer.take("is_standard_include") else name)


@SYNTAX.parses("emitc.for")
def parse_for_loop(parser: OpAsmParser, op: OperationState) -> None:
    """value `=` use `to` use `step` use (`:` type)? region attr-dict"""
    name = parser.argument_name()
    parser.expect("=")
    bounds = [parser.use()]
    for keyword in ("to", "step"):
        parser.expect_keyword(keyword)
        bounds.append(parser.use())
    type = parser.type() if parser.accept(":") else ir.INDEX
    op.add_operands(bounds, type)
    op.add_body(parser.region([Argument(name, ir.Value(type))]))
    op.attribute_dictionary()


@SYNTAX.prints("emitc.for")
def print_for_loop(printer: OpAsmPrinter, op: ir.Op) -> None:
    """value `=` use `to` use `step` use (`:` type)? region attr-dict"""
    (counter,) = op.regions[0].entry.arguments
    lower, upper, step = map(printer.name, op.operands)
    printer.write(f"{printer.name(counter)} = {lower} to {upper} step {step}")
    printer.write("" if counter.type == ir.INDEX else f": {printer.types([counter])}", op.regions[0])
    printer.dictionary()


@SYNTAX.parses("emitc.if")
def parse_conditional(parser: OpAsmParser, op: OperationState) -> None:
    """use region (`else` region)? attr-dict"""
    op.add_operands([parser.use()], ir.I1)
    op.add_body(parser.region())
    if parser.accept_keyword("else"):
        op.add_body(parser.region())
    else:
        op.add_region()
    op.attribute_dictionary()


@SYNTAX.prints("emitc.if")
def print_conditional(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use region (`else` region)? attr-dict"""
    then, otherwise = op.regions
    printer.write(printer.uses(op.operands), then)
    if otherwise.blocks:
        printer.write("else", otherwise)
    printer.dictionary()


@SYNTAX.parses("emitc.do")
def parse_do_loop(parser: OpAsmParser, op: OperationState) -> None:
    """region `while` region attr-dict-with-keyword"""
    op.add_body(parser.region())
    parser.expect_keyword("while")
    op.add_region(parser.region())
    op.attribute_dictionary(keyword=True)


@SYNTAX.prints("emitc.do")
def print_do_loop(printer: OpAsmPrinter, op: ir.Op) -> None:
    """region `while` region attr-dict-with-keyword"""
    body, condition = op.regions
    printer.write(body, "while", condition)
    printer.dictionary("attributes")


@SYNTAX.parses("emitc.expression")
def parse_expression(parser: OpAsmParser, op: OperationState) -> None:
    """use,* `noinline`? `:` function-type region. Unless an operand is repeated, the arguments take their names."""
    uses = parser.uses()
    if parser.accept_keyword("noinline"):
        op.attributes["do_not_inline"] = ir.UNIT
    parser.expect(":")
    signature = parser.type_of(ir.FunctionType, "a function type")
    op.add_operands(uses, signature.inputs)
    op.add_results(signature.results)
    is_shadowing = len({use[0] for use in uses}) == len(uses)
    op.add_region(parser.region(typed_arguments(parser, uses, signature.inputs) if is_shadowing else ()))


@SYNTAX.prints("emitc.expression")
def print_expression(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use,* `noinline`? `:` function-type region"""
    printer.write(printer.uses(op.operands))
    printer.flag("noinline", "do_not_inline")
    printer.write(":", printer.signature(), op.regions[0])


@SYNTAX.parses("emitc.switch", despite_schema=True)
def parse_switch(parser: OpAsmParser, op: OperationState) -> None:
    """use `:` type attr-dict (`case` integer region)* `default` region. Only the last may omit its terminator."""
    op.add_operands([parser.use()], parser.colon_type())
    op.attribute_dictionary()
    cases = []
    while parser.accept_keyword("case"):
        cases.append((int64(parser), parser.region()))
    op.attributes["cases"] = ir.i64_array([value for value, _ in cases])
    parser.expect_keyword("default")
    op.add_body(parser.region())
    for _, region in cases:
        op.add_region(region)


@SYNTAX.prints_directive("SwitchCases")
def print_switch_cases(printer: OpAsmPrinter, values: ir.Attribute, regions: list[ir.Region]) -> None:
    """(`case` integer region)*"""
    for value, region in zip(ir.integers_of(values) or (), regions, strict=True):
        printer.attach(f"\ncase {value}")
        printer.write(region)


def _initializer_type(type: ir.Type) -> ir.Type:
    """That of an array is a tensor."""
    if not (isinstance(type, ir.DialectType) and is_a("array", type)):
        return type
    found = _ARRAY.match(str(type.body[0]))
    if found is None:
        raise ir.Malformed("expected `!emitc.array<shape x type>`")
    shape = tuple(int(size) for size in re.findall(r"\d+", found[1]))
    element = unwrapped("array", ir.DialectType("emitc", merged(("array<", found[2], *type.body[1:]))))
    return ir.TensorType(shape, element)


@SYNTAX.parses_directive("EmitCGlobalOpTypeAndInitialValue", "EmitCFieldOpTypeAndInitialValue")
def parse_type_and_initial_value(parser: OpAsmParser, op: OperationState) -> tuple[ir.Attribute, ir.Attribute | None]:
    """type (`=` attribute)?, the attribute without its type"""
    type = parser.type()
    if not parser.accept("="):
        return ir.TypeAttr(type), None
    implied = _initializer_type(type)
    if isinstance(implied, ir.ShapedType):
        return ir.TypeAttr(type), parser.elements_of_type(implied)
    is_number = parser.at_pattern(NUMBER) and isinstance(implied, (ir.IntegerType, ir.IndexType, ir.FloatType))
    return ir.TypeAttr(type), number(parser, implied) if is_number else parser.attribute()


@SYNTAX.prints_directive("EmitCGlobalOpTypeAndInitialValue", "EmitCFieldOpTypeAndInitialValue")
def print_type_and_initial_value(printer: OpAsmPrinter, type: ir.Attribute, value: ir.Attribute | None) -> None:
    """type (`=` attribute)?, the attribute without its type"""
    printer.write(printer.nodes(type))
    if value is not None:
        text = printer.nodes(value)
        printer.write("=", text if isinstance(value, ir.DialectAttr) else text.rpartition(" : ")[0] or text)


Types = Mapping[str, list[ir.Type]]


@SYNTAX.infers("emitc.load")
def _loaded(parser: OpAsmParser, op: OperationState, types: Types) -> dict[str, ir.Type]:
    return {"result": unwrapped("lvalue", types["operand"][0])}


@SYNTAX.infers("emitc.address_of")
def _address(parser: OpAsmParser, op: OperationState, types: Types) -> dict[str, ir.Type]:
    return {"result": wrapped("ptr", unwrapped("lvalue", types["reference"][0]))}


@SYNTAX.infers("emitc.dereference")
def _pointee(parser: OpAsmParser, op: OperationState, types: Types) -> dict[str, ir.Type]:
    return {"result": wrapped("lvalue", unwrapped("ptr", types["pointer"][0]))}
