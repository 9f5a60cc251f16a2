"""The named ops of linalg, whose custom syntax has `ins` and `outs` and no body."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from irupgrade import ir
from irupgrade.text.ops.custom_parser import CustomParser
from irupgrade.text.ops.state import OperationState, Use

from .linalg_bodies import implied_body
from .linalg_scalars import NoBody
from .registry import parses

_FIRST_WITH_PROPERTIES = 17
_FIRST_WITH_LATE_ATTRIBUTES = 19

# The number of loops, and those that index each operand.
_DEFAULT_MAPS: dict[str, tuple[int, list[tuple[int, ...]]]] = {
    "linalg.matmul": (3, [(0, 2), (2, 1), (0, 1)]),
    "linalg.batch_matmul": (4, [(0, 1, 3), (0, 3, 2), (0, 1, 2)]),
    "linalg.batch_reduce_matmul": (4, [(0, 1, 3), (0, 3, 2), (1, 2)]),
}


def default_maps(op: ir.Op) -> ir.ArrayAttr:
    """What an op that can state its `indexing_maps` has if it does not."""
    if op.name in _DEFAULT_MAPS:
        loops, positions = _DEFAULT_MAPS[op.name]
        return ir.ArrayAttr(tuple(ir.AffineMapAttr.selecting(loops, each) for each in positions))
    rank = len(getattr(op.operands[-1].type, "shape", None) or ())
    return ir.ArrayAttr((ir.AffineMapAttr.identity(rank),) * len(op.operands))


def add_attributes(parser: CustomParser, op: OperationState) -> None:
    """attr-dict, which must not repeat what the op already has"""
    start = parser.position
    for name, value in parser.dictionary().items() if parser.at("{") else ():
        if name in op.attributes:
            raise parser.error(f"`{name}` is given twice", start)
        op.attributes[name] = value


def ins_and_outs(parser: CustomParser, op: OperationState) -> dict[str, ir.Attribute]:
    """ins-and-outs ::= prop-dict attr-dict (`ins` typed-uses)? (`outs` typed-uses)?

    Gives the properties, which the caller adds to the op.
    """
    properties = parser.property_dictionary() if parser.release >= _FIRST_WITH_PROPERTIES else {}
    add_attributes(parser, op)
    for keyword in ("ins", "outs"):
        op.add_operands(*_typed_uses(parser) if parser.accept_keyword(keyword) else ((), ()))
    return properties


def _typed_uses(parser: CustomParser) -> tuple[Sequence[Use], Sequence[ir.Type]]:
    """typed-uses ::= `(` use,+ `:` type,+ `)`"""
    parser.expect("(")
    uses = parser.uses()
    parser.expect(":")
    types = parser.types()
    parser.expect(")")
    return uses, types


def body_of(op: OperationState, operands: Sequence[ir.Value], attributes: Mapping[str, ir.Attribute]) -> ir.Region:
    try:
        return implied_body(op.shape, op.parser.release, operands, attributes)
    except NoBody as reason:
        raise op.parser.error(f"LLVM {op.parser.release} has no such `{op.shape.name}`: {reason}", op.start) from None


@parses("linalg.*")
def named(parser: CustomParser, op: OperationState) -> None:
    """named ::= ins-and-outs attr-dict (`->` result-types)?"""
    properties = ins_and_outs(parser, op)
    if parser.release >= _FIRST_WITH_LATE_ATTRIBUTES:
        add_attributes(parser, op)
    op.add_results(parser.arrow_types())
    # MLIR builds the body before it looks at the properties.
    op.add_region(body_of(op, op.op.operands, op.attributes))
    op.attributes.update(properties | op.attributes)


def _indexing_maps(parser: CustomParser) -> ir.Attribute | None:
    """indexing-maps ::= (`indexing_maps` `=` `[` affine-map,* `]`)?"""
    if not parser.accept_keyword("indexing_maps"):
        return None
    parser.expect("=")
    start, maps = parser.position, parser.attribute()
    if not isinstance(maps, ir.ArrayAttr) or not all(isinstance(each, ir.AffineMapAttr) for each in maps.items):
        raise parser.error("expected a list of affine maps", start)
    return maps


@parses("linalg.matmul", since=20)
@parses("linalg.batch_matmul", "linalg.batch_reduce_matmul", since=21)
def matmul(parser: CustomParser, op: OperationState) -> None:
    """indexing-maps named"""
    op.attributes["indexing_maps"] = _indexing_maps(parser) or default_maps(op.op)
    named(parser, op)


@parses("linalg.contract")
def contract(parser: CustomParser, op: OperationState) -> None:
    """indexing-maps named, and the maps are required"""
    maps = _indexing_maps(parser)
    if maps is None:
        raise parser.error("expected `indexing_maps`")
    op.attributes["indexing_maps"] = maps
    named(parser, op)


@parses("linalg.elementwise")
def elementwise(parser: CustomParser, op: OperationState) -> None:
    """`kind` `=` attribute indexing-maps named"""
    parser.expect_keyword("kind")
    parser.expect("=")
    op.attributes["kind"] = parser.attribute()
    maps = _indexing_maps(parser)
    named(parser, op)
    op.attributes["indexing_maps"] = maps or default_maps(op.op)
