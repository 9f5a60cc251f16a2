"""The llvm dialect's comparisons and casts, and its ops on vectors, arrays and structs."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.dialects.llvm.types import Repeated, as_array, as_vector, struct_fields, vector_of
from irupgrade.text.ops.custom_parser import CustomParser
from irupgrade.text.ops.state import OperationState, Use

from .llvm_keywords import keyword, other_attributes
from .registry import directive, parses

_CASTS = "addrspacecast bitcast fpext fptosi fptoui fptrunc inttoptr ptrtoint sext sitofp trunc uitofp zext"
CASTS = [f"llvm.{name}" for name in _CASTS.split()]


@parses(*CASTS)
def cast(parser: CustomParser, op: OperationState) -> None:
    """use attr-dict `:` type `to` type"""
    use = parser.use()
    op.attribute_dictionary()
    op.add_operands([use], parser.colon_type())
    parser.expect_keyword("to")
    op.add_results([parser.type()])


@parses("llvm.icmp", "llvm.fcmp")
def comparison(parser: CustomParser, op: OperationState) -> None:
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


def _vector(parser: CustomParser, op: OperationState, type: ir.Type) -> Repeated:
    if not (vector := as_vector(type)):
        raise parser.error("expected the operand to be a vector of one dimension", op.start)
    return vector


def _lane(parser: CustomParser, op: OperationState) -> tuple[Use, ir.Type, ir.Type]:
    """`[` use `:` type `]` attr-dict `:` type"""
    parser.expect("[")
    position, type = parser.use(), parser.colon_type()
    parser.expect("]")
    op.attribute_dictionary()
    return position, type, parser.colon_type()


@parses("llvm.extractelement")
def extract_element(parser: CustomParser, op: OperationState) -> None:
    """use lane"""
    vector, (position, index_type, type) = parser.use(), _lane(parser, op)
    op.add_operands([vector, position], [type, index_type])
    op.add_results([_vector(parser, op, type).element])


@parses("llvm.insertelement")
def insert_element(parser: CustomParser, op: OperationState) -> None:
    """use `,` use lane"""
    uses, (position, index_type, type) = parser.uses(), _lane(parser, op)
    op.add_operands([*reversed(uses), position], [type, _vector(parser, op, type).element, index_type])
    op.add_results([type])


def _integers(parser: CustomParser, op: OperationState, attribute: ir.Attribute) -> list[int]:
    if isinstance(attribute, ir.DenseArrayAttr):
        return list(attribute.values)
    if isinstance(attribute, ir.ArrayAttr):
        integers = [each.value for each in attribute.items if isinstance(each, ir.IntegerAttr)]
        if len(integers) == len(attribute.items):
            return integers
    raise parser.error("expected a list of integers", op.start)


@directive("llvm.ShuffleType")
def shuffled_type(parser: CustomParser, op: OperationState, types: list[ir.Type], mask: ir.Attribute) -> ir.Type:
    size = len(_integers(parser, op, mask))
    if not size:
        raise parser.error("expected a mask that is not empty", op.start)
    vector = _vector(parser, op, types[0])._replace(size=size)
    return vector_of(vector, is_builtin=isinstance(types[0], ir.VectorType))


@parses("llvm.shufflevector")
def shuffle(parser: CustomParser, op: OperationState) -> None:
    """use `,` use array attr-dict `:` type `,` type"""
    uses = parser.uses()
    op.attributes["mask"] = mask = parser.attribute()
    other_attributes(parser, op)
    types = [parser.colon_type()]
    parser.expect(",")
    op.add_operands(uses, [*types, parser.type()])
    op.add_results([shuffled_type(parser, op, types, mask)])


@directive("llvm.InsertExtractValueElementType")
def member_type(parser: CustomParser, op: OperationState, types: list[ir.Type], position: ir.Attribute) -> ir.Type:
    type = types[0]
    for index in _integers(parser, op, position):
        array = as_array(type)
        fields = [] if array else struct_fields(type) or []
        if not 0 <= index < (array.size if array else len(fields)):
            raise parser.error(f"the type has no member at position {index}", op.start)
        type = array.element if array else fields[index]
    return type


def _container_and_member(parser: CustomParser, op: OperationState) -> tuple[ir.Type, ir.Type]:
    """array attr-dict `:` type"""
    op.attributes["position"] = position = parser.attribute()
    other_attributes(parser, op)
    type = parser.colon_type()
    return type, member_type(parser, op, [type], position)


@parses("llvm.extractvalue")
def extract_value(parser: CustomParser, op: OperationState) -> None:
    """use array attr-dict `:` type"""
    use, (container, member) = parser.use(), _container_and_member(parser, op)
    op.add_operands([use], container)
    op.add_results([member])


@parses("llvm.insertvalue")
def insert_value(parser: CustomParser, op: OperationState) -> None:
    """use `,` use array attr-dict `:` type"""
    uses, types = parser.uses(), _container_and_member(parser, op)
    op.add_operands(uses[::-1], types)
    op.add_results(types[:1])
