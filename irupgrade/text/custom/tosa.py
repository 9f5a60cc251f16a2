"""The tosa dialect, which had only the generic syntax until LLVM 17."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.custom_parser import CustomParser
from irupgrade.text.ops.fields import enum_keyword, enum_of
from irupgrade.text.ops.state import OperationState

from .branches import while_loop
from .lists import assignments
from .registry import directive, parses

_FIRST_WITH_CONDITION_TYPE = 22
_UNKNOWN_SIZE = -1

parses("tosa.while_loop")(while_loop)


@parses("tosa.*")
@parses("tosa.div", since=18, despite_schema=True)
def with_bare_enums(parser: CustomParser, op: OperationState) -> None:
    """use,* (`{` (name `=` (case | attribute)),* `}`)? `:` function-type"""

    def entry() -> None:
        name = parser.name_or_string()
        field = op.field(name)
        if not parser.accept("="):
            op.attributes[name] = ir.UNIT
        elif field and parser.peek_word() and enum_of(field, "tosa", parser.release):
            op.attributes[name] = enum_keyword(field, "tosa", parser.release).read(parser)
        else:
            op.attributes[name] = parser.attribute()

    uses = parser.uses()
    if parser.at("{"):
        parser.delimited("{", entry, "}")
    parser.expect(":")
    type = parser.function_type()
    op.add_operands(uses, type.inputs)
    op.add_results(type.results)


@parses("tosa.cond_if", until=_FIRST_WITH_CONDITION_TYPE - 1)
def conditional_on_scalar(parser: CustomParser, op: OperationState) -> None:
    """use (`->` result-types)? branches"""
    op.add_operands([parser.use()], ir.TensorType((), ir.I1))
    op.add_results(parser.arrow_types())
    _branches(parser, op)


@parses("tosa.cond_if", since=_FIRST_WITH_CONDITION_TYPE)
def conditional(parser: CustomParser, op: OperationState) -> None:
    """use (assignments `:` type function-type | `:` type (`->` result-types)?) branches"""
    condition = parser.use()
    uses = assignments(parser)[1] if parser.at("(") else None
    op.add_operands([condition], parser.colon_type())
    if uses is None:
        op.add_results(parser.arrow_types())
    else:
        type = parser.function_type()
        op.add_operands(uses, type.inputs)
        op.add_results(type.results)
    _branches(parser, op)


def _branches(parser: CustomParser, op: OperationState) -> None:
    """branches ::= region (`else` region)? attr-dict"""
    op.add_region(parser.region())
    op.add_region(parser.region() if parser.accept_keyword("else") else None)
    op.attribute_dictionary()


@directive("tosa.TypeOrAttr")
def type_or_value(parser: CustomParser, op: OperationState) -> tuple[ir.TypeAttr, ir.Attribute | None]:
    """`=` attribute | `:` type"""
    if not parser.accept("="):
        return ir.TypeAttr(parser.colon_type()), None
    start, value = parser.position, parser.attribute()
    type = getattr(value, "type", None)
    if type is None:
        raise parser.error("expected an attribute that has a type", start)
    return ir.TypeAttr(type), value


@directive("tosa.VariableOpTypeOrInitialValue")
def shape_and_type_or_value(parser: CustomParser, op: OperationState) -> tuple[ir.Attribute | None, ...]:
    """`=` attribute | `:` type, of which the shape and the element type are stored apart"""
    start, (type, value) = parser.position, type_or_value(parser, op)
    if not isinstance(type.value, ir.ShapedType) or type.value.shape is None:
        raise parser.error("expected a ranked type", start)
    sizes = [_UNKNOWN_SIZE if size == ir.DYNAMIC else size for size in type.value.shape]
    return ir.dense_of(ir.TensorType((len(sizes),), ir.INDEX), sizes), ir.TypeAttr(type.value.element), value
