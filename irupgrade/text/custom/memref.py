"""The memref dialect."""

from __future__ import annotations

from collections.abc import Mapping

from irupgrade import ir
from irupgrade.text.nodes.affine import parse_map_or_set
from irupgrade.text.ops.custom_parser import CustomParser
from irupgrade.text.ops.fields import number
from irupgrade.text.ops.state import OperationState, Use

from .lists import declare_index_lists, int64
from .registry import directive, infers, parses

declare_index_lists("memref")


def _indexed(parser: CustomParser) -> tuple[Use, list[Use]]:
    """indexed ::= use `[` use,* `]`"""
    return parser.use(), parser.uses("[]")


def _add_indexed(op: OperationState, indexed: tuple[Use, list[Use]], type: ir.Type) -> None:
    op.add_operands([indexed[0]], type)
    op.add_operands(indexed[1], ir.INDEX)


def _conversion(parser: CustomParser, op: OperationState, source: Use, keyword: str) -> None:
    """attr-dict `:` type keyword type"""
    op.attribute_dictionary()
    op.add_operands([source], parser.colon_type())
    parser.expect_keyword(keyword)
    op.add_results([parser.type()])


def _either(parser: CustomParser, true: str, false: str) -> ir.Attribute:
    if parser.accept_keyword(true):
        return ir.TRUE
    if parser.accept_keyword(false):
        return ir.FALSE
    raise parser.error(f"expected `{true}` or `{false}`")


@parses("memref.alloca_scope")
def alloca_scope(parser: CustomParser, op: OperationState) -> None:
    """(`->` result-types)? region attr-dict"""
    op.add_results(parser.arrow_types())
    op.add_body(parser.region())
    op.attribute_dictionary()


@parses("memref.collapse_shape", "memref.expand_shape")
def reshape(parser: CustomParser, op: OperationState) -> None:
    """use `[` (`[` integer,* `]`),* `]` attr-dict `:` type `into` type"""

    def group() -> ir.Attribute:
        return ir.integer_list(parser.delimited("[", lambda: int64(parser), "]"))

    source = parser.use()
    op.attributes["reassociation"] = ir.ArrayAttr(tuple(parser.delimited("[", group, "]")))
    _conversion(parser, op, source, "into")


@parses("memref.dma_start")
def dma_start(parser: CustomParser, op: OperationState) -> None:
    """indexed `,` indexed `,` use `,` indexed (`,` use `,` use)? `:` type `,` type `,` type"""
    source = _indexed(parser)
    parser.expect(",")
    target = _indexed(parser)
    parser.expect(",")
    count = parser.use()
    parser.expect(",")
    tag = _indexed(parser)
    stride = parser.uses() if parser.accept(",") else []
    if len(stride) not in (0, 2):
        raise parser.error("expected a stride and the number of elements in it", stride[0].start())
    parser.expect(":")
    start, types = parser.position, parser.types()
    if len(types) != 3:
        raise parser.error("expected the types of the source, the target and the tag", start)
    _add_indexed(op, source, types[0])
    _add_indexed(op, target, types[1])
    op.add_operands([count], ir.INDEX)
    _add_indexed(op, tag, types[2])
    op.add_operands(stride, ir.INDEX)


@parses("memref.generic_atomic_rmw")
def generic_atomic_rmw(parser: CustomParser, op: OperationState) -> None:
    """indexed `:` type region attr-dict"""
    place, type = _indexed(parser), parser.colon_type()
    _add_indexed(op, place, type)
    op.add_results([ir.element_of(type)])
    op.add_region(parser.region())
    op.attribute_dictionary()


@parses("memref.prefetch")
def prefetch(parser: CustomParser, op: OperationState) -> None:
    """indexed `,` (`read` | `write`) `,` `locality` `<` integer `>` `,` (`data` | `instr`) `:` type"""
    place = _indexed(parser)
    parser.expect(",")
    op.attributes["isWrite"] = _either(parser, "write", "read")
    parser.expect(",")
    parser.expect_keyword("locality")
    parser.expect("<")
    op.attributes["localityHint"] = number(parser, ir.I32)
    parser.expect(">")
    parser.expect(",")
    op.attributes["isDataCache"] = _either(parser, "data", "instr")
    _add_indexed(op, place, parser.colon_type())


@parses("memref.transpose")
def transpose(parser: CustomParser, op: OperationState) -> None:
    """use affine-map attr-dict `:` type `to` type"""
    source = parser.use()
    op.attributes["permutation"] = parse_map_or_set(parser)
    _conversion(parser, op, source, "to")


@parses("memref.view")
def view(parser: CustomParser, op: OperationState) -> None:
    """use `[` use `]` `[` use,* `]` attr-dict `:` type `to` type"""
    source = parser.use()
    parser.expect("[")
    shift = parser.use()
    parser.expect("]")
    sizes = parser.uses("[]")
    _conversion(parser, op, source, "to")
    op.add_operands([shift], ir.INDEX)
    op.add_operands(sizes, ir.INDEX)


@directive("memref.GlobalMemrefOpTypeAndInitialValue")
def type_and_initial_value(parser: CustomParser, op: OperationState) -> tuple[ir.Attribute, ir.Attribute | None]:
    """type (`=` (`uninitialized` | elements))?. The elements are a tensor of the memref's shape, and do not say so."""
    start, type = parser.position, parser.type()
    if not isinstance(type, ir.MemRefType) or type.shape is None or ir.DYNAMIC in type.shape:
        raise parser.error("expected a memref of static shape", start)
    if not parser.accept("="):
        return ir.TypeAttr(type), None
    if parser.accept_keyword("uninitialized"):
        return ir.TypeAttr(type), ir.UNIT
    return ir.TypeAttr(type), parser.elements_of_type(ir.TensorType(type.shape, type.element))


@infers("memref.distinct_objects")
def _like_the_operands(
    parser: CustomParser, op: OperationState, types: Mapping[str, list[ir.Type]]
) -> dict[str, list[ir.Type]]:
    return {"results": types["operands"]}
