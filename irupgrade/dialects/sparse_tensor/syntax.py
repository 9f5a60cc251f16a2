"""The custom syntax of the sparse_tensor dialect: its loops over iteration spaces."""

from __future__ import annotations

import re

from irupgrade import ir
from irupgrade.text.nodes.printer import NodePrinter
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.state import Argument, OperationState
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()

_FIRST_WITH_ITERATOR_LAST = 20


@SYNTAX.parses_directive("LevelRange")
def parse_level_range(parser: OpAsmParser, op: OperationState) -> tuple[ir.Attribute, ir.Attribute]:
    """integer (`to` integer)?"""
    low = parser.integer()
    high = parser.integer() if parser.accept_keyword("to") else low + 1
    return ir.IntegerAttr(low, ir.INDEX), ir.IntegerAttr(high, ir.INDEX)


@SYNTAX.prints_directive("LevelRange")
def print_level_range(printer: OpAsmPrinter, low: ir.IntegerAttr, high: ir.IntegerAttr) -> None:
    """integer (`to` integer)?"""
    printer.write(str(low.value), "" if high.value == low.value + 1 else f"to {high.value}")


@SYNTAX.parses("sparse_tensor.iterate")
def parse_iterate(parser: OpAsmParser, op: OperationState) -> None:
    """value `in` use coordinates carried `:` type (`->` result-types)? region attr-dict"""
    name = parser.argument_name()
    parser.expect_keyword("in")
    space = parser.use()
    coordinates = _parse_coordinates(parser, op)
    names, initial = _parse_carried(parser)
    type = parser.colon_type()
    op.add_operands([space], type)
    carried = _parse_results(parser, op, names, initial)
    iterator = name, _iterator_over(parser, type)
    if parser.release >= _FIRST_WITH_ITERATOR_LAST:
        _parse_body(parser, op, [*carried, *coordinates, iterator])
    else:
        _parse_body(parser, op, [iterator, *coordinates, *carried])
    op.attribute_dictionary()


@SYNTAX.prints("sparse_tensor.iterate")
def print_iterate(printer: OpAsmPrinter, op: ir.Op) -> None:
    """value `in` use coordinates carried `:` type (`->` result-types)? region attr-dict"""
    space, *initial = op.operands
    if printer.release >= _FIRST_WITH_ITERATOR_LAST:
        *others, iterator = op.regions[0].entry.arguments
        carried, coordinates = others[: len(initial)], others[len(initial) :]
    else:
        iterator, *others = op.regions[0].entry.arguments
        carried, coordinates = others[len(others) - len(initial) :], others[: len(others) - len(initial)]
    printer.write(printer.name(iterator), "in", printer.name(space))
    if used := printer.take_as("crdUsedLvls", ir.IntegerAttr).value:
        names = iter(coordinates)
        levels = range(_level_count(NodePrinter(printer.release)(space.type)))
        printer.write(f"at({', '.join(printer.name(next(names)) if used >> each & 1 else '_' for each in levels)})")
    printer.write("iter_args" + printer.assignments(carried, initial) if initial else "")
    printer.write(":", printer.types([space]), printer.arrow_types())
    printer.write(*op.regions)
    printer.dictionary()


@SYNTAX.parses("sparse_tensor.coiterate")
def parse_coiterate(parser: OpAsmParser, op: OperationState) -> None:
    """`(` use,* `)` coordinates carried `:` `(` type,* `)` (`->` result-types)? (`case` slots region)* attr-dict"""
    spaces = parser.uses("()")
    coordinates = _parse_coordinates(parser, op)
    names, initial = _parse_carried(parser)
    parser.expect(":")
    types = parser.delimited("(", parser.type, ")")
    op.add_operands(spaces, types)
    shared = _parse_results(parser, op, names, initial) + coordinates
    cases = []
    while parser.accept_keyword("case"):
        slots = [_parse_slot(parser)]
        while parser.accept(","):
            slots.append(_parse_slot(parser))
        if len(slots) > len(types):
            raise parser.error("the case has more iterators than there are iteration spaces")
        cases.append(_bits_of(slots))
        iterators = [(name, _iterator_over(parser, type)) for name, type in zip(slots, types, strict=False) if name]
        _parse_body(parser, op, shared + iterators)
    op.attributes["cases"] = ir.integer_list(cases)
    op.attribute_dictionary()


def _parse_body(parser: OpAsmParser, op: OperationState, arguments: list[tuple[Use, ir.Type]]) -> None:
    op.add_body(parser.region([Argument(name, ir.Value(type)) for name, type in arguments]))


def _parse_slot(parser: OpAsmParser) -> Use | None:
    """value | `_`"""
    return None if parser.accept_keyword("_") else parser.argument_name()


def _bits_of(slots: list[Use | None]) -> int:
    return sum(1 << position for position, name in enumerate(slots) if name)


def _parse_coordinates(parser: OpAsmParser, op: OperationState) -> list[tuple[Use, ir.Type]]:
    """coordinates ::= (`at` `(` (value | `_`),* `)`)?"""
    slots = parser.delimited("(", lambda: _parse_slot(parser), ")") if parser.accept_keyword("at") else []
    op.attributes["crdUsedLvls"] = ir.IntegerAttr(_bits_of(slots), ir.I64)
    return [(name, ir.INDEX) for name in slots if name]


def _parse_carried(parser: OpAsmParser) -> tuple[list[Use], list[Use]]:
    """carried ::= (`iter_args` `(` (value `=` use),* `)`)?"""

    def assignment() -> tuple[Use, Use]:
        name = parser.argument_name()
        parser.expect("=")
        return name, parser.use()

    pairs = parser.delimited("(", assignment, ")") if parser.accept_keyword("iter_args") else []
    return [name for name, _ in pairs], [use for _, use in pairs]


def _parse_results(
    parser: OpAsmParser, op: OperationState, names: list[Use], initial: list[Use]
) -> list[tuple[Use, ir.Type]]:
    types = parser.arrow_types()
    if len(types) != len(names):
        raise parser.error("expected a result type for each of `iter_args`")
    op.add_operands(initial, types)
    op.add_results(types)
    return list(zip(names, types, strict=True))


def _iterator_over(parser: OpAsmParser, space: ir.Type) -> ir.Type:
    if not isinstance(space, ir.DialectType) or space.mnemonic != "iter_space":
        raise parser.error("expected an `!sparse_tensor.iter_space`")
    first, *rest = space.body
    return ir.DialectType("sparse_tensor", (str(first).replace("iter_space", "iterator", 1), *rest))


def _level_count(space: str) -> int:
    levels = re.search(r"lvls\s*=\s*(\d+)\s*to\s*(\d+)", space)
    return int(levels[2]) - int(levels[1]) if levels else 1
