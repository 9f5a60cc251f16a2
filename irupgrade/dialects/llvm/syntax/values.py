"""The llvm dialect's comparisons and casts, and its ops on vectors, arrays and structs."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.dialects.llvm.types import Repeated, as_array, as_vector, struct_fields, vector_of
from irupgrade.text.nodes.strings import quote
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.simple import print_conversion, print_nothing
from irupgrade.text.ops.field_printer import case_of
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from .keywords import keyword, other_attributes

SYNTAX = Syntax()

_CASTS = "addrspacecast bitcast fpext fptosi fptoui fptrunc inttoptr ptrtoint sext sitofp trunc uitofp zext"
CASTS = [f"llvm.{name}" for name in _CASTS.split()]


@SYNTAX.parses(*CASTS)
def parse_cast(parser: OpAsmParser, op: OperationState) -> None:
    """use attr-dict `:` type `to` type"""
    use = parser.use()
    op.attribute_dictionary()
    op.add_operands([use], parser.colon_type())
    parser.expect_keyword("to")
    op.add_results([parser.type()])


SYNTAX.prints(*CASTS)(print_conversion)


@SYNTAX.parses("llvm.icmp", "llvm.fcmp")
def parse_comparison(parser: OpAsmParser, op: OperationState) -> None:
    """string use `,` use attr-dict `:` type"""
    if not parser.at('"'):
        raise parser.error("expected a predicate in quotes")
    keyword(parser, op, "predicate")
    uses = parser.uses()
    other_attributes(parser, op)
    type = parser.colon_type()
    vector = as_vector(type)
    op.add_operands(uses, [type, type])
    op.add_results([vector_of(vector._replace(element=ir.I1)) if vector else ir.I1])


@SYNTAX.prints("llvm.icmp", "llvm.fcmp")
def print_comparison(printer: OpAsmPrinter, op: ir.Op) -> None:
    """string use `,` use attr-dict `:` type"""
    printer.write(quote(case_of(printer, "predicate")), printer.uses(op.operands))
    printer.dictionary_and_types(op.operands[:1])


def _vector(parser: OpAsmParser, op: OperationState, type: ir.Type) -> Repeated:
    if not (vector := as_vector(type)):
        raise parser.error("expected the operand to be a vector of one dimension", op.start)
    return vector


def _parse_lane(parser: OpAsmParser, op: OperationState) -> tuple[Use, ir.Type, ir.Type]:
    """`[` use `:` type `]` attr-dict `:` type"""
    parser.expect("[")
    position, type = parser.use(), parser.colon_type()
    parser.expect("]")
    op.attribute_dictionary()
    return position, type, parser.colon_type()


@SYNTAX.parses("llvm.extractelement")
def parse_extract_element(parser: OpAsmParser, op: OperationState) -> None:
    """use lane"""
    vector, (position, index_type, type) = parser.use(), _parse_lane(parser, op)
    op.add_operands([vector, position], [type, index_type])
    op.add_results([_vector(parser, op, type).element])


@SYNTAX.parses("llvm.insertelement")
def parse_insert_element(parser: OpAsmParser, op: OperationState) -> None:
    """use `,` use lane"""
    uses, (position, index_type, type) = parser.uses(), _parse_lane(parser, op)
    op.add_operands([*reversed(uses), position], [type, _vector(parser, op, type).element, index_type])
    op.add_results([type])


@SYNTAX.prints("llvm.extractelement", "llvm.insertelement")
def print_lane(printer: OpAsmPrinter, op: ir.Op) -> None:
    """(use `,`)? use `[` use `:` type `]` attr-dict `:` type"""
    *values, position = op.operands
    printer.write(f"{printer.uses(reversed(values))}[{printer.name(position)} : {printer.types([position])}]")
    printer.dictionary_and_types(values[:1])


def _integers(parser: OpAsmParser, op: OperationState, attribute: ir.Attribute) -> list[int]:
    if isinstance(attribute, ir.DenseArrayAttr):
        return list(attribute.values)
    if isinstance(attribute, ir.ArrayAttr):
        integers = [each.value for each in attribute.items if isinstance(each, ir.IntegerAttr)]
        if len(integers) == len(attribute.items):
            return integers
    raise parser.error("expected a list of integers", op.start)


@SYNTAX.parses_directive("ShuffleType")
def parse_shuffled_type(parser: OpAsmParser, op: OperationState, types: list[ir.Type], mask: ir.Attribute) -> ir.Type:
    size = len(_integers(parser, op, mask))
    if not size:
        raise parser.error("expected a mask that is not empty", op.start)
    vector = _vector(parser, op, types[0])._replace(size=size)
    return vector_of(vector, is_builtin=isinstance(types[0], ir.VectorType))


@SYNTAX.parses("llvm.shufflevector")
def parse_shuffle(parser: OpAsmParser, op: OperationState) -> None:
    """use `,` use array attr-dict `:` type `,` type"""
    uses = parser.uses()
    op.attributes["mask"] = mask = parser.attribute()
    other_attributes(parser, op)
    types = [parser.colon_type()]
    parser.expect(",")
    op.add_operands(uses, [*types, parser.type()])
    op.add_results([parse_shuffled_type(parser, op, types, mask)])


@SYNTAX.prints("llvm.shufflevector")
def print_shuffle(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use `,` use array attr-dict `:` type `,` type"""
    printer.write(printer.uses(op.operands), printer.nodes(printer.take_as("mask", ir.ArrayAttr)))
    printer.dictionary_and_types(op.operands)


@SYNTAX.parses_directive("InsertExtractValueElementType")
def parse_member_type(parser: OpAsmParser, op: OperationState, types: list[ir.Type], position: ir.Attribute) -> ir.Type:
    type = types[0]
    for index in _integers(parser, op, position):
        array = as_array(type)
        fields = [] if array else struct_fields(type) or []
        if not 0 <= index < (array.size if array else len(fields)):
            raise parser.error(f"the type has no member at position {index}", op.start)
        type = array.element if array else fields[index]
    return type


SYNTAX.prints_directive("ShuffleType", "InsertExtractValueElementType")(print_nothing)


def _container_and_member(parser: OpAsmParser, op: OperationState) -> tuple[ir.Type, ir.Type]:
    """array attr-dict `:` type"""
    op.attributes["position"] = position = parser.attribute()
    other_attributes(parser, op)
    type = parser.colon_type()
    return type, parse_member_type(parser, op, [type], position)


@SYNTAX.parses("llvm.extractvalue")
def parse_extract_value(parser: OpAsmParser, op: OperationState) -> None:
    """use array attr-dict `:` type"""
    use, (container, member) = parser.use(), _container_and_member(parser, op)
    op.add_operands([use], container)
    op.add_results([member])


@SYNTAX.parses("llvm.insertvalue")
def parse_insert_value(parser: OpAsmParser, op: OperationState) -> None:
    """use `,` use array attr-dict `:` type"""
    uses, types = parser.uses(), _container_and_member(parser, op)
    op.add_operands(uses[::-1], types)
    op.add_results(types[:1])


@SYNTAX.prints("llvm.extractvalue", "llvm.insertvalue")
def print_member(printer: OpAsmPrinter, op: ir.Op) -> None:
    """(use `,`)? use array attr-dict `:` type"""
    printer.write(printer.uses(reversed(op.operands)) + printer.nodes(printer.take_as("position", ir.ArrayAttr)))
    printer.dictionary_and_types(op.operands[:1])
