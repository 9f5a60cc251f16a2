"""The named ops of linalg, whose custom syntax has `ins` and `outs` and no body."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from irupgrade import ir
from irupgrade.revisions.features import FIRST_WITH_PROPERTIES
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from .bodies import implied_body
from .scalars import NoBody

SYNTAX = Syntax()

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


def add_attributes(parser: OpAsmParser, op: OperationState) -> None:
    """attr-dict, which must not repeat what the op already has"""
    start = parser.position
    for name, value in parser.dictionary().items() if parser.at("{") else ():
        if name in op.attributes:
            raise parser.error(f"`{name}` is given twice", start)
        op.attributes[name] = value


def ins_and_outs(parser: OpAsmParser, op: OperationState) -> dict[str, ir.Attribute]:
    """ins-and-outs ::= prop-dict attr-dict (`ins` typed-uses)? (`outs` typed-uses)?

    Gives the properties, which the caller adds to the op.
    """
    properties = parser.property_dictionary() if parser.release >= FIRST_WITH_PROPERTIES else {}
    add_attributes(parser, op)
    for keyword in ("ins", "outs"):
        op.add_operands(*_typed_uses(parser) if parser.accept_keyword(keyword) else ((), ()))
    return properties


def _typed_uses(parser: OpAsmParser) -> tuple[Sequence[Use], Sequence[ir.Type]]:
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


@SYNTAX.parses("linalg.*")
def parse_named(parser: OpAsmParser, op: OperationState) -> None:
    """named ::= ins-and-outs attr-dict (`->` result-types)?"""
    properties = ins_and_outs(parser, op)
    if parser.release >= _FIRST_WITH_LATE_ATTRIBUTES:
        add_attributes(parser, op)
    op.add_results(parser.arrow_types())
    # MLIR builds the body before it looks at the properties.
    op.add_region(body_of(op, op.op.operands, op.attributes))
    op.attributes.update(properties | op.attributes)


@SYNTAX.prints("linalg.*")
def print_named_op(printer: OpAsmPrinter, op: ir.Op) -> None:
    """(`kind` `=` attribute)? (`indexing_maps` `=` attribute)? attr-dict ins-outs (`->` result-types)?"""
    if printer.field("kind"):
        printer.write(f"kind={printer.nodes(printer.take_as('kind', ir.Attribute))}")
    maps = printer.field("indexing_maps") and printer.take("indexing_maps")
    if maps and (op.name == "linalg.contract" or maps != default_maps(op)):
        printer.write(f"indexing_maps = {printer.nodes(maps)}")
    printer.dictionary()
    ins_outs(printer, *printer.operands)
    printer.write(printer.arrow_types())


def ins_outs(printer: OpAsmPrinter, inputs: list[ir.Value], outputs: list[ir.Value]) -> None:
    """(`ins` uses-and-types)? (`outs` uses-and-types)?"""
    for keyword, values in (("ins", inputs), ("outs", outputs)):
        printer.write(keyword + printer.uses_and_types(values) if values else "")


def _indexing_maps(parser: OpAsmParser) -> ir.Attribute | None:
    """indexing-maps ::= (`indexing_maps` `=` `[` affine-map,* `]`)?"""
    if not parser.accept_keyword("indexing_maps"):
        return None
    parser.expect("=")
    start, maps = parser.position, parser.attribute()
    if not isinstance(maps, ir.ArrayAttr) or not all(isinstance(each, ir.AffineMapAttr) for each in maps.items):
        raise parser.error("expected a list of affine maps", start)
    return maps


@SYNTAX.parses("linalg.matmul", since=20)
@SYNTAX.parses("linalg.batch_matmul", "linalg.batch_reduce_matmul", since=21)
def parse_matmul(parser: OpAsmParser, op: OperationState) -> None:
    """indexing-maps named"""
    op.attributes["indexing_maps"] = _indexing_maps(parser) or default_maps(op.op)
    parse_named(parser, op)


@SYNTAX.parses("linalg.contract")
def parse_contract(parser: OpAsmParser, op: OperationState) -> None:
    """indexing-maps named, and the maps are required"""
    maps = _indexing_maps(parser)
    if maps is None:
        raise parser.error("expected `indexing_maps`")
    op.attributes["indexing_maps"] = maps
    parse_named(parser, op)


@SYNTAX.parses("linalg.elementwise")
def parse_elementwise(parser: OpAsmParser, op: OperationState) -> None:
    """`kind` `=` attribute indexing-maps named"""
    parser.expect_keyword("kind")
    parser.expect("=")
    op.attributes["kind"] = parser.attribute()
    maps = _indexing_maps(parser)
    parse_named(parser, op)
    op.attributes["indexing_maps"] = maps or default_maps(op.op)


def all_but_last_are_inputs(printer: OpAsmPrinter) -> None:
    outputs = len(printer.op.operands) // 2 if printer.op.name == "linalg.reduce" else 1
    ins_outs(printer, printer.op.operands[:-outputs], printer.op.operands[-outputs:])
