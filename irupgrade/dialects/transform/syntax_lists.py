"""The lists of sizes and positions in the transform dialect's formats."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.lists import int64
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()

_FIRST_WITH_STAR = 17
_WITH_TYPES = re.compile(r"DynamicIndexList>\s*\([^)]*type\(")
_ALIGNMENTS = ("Unknown", "Multiple", "Equal")


@dataclass
class Sizes:
    uses: list[Use] = field(default_factory=list)
    types: list[ir.Type] = field(default_factory=list)
    static: list[int] = field(default_factory=list)
    scalable: list[int] = field(default_factory=list)

    @property
    def scalable_attribute(self) -> ir.Attribute:
        return ir.DenseArrayAttr(ir.I1, tuple(self.scalable))


def parse_sizes(parser: OpAsmParser, op: OperationState, dynamic: int = ir.DYNAMIC) -> Sizes:
    """`[` (size | `[` size `]`),* `]`, where size ::= integer | use (`:` type)?. The op says which forms it has."""
    sizes, has_types, may_scale = Sizes(), _has_types(op), bool(op.field("scalable_sizes"))

    def size() -> None:
        is_scalable = may_scale and parser.accept("[")
        sizes.scalable.append(int(is_scalable))
        if parser.at("%"):
            sizes.uses.append(parser.use())
            sizes.types += [parser.colon_type()] if has_types else []
            sizes.static.append(dynamic)
        else:
            sizes.static.append(int64(parser))
        if is_scalable:
            parser.expect("]")

    parser.delimited("[", size, "]")
    return sizes


def _has_types(op: OperationState | OpAsmPrinter) -> bool:
    return bool(_WITH_TYPES.search(op.shape.syntax or ""))


def sizes_text(printer: OpAsmPrinter, values: list[ir.Value], static: list[int], dynamic: int = ir.DYNAMIC) -> str:
    if static.count(dynamic) != len(values):
        raise ir.Malformed("its dynamic sizes do not match its operands")
    flags = ir.integers_of(printer.take("scalable_sizes")) if printer.field("scalable_sizes") else None
    scalable = {position for position, flag in enumerate(flags or ()) if flag}
    pending = iter(values)
    sizes = [_use_text(printer, next(pending)) if each == dynamic else str(each) for each in static]
    return "[" + ", ".join(f"[{each}]" if at in scalable else each for at, each in enumerate(sizes)) + "]"


def _use_text(printer: OpAsmPrinter, value: ir.Value) -> str:
    return f"{printer.name(value)} : {printer.nodes(value.type)}" if _has_types(printer) else printer.name(value)


@SYNTAX.parses_directive("DynamicIndexList")
def parse_index_list(parser: OpAsmParser, op: OperationState) -> tuple[object, ...]:
    sizes = parse_sizes(parser, op)
    types = [sizes.types] if _has_types(op) else []
    scalable = [sizes.scalable_attribute] if op.field("scalable_sizes") else []
    return sizes.uses, ir.i64_array(sizes.static), *types, *scalable


@SYNTAX.prints_directive("DynamicIndexList")
def print_index_list(printer: OpAsmPrinter, values: list[ir.Value], static: ir.Attribute | None, *rest: object) -> None:
    printer.write(sizes_text(printer, values, ir.integers_of(static) or []))


@SYNTAX.parses_directive("PackedOrDynamicIndexList")
def parse_packed_list(parser: OpAsmParser, op: OperationState) -> tuple[object, ...]:
    """sizes | `*` `(` use (`:` type)? `)`. At first the one handle for all sizes stood alone."""
    sizes, packed, types = Sizes(), [], []
    if parser.at("["):
        sizes = parse_sizes(parser, op)
    elif parser.release < _FIRST_WITH_STAR:
        packed = [parser.use()]
    else:
        parser.expect("*")
        parser.expect("(")
        packed, types = [parser.use()], [parser.colon_type()] if _has_types(op) else []
        parser.expect(")")
    if _has_types(op):
        return packed, types, sizes.uses, sizes.types, ir.i64_array(sizes.static)
    return packed, sizes.uses, ir.i64_array(sizes.static)


@SYNTAX.prints_directive("PackedOrDynamicIndexList")
def print_packed_list(printer: OpAsmPrinter, packed: list[ir.Value], *rest: Any) -> None:
    if not packed:
        print_index_list(printer, rest[1] if _has_types(printer) else rest[0], rest[-1])
    elif printer.release < _FIRST_WITH_STAR:
        printer.write(printer.uses(packed))
    else:
        printer.write(f"*({_use_text(printer, packed[0])})")


@SYNTAX.parses_directive("TransformMatchDims", "StructuredTransformDims")
def parse_positions(parser: OpAsmParser, op: OperationState) -> tuple[ir.Attribute | None, ...]:
    """`all` | integer,+ | `except` `(` integer,+ `)`"""
    if parser.accept_keyword("all"):
        return ir.i64_array([]), None, ir.UNIT
    if parser.accept_keyword("except"):
        return ir.i64_array(parser.delimited("(", lambda: int64(parser), ")")), ir.UNIT, None
    return ir.i64_array(parser.separated(lambda: int64(parser))), None, None


@SYNTAX.prints_directive("TransformMatchDims", "StructuredTransformDims")
def print_positions(printer: OpAsmPrinter, positions: ir.Attribute | None, inverted: object, every: object) -> None:
    listed = ", ".join(map(str, ir.integers_of(positions) or ()))
    printer.write("all" if every else f"except({listed})" if inverted else listed)


@SYNTAX.parses_directive("InnerTileAlignmentArray")
def parse_alignments(parser: OpAsmParser, op: OperationState) -> ir.Attribute:
    """`[` (`Unknown` | `Multiple` | `Equal`),* `]`"""

    def alignment() -> int:
        for number, word in enumerate(_ALIGNMENTS):
            if parser.accept_keyword(word):
                return number
        raise parser.error(f"expected one of {', '.join(_ALIGNMENTS)}")

    return ir.i64_array(parser.delimited("[", alignment, "]"))


@SYNTAX.prints_directive("InnerTileAlignmentArray")
def print_alignments(printer: OpAsmPrinter, alignments: ir.Attribute | None) -> None:
    words = dict(enumerate(_ALIGNMENTS))
    printer.write("[" + ", ".join(words.get(each, str(each)) for each in ir.integers_of(alignments) or ()) + "]")
