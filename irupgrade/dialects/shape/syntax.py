"""The custom syntax of the shape dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.functions import parse_function, print_function
from irupgrade.text.ops.field_printer import symbol
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()

_WITNESS = ir.DialectType("shape", ("witness",))

SYNTAX.parses("shape.func")(parse_function)
SYNTAX.prints("shape.func")(print_function)


@SYNTAX.parses("shape.assuming")
def parse_assuming(parser: OpAsmParser, op: OperationState) -> None:
    """use (`->` result-types)? region attr-dict"""
    op.add_operands([parser.use()], _WITNESS)
    op.add_results(parser.arrow_types())
    op.add_body(parser.region())
    op.attribute_dictionary()


@SYNTAX.prints("shape.assuming")
def print_assuming(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use (`->` result-types)? region attr-dict"""
    printer.write(printer.uses(op.operands), printer.arrow_types(parenthesized=True), *op.regions)
    printer.dictionary()


@SYNTAX.parses("shape.const_shape")
def parse_const_shape(parser: OpAsmParser, op: OperationState) -> None:
    """attr-dict array `:` type"""
    op.attribute_dictionary()
    start, extents = parser.position, ir.integers_of(parser.attribute_of(ir.ArrayAttr, "a list of extents"))
    if extents is None:
        raise parser.error("expected integers as extents", start)
    stored = extents[:1] if len(set(extents)) == 1 else extents
    op.attributes["shape"] = ir.dense_of(ir.TensorType((len(extents),), ir.INDEX), stored)
    op.add_results([parser.colon_type()])


@SYNTAX.prints("shape.const_shape")
def print_const_shape(printer: OpAsmPrinter, op: ir.Op) -> None:
    """attr-dict array `:` type"""
    printer.dictionary()
    printer.write(str(printer.take_integers("shape")), ":", printer.types(op.results))


@SYNTAX.parses("shape.function_library")
def parse_function_library(parser: OpAsmParser, op: OperationState) -> None:
    """symbol-name attr-dict-with-keyword region `mapping` dictionary"""
    op.attributes["sym_name"] = ir.StringAttr(parser.symbol_name())
    op.attribute_dictionary(keyword=True)
    op.add_region(parser.region())
    parser.expect_keyword("mapping")
    op.attributes["mapping"] = parser.attribute_of(ir.DictionaryAttr, "a dictionary")


@SYNTAX.prints("shape.function_library")
def print_function_library(printer: OpAsmPrinter, op: ir.Op) -> None:
    """symbol-name attr-dict-with-keyword region `mapping` dictionary"""
    printer.write(symbol(printer.take_as("sym_name", ir.StringAttr).value))
    printer.dictionary("attributes")
    printer.write(*op.regions, "mapping", printer.nodes(printer.take_as("mapping", ir.DictionaryAttr)))


@SYNTAX.parses("shape.reduce")
def parse_reduce(parser: OpAsmParser, op: OperationState) -> None:
    """`(` use,+ `)` `:` type (`->` result-types)? region attr-dict"""
    uses, type, results = parser.uses("()"), parser.colon_type(), parser.arrow_types()
    op.add_operands(uses, [type, *results])
    op.add_results(results)
    op.add_region(parser.region())
    op.attribute_dictionary()


@SYNTAX.prints("shape.reduce")
def print_reduce(printer: OpAsmPrinter, op: ir.Op) -> None:
    """`(` use,+ `)` `:` type (`->` result-types)? region attr-dict"""
    printer.attach(f"({printer.uses(op.operands)})")
    printer.write(":", printer.types(op.operands[:1]), printer.arrow_types(), *op.regions)
    printer.dictionary()
