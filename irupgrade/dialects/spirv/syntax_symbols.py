"""The custom syntax of a SPIR-V module, and of what it declares."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.functions import parse_signature, print_signature
from irupgrade.text.ops.field_printer import symbol
from irupgrade.text.ops.fields import number
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from .names import ops
from .syntax_enums import bare, parse_quoted, quoted, set_case
from .types import pointee_of, storage_class_of

SYNTAX = Syntax()


def _parse_name(parser: OpAsmParser, op: OperationState) -> None:
    op.attributes["sym_name"] = ir.StringAttr(parser.symbol_name())


def _name(printer: OpAsmPrinter) -> str:
    return symbol(printer.take_as("sym_name", ir.StringAttr).value)


def _reference(parser: OpAsmParser) -> ir.Attribute:
    return ir.SymbolRefAttr(parser.symbol_name())


def _parse_clause(parser: OpAsmParser, op: OperationState, name: str) -> None:
    """clause ::= (name `(` attribute `)`)?"""
    if parser.accept_keyword(name):
        parser.expect("(")
        op.attributes[name] = parser.attribute()
        parser.expect(")")


def _clause(printer: OpAsmPrinter, name: str) -> str:
    value = printer.take(name)
    return f"{name}({printer.nodes(value).removesuffix(' : i64')})" if value else ""


@SYNTAX.parses(*ops("module"))
def parse_module(parser: OpAsmParser, op: OperationState) -> None:
    """symbol-name? addressing-model memory-model (`requires` attribute)? attr-dict-with-keyword region"""
    if parser.at("@"):
        _parse_name(parser, op)
    set_case(op, "addressing_model", parser.name_or_string())
    set_case(op, "memory_model", parser.name_or_string())
    if parser.accept_keyword("requires"):
        op.attributes["vce_triple"] = parser.attribute()
    op.attribute_dictionary(keyword=True)
    op.add_body(parser.region())


@SYNTAX.prints(*ops("module"))
def print_module(printer: OpAsmPrinter, op: ir.Op) -> None:
    """symbol-name? addressing-model memory-model (`requires` attribute)? attr-dict-with-keyword region"""
    printer.write(_name(printer) if "sym_name" in op.attributes else "")
    printer.write(bare(printer, "addressing_model"), bare(printer, "memory_model"))
    if triple := printer.take("vce_triple"):
        printer.write("requires", printer.nodes(triple))
    printer.dictionary("attributes")
    printer.write(*op.regions)


@SYNTAX.parses(*ops("func"), "spirv.ARM.Graph")
def parse_function(parser: OpAsmParser, op: OperationState) -> None:
    """symbol-name signature control attr-dict-with-keyword region?. A graph has no control."""
    _parse_name(parser, op)
    signature = parse_signature(parser)
    type = ir.FunctionType(tuple(signature.inputs), tuple(signature.results))
    op.attributes["function_type" if op.field("function_type") else "type"] = ir.TypeAttr(type)
    signature.add_attributes(op)
    if op.field("function_control"):
        parse_quoted(parser, op, "function_control")
    op.attribute_dictionary(keyword=True)
    op.add_region(parser.region(signature.arguments) if parser.at("{") else None)


@SYNTAX.prints(*ops("func"), "spirv.ARM.Graph")
def print_function(printer: OpAsmPrinter, op: ir.Op) -> None:
    """symbol-name signature control attr-dict-with-keyword region?"""
    type = printer.take_as("function_type" if printer.field("function_type") else "type", ir.TypeAttr).value
    if not isinstance(type, ir.FunctionType):
        raise ir.Malformed("function_type")
    printer.write(_name(printer) + print_signature(printer, type.inputs, type.results))
    printer.write(quoted(printer, "function_control") if printer.field("function_control") else "")
    printer.dictionary("attributes")
    printer.write(op.regions[0] if op.regions[0].blocks else "")


def _parse_decorations(parser: OpAsmParser, op: OperationState) -> None:
    """decorations ::= (`bind` `(` integer `,` integer `)` | built-in-clause)? attr-dict"""
    if parser.accept_keyword("bind"):
        parser.expect("(")
        op.attributes["descriptor_set"] = number(parser, ir.I32)
        parser.expect(",")
        op.attributes["binding"] = number(parser, ir.I32)
        parser.expect(")")
    else:
        _parse_clause(parser, op, "built_in")
    op.attribute_dictionary()


def _print_decorations(printer: OpAsmPrinter) -> None:
    if {"descriptor_set", "binding"} <= printer.op.attributes.keys():
        numbers = [str(printer.take_as(name, ir.IntegerAttr).value) for name in ("descriptor_set", "binding")]
        printer.write(f"bind({', '.join(numbers)})")
    else:
        printer.write(_clause(printer, "built_in"))
    printer.dictionary()


@SYNTAX.parses(*ops("GlobalVariable"))
def parse_global_variable(parser: OpAsmParser, op: OperationState) -> None:
    """symbol-name initializer-clause decorations `:` type"""
    _parse_name(parser, op)
    _parse_clause(parser, op, "initializer")
    _parse_decorations(parser, op)
    op.attributes["type"] = ir.TypeAttr(parser.colon_type())


@SYNTAX.prints(*ops("GlobalVariable"))
def print_global_variable(printer: OpAsmPrinter, op: ir.Op) -> None:
    """symbol-name initializer-clause decorations `:` type"""
    printer.write(_name(printer), _clause(printer, "initializer"))
    _print_decorations(printer)
    printer.write(":", printer.nodes(printer.take_as("type", ir.TypeAttr)))


@SYNTAX.parses(*ops("Variable"))
def parse_variable(parser: OpAsmParser, op: OperationState) -> None:
    """(`init` `(` use `)`)? decorations `:` type"""
    initializer = parser.uses("()") if parser.accept_keyword("init") else []
    _parse_decorations(parser, op)
    pointer = parser.colon_type()
    op.add_operands(initializer, pointee_of(pointer))
    op.add_results([pointer])
    set_case(op, "storage_class", storage_class_of(pointer))


@SYNTAX.prints(*ops("Variable"))
def print_variable(printer: OpAsmPrinter, op: ir.Op) -> None:
    """(`init` `(` use `)`)? decorations `:` type"""
    printer.take("storage_class")
    printer.write(f"init({printer.uses(op.operands)})" if op.operands else "")
    _print_decorations(printer)
    printer.write(":", printer.types(op.results))


@SYNTAX.parses(*ops("SpecConstant"))
def parse_spec_constant(parser: OpAsmParser, op: OperationState) -> None:
    """symbol-name spec-id-clause `=` attribute"""
    _parse_name(parser, op)
    _parse_clause(parser, op, "spec_id")
    parser.expect("=")
    op.attributes["default_value"] = parser.attribute()


@SYNTAX.prints(*ops("SpecConstant"))
def print_spec_constant(printer: OpAsmPrinter, op: ir.Op) -> None:
    """symbol-name spec-id-clause `=` attribute"""
    value = printer.take_as("default_value", ir.Attribute)
    printer.write(_name(printer), _clause(printer, "spec_id"), "=", printer.nodes(value))


@SYNTAX.parses(*ops("SpecConstantComposite"), "spirv.EXT.SpecConstantCompositeReplicate")
def parse_spec_composite(parser: OpAsmParser, op: OperationState) -> None:
    """symbol-name `(` symbol-name,+ `)` `:` type"""
    _parse_name(parser, op)
    parser.expect("(")
    if op.field("constituent"):
        op.attributes["constituent"] = _reference(parser)
    else:
        op.attributes["constituents"] = ir.ArrayAttr(tuple(parser.separated(lambda: _reference(parser))))
    parser.expect(")")
    op.attributes["type"] = ir.TypeAttr(parser.colon_type())


@SYNTAX.prints(*ops("SpecConstantComposite"), "spirv.EXT.SpecConstantCompositeReplicate")
def print_spec_composite(printer: OpAsmPrinter, op: ir.Op) -> None:
    """symbol-name `(` symbol-name,+ `)` `:` type"""
    sole = printer.take("constituent")
    constituents = printer.nodes.joined([sole] if sole else printer.take_as("constituents", ir.ArrayAttr).items)
    printer.write(_name(printer), f"({constituents})", ":", printer.nodes(printer.take_as("type", ir.TypeAttr)))
