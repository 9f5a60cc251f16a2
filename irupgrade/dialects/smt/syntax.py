"""The custom syntax of the smt dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.nodes.printer import NodePrinter
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Inferred, Syntax, Written

SYNTAX = Syntax()

_BOOL = ir.DialectType("smt", ("bool",))
_INT = ir.DialectType("smt", ("int",))


def _inside(type: ir.Type, parser: OpAsmParser) -> OpAsmParser:
    """For what follows the `<` of one of the dialect's types."""
    text = NodePrinter(parser.release)(type).partition("<")[2]
    return OpAsmParser(ir.SourceText(parser.source.name, text), parser.release)


@SYNTAX.infers("smt.apply_func")
def function_types(parser: OpAsmParser, op: OperationState, types: Written) -> Inferred:
    """`!smt.func<(` type,+ `)` type `>`"""
    inside = _inside(types["func"][0], parser)
    return {"args": inside.delimited("(", inside.type, ")"), "result": inside.type()}


@SYNTAX.infers("smt.array.broadcast", "smt.array.select", "smt.array.store")
def array_types(parser: OpAsmParser, op: OperationState, types: Written) -> Inferred:
    """`!smt.array<[` type `->` type `]>`"""
    array = types.get("array") or types["result"]
    inside = _inside(array[0], parser)
    inside.expect("[")
    index = inside.type()
    inside.expect("->")
    element = inside.type()
    if op.op.name == "smt.array.broadcast":
        return {"value": element}
    return {"index": index, "result" if op.op.name == "smt.array.select" else "value": element}


@SYNTAX.parses("smt.eq", "smt.distinct")
def parse_comparison(parser: OpAsmParser, op: OperationState) -> None:
    """use,+ attr-dict `:` type"""
    uses = parser.uses()
    op.attribute_dictionary()
    op.add_operands(uses, parser.colon_type())
    op.add_results([_BOOL])


@SYNTAX.prints("smt.eq", "smt.distinct")
def print_comparison(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use,+ attr-dict `:` type"""
    printer.write(printer.uses(op.operands))
    printer.dictionary_and_types(op.operands[:1])


def _width(type: ir.Type, parser: OpAsmParser) -> int:
    return _inside(type, parser).integer()


@SYNTAX.infers("smt.bv.constant")
def constant_type(parser: OpAsmParser, op: OperationState, types: Written) -> Inferred:
    value = op.attributes["value"]
    if not isinstance(value, ir.DialectAttr) or value.type is None:
        raise parser.error("expected a `#smt.bv` with its type", op.start)
    return {"result": value.type}


@SYNTAX.infers("smt.bv.concat")
def joined_type(parser: OpAsmParser, op: OperationState, types: Written) -> Inferred:
    width = sum(_width(each, parser) for each in types["lhs"] + types["rhs"])
    return {"result": ir.DialectType("smt", (f"bv<{width}>",))}


@SYNTAX.parses("smt.bv.repeat")
def parse_repeat(parser: OpAsmParser, op: OperationState) -> None:
    """integer `times` use attr-dict `:` type"""
    count = parser.integer()
    parser.expect_keyword("times")
    use = parser.use()
    op.attribute_dictionary()
    type = parser.colon_type()
    op.add_operands([use], type)
    op.add_results([ir.DialectType("smt", (f"bv<{count * _width(type, parser)}>",))])


@SYNTAX.prints("smt.bv.repeat")
def print_repeat(printer: OpAsmPrinter, op: ir.Op) -> None:
    """integer `times` use attr-dict `:` type"""
    whole, part = (int(printer.types(each).strip("!smt.bv<>")) for each in (op.results, op.operands))
    printer.write(str(whole // part), "times", printer.uses(op.operands))
    printer.dictionary_and_types(op.operands)


@SYNTAX.parses("smt.int.constant")
def parse_integer(parser: OpAsmParser, op: OperationState) -> None:
    """integer attr-dict"""
    value = parser.integer()
    bits = _bits_of_literal(abs(value))
    op.attributes["value"] = ir.IntegerAttr(value % (1 << bits), ir.IntegerType(bits, "u"))
    op.attribute_dictionary()
    op.add_results([_INT])


def _bits_of_literal(magnitude: int) -> int:
    """MLIR's lexer gives a literal four bits for each digit, and one more if that would set the sign."""
    bits = 4 * len(str(magnitude)) if magnitude else 64
    return bits + (magnitude.bit_length() == bits)


@SYNTAX.prints("smt.int.constant")
def print_integer(printer: OpAsmPrinter, op: ir.Op) -> None:
    """integer attr-dict"""
    number = printer.take_as("value", ir.IntegerAttr)
    signed = ir.IntegerType(ir.integer_width(number.type) or 64)
    printer.write(str(ir.wrap_integer(number.value, signed)))
    printer.dictionary()
