"""The shape dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.custom_parser import CustomParser
from irupgrade.text.ops.state import OperationState

from .functions import function
from .registry import parses

_WITNESS = ir.DialectType("shape", ("witness",))

parses("shape.func")(function)


@parses("shape.assuming")
def assuming(parser: CustomParser, op: OperationState) -> None:
    """use (`->` result-types)? region attr-dict"""
    op.add_operands([parser.use()], _WITNESS)
    op.add_results(parser.arrow_types())
    op.add_body(parser.region())
    op.attribute_dictionary()


@parses("shape.const_shape")
def const_shape(parser: CustomParser, op: OperationState) -> None:
    """attr-dict array `:` type"""
    op.attribute_dictionary()
    start, extents = parser.position, ir.integers_of(parser.attribute_of(ir.ArrayAttr, "a list of extents"))
    if extents is None:
        raise parser.error("expected integers as extents", start)
    stored = extents[:1] if len(set(extents)) == 1 else extents
    op.attributes["shape"] = ir.dense_of(ir.TensorType((len(extents),), ir.INDEX), stored)
    op.add_results([parser.colon_type()])


@parses("shape.function_library")
def function_library(parser: CustomParser, op: OperationState) -> None:
    """symbol-name attr-dict-with-keyword region `mapping` dictionary"""
    op.attributes["sym_name"] = ir.StringAttr(parser.symbol_name())
    op.attribute_dictionary(keyword=True)
    op.add_region(parser.region())
    parser.expect_keyword("mapping")
    op.attributes["mapping"] = parser.attribute_of(ir.DictionaryAttr, "a dictionary")


@parses("shape.reduce")
def reduce(parser: CustomParser, op: OperationState) -> None:
    """`(` use,+ `)` `:` type (`->` result-types)? region attr-dict"""
    uses, type, results = parser.uses("()"), parser.colon_type(), parser.arrow_types()
    op.add_operands(uses, [type, *results])
    op.add_results(results)
    op.add_region(parser.region())
    op.attribute_dictionary()
