"""The custom syntax of the affine dialect."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.simple import prefetch_hints
from irupgrade.text.ops.fields import number
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from . import control
from .inline_maps import InlineMap, applied, expressions_text, variable_uses

SYNTAX = Syntax(control.SYNTAX)


@SYNTAX.completes("affine.linearize_index")
def add_disjoint(parser: OpAsmParser, op: OperationState) -> None:
    """Generic syntax shows this native property also where it is not set."""
    if op.shape.properties:
        op.attributes.setdefault("disjoint", ir.FALSE)


@SYNTAX.infers("affine.delinearize_index")
def like_the_results(
    parser: OpAsmParser, op: OperationState, types: Mapping[str, list[ir.Type]]
) -> Mapping[str, ir.Type]:
    """Since LLVM 23 the indices may be vectors."""
    return {"linear_index": next(iter(types.get("multi_index", ())), ir.INDEX)}


@SYNTAX.parses("affine.apply")
def parse_apply(parser: OpAsmParser, op: OperationState) -> None:
    """map variable-uses attr-dict"""
    op.attributes["map"] = map = parser.attribute_of(ir.AffineMapAttr, "an affine map")
    op.add_operands(variable_uses(parser, map), ir.INDEX)
    op.add_results([ir.INDEX] * len(map.results))
    op.attribute_dictionary()


@SYNTAX.parses("affine.min", "affine.max")
def parse_extremum(parser: OpAsmParser, op: OperationState) -> None:
    """map `(` use,* `)` (`[` use,* `]`)? attr-dict. Which list a value is in does not matter."""
    op.attributes["map"] = parser.attribute_of(ir.AffineMapAttr, "an affine map")
    op.add_operands(parser.uses("()") + (parser.uses("[]") if parser.at("[") else []), ir.INDEX)
    op.add_results([ir.INDEX])
    op.attribute_dictionary()


@SYNTAX.prints("affine.apply", "affine.min", "affine.max")
def print_apply(printer: OpAsmPrinter, op: ir.Op) -> None:
    """applied-map attr-dict"""
    printer.write(applied(printer, printer.take_as("map", ir.AffineMapAttr), op.operands))
    printer.dictionary()


def _parse_access(parser: OpAsmParser, op: OperationState, name: str = "map") -> list[Use]:
    """access ::= use `[` affine-expr,* `]`. Gives the memref and then the operands of the map."""
    memref, map = parser.use(), InlineMap(parser)
    map.read("[]")
    op.attributes[name] = map.attribute
    return [memref, *map.uses]


def _add_access(op: OperationState, access: list[Use], type: ir.Type) -> None:
    op.add_operands(access[:1], type)
    op.add_operands(access[1:], ir.INDEX)


def _access_types(parser: OpAsmParser, op: OperationState) -> tuple[ir.Type, ir.Type]:
    """attr-dict `:` memref-type (`,` vector-type)?. Gives the first, and the type of what is loaded or stored."""
    op.attribute_dictionary()
    parser.expect(":")
    memref = parser.type_of(ir.MemRefType, "a memref type")
    if not op.shape.name.startswith("affine.vector_"):
        return memref, memref.element
    parser.expect(",")
    return memref, parser.type_of(ir.VectorType, "a vector type")


@SYNTAX.parses("affine.load", "affine.vector_load")
def parse_load(parser: OpAsmParser, op: OperationState) -> None:
    """access access-types"""
    access = _parse_access(parser, op)
    memref, loaded = _access_types(parser, op)
    _add_access(op, access, memref)
    op.add_results([loaded])


@SYNTAX.prints("affine.load", "affine.vector_load")
def print_load(printer: OpAsmPrinter, op: ir.Op) -> None:
    """access attr-dict `:` type (`,` vector-type)?"""
    memref = op.operands[0]
    printer.write(_print_access(printer, op.operands))
    printer.dictionary_and_types([memref] if op.name == "affine.load" else [memref, op.result])


def _print_access(printer: OpAsmPrinter, values: Sequence[ir.Value], name: str = "map") -> str:
    """access ::= use `[` affine-expr,* `]`"""
    expressions = expressions_text(printer, printer.take_as(name, ir.AffineMapAttr), values[1:])
    return f"{printer.name(values[0])}[{', '.join(expressions)}]"


@SYNTAX.parses("affine.store", "affine.vector_store")
def parse_store(parser: OpAsmParser, op: OperationState) -> None:
    """use `,` access access-types"""
    value = parser.use()
    parser.expect(",")
    access = _parse_access(parser, op)
    memref, stored = _access_types(parser, op)
    op.add_operands([value], stored)
    _add_access(op, access, memref)


@SYNTAX.prints("affine.store", "affine.vector_store")
def print_store(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use `,` access attr-dict `:` type (`,` vector-type)?"""
    stored, memref = op.operands[:2]
    printer.write(f"{printer.name(stored)},", _print_access(printer, op.operands[1:]))
    printer.dictionary_and_types([memref] if op.name == "affine.store" else [memref, stored])


@SYNTAX.parses("affine.prefetch")
def parse_prefetch(parser: OpAsmParser, op: OperationState) -> None:
    """access `,` (`read` | `write`) `,` `locality` `<` integer `>` `,` (`instr` | `data`) access-types"""
    access = _parse_access(parser, op)
    op.attributes["isWrite"] = _choice(parser, "read", "write")
    for literal in (",", "locality", "<"):
        parser.expect(literal)
    op.attributes["localityHint"] = number(parser, ir.I32)
    parser.expect(">")
    op.attributes["isDataCache"] = _choice(parser, "instr", "data")
    _add_access(op, access, _access_types(parser, op)[0])


def _choice(parser: OpAsmParser, false: str, true: str) -> ir.Attribute:
    """`,` (false | true)"""
    parser.expect(",")
    word = parser.peek_word()
    if word not in (false, true):
        raise parser.error(f"expected `{false}` or `{true}`")
    parser.accept(word)
    return ir.bool_attr(word == true)


@SYNTAX.prints("affine.prefetch")
def print_prefetch(printer: OpAsmPrinter, op: ir.Op) -> None:
    """access `,` prefetch-hints attr-dict `:` type"""
    printer.write(f"{_print_access(printer, op.operands)},", prefetch_hints(printer))
    printer.dictionary_and_types(op.operands[:1])


def _parse_transfer(parser: OpAsmParser, op: OperationState, maps: tuple[str, ...], counts: tuple[int, ...]) -> None:
    """(access `,`)+ use,+ `:` type,+, with an access and a type for each of `maps`"""
    accesses = []
    for name in maps:
        accesses.append(_parse_access(parser, op, name))
        parser.expect(",")
    start, sizes = parser.position, parser.uses()
    if len(sizes) not in counts:
        raise parser.error(f"expected {' or '.join(map(str, counts))} values here", start)
    parser.accept(",")  # MLIR lets it pass
    for position, access in enumerate(accesses):
        parser.expect("," if position else ":")
        _add_access(op, access, parser.type())
    op.add_operands(sizes, ir.INDEX)


@SYNTAX.parses("affine.dma_start")
def parse_dma_start(parser: OpAsmParser, op: OperationState) -> None:
    """access `,` access `,` access `,` use (`,` use `,` use)? `:` type `,` type `,` type"""
    _parse_transfer(parser, op, ("src_map", "dst_map", "tag_map"), (1, 3))


@SYNTAX.parses("affine.dma_wait")
def parse_dma_wait(parser: OpAsmParser, op: OperationState) -> None:
    """access `,` use `:` type"""
    _parse_transfer(parser, op, ("tag_map",), (1,))


@SYNTAX.prints("affine.dma_start", "affine.dma_wait")
def print_transfer(printer: OpAsmPrinter, op: ir.Op) -> None:
    """(access `,`)+ use,+ `:` type,+"""
    rest, memrefs = op.operands, []
    for name in ("src_map", "dst_map", "tag_map") if op.name == "affine.dma_start" else ("tag_map",):
        map = op.attribute(name, ir.AffineMapAttr)
        printer.write(f"{_print_access(printer, rest, name)},")
        memrefs.append(rest[0])
        rest = rest[1 + map.dims + map.symbols :]
    printer.write(printer.uses(rest), ":", printer.types(memrefs))
