"""The custom syntax of the irdl dialect."""

from __future__ import annotations

from collections.abc import Sequence

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.named_values import parse_named_values, print_named_values
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from .variadicity import VARIADICITIES, variadicities_of, variadicity_array

SYNTAX = Syntax()

SYNTAX.parses_directive("AttributesOp")(parse_named_values)
SYNTAX.prints_directive("AttributesOp")(print_named_values)

_FIRST_WITH_NAMES = 20


@SYNTAX.parses_directive("SingleBlockRegion")
def parse_body(parser: OpAsmParser, op: OperationState) -> ir.Region:
    """region?"""
    region = parser.region() if parser.at("{") else ir.Region()
    if not region.blocks:
        region.add_block()
    return region


@SYNTAX.prints_directive("SingleBlockRegion")
def print_body(printer: OpAsmPrinter, regions: Sequence[ir.Region]) -> None:
    """region?"""
    printer.write(*(each for each in regions if each.entry.ops))


def _constraints(parser: OpAsmParser) -> tuple[list[Use], ir.Attribute, ir.Attribute]:
    """`(` ((name `:`)? variadicity? use),* `)`"""
    names, variadicities = list[ir.Attribute](), list[str]()

    def constraint() -> Use:
        if parser.release >= _FIRST_WITH_NAMES:
            word = parser.peek_word()
            names.append(ir.StringAttr(word if word and parser.accept(word) else parser.string()))
            parser.expect(":")
        variadicities.append(next(filter(parser.accept_keyword, VARIADICITIES), "single"))
        return parser.use()

    uses = parser.delimited("(", constraint, ")")
    return uses, ir.ArrayAttr(tuple(names)), variadicity_array(variadicities)


@SYNTAX.parses_directive("NamedValueListWithVariadicity")
def parse_named_with_variadicity(
    parser: OpAsmParser, op: OperationState
) -> tuple[list[Use], ir.Attribute, ir.Attribute]:
    return _constraints(parser)


@SYNTAX.parses_directive("NamedValueList")
def parse_named(parser: OpAsmParser, op: OperationState) -> tuple[list[Use], ir.Attribute]:
    return _constraints(parser)[:2]


@SYNTAX.parses_directive("ValuesWithVariadicity")
def parse_with_variadicity(parser: OpAsmParser, op: OperationState) -> tuple[list[Use], ir.Attribute]:
    uses, _, variadicities = _constraints(parser)
    return uses, variadicities


@SYNTAX.prints_directive("NamedValueListWithVariadicity", "NamedValueList", "ValuesWithVariadicity")
def print_constraints(printer: OpAsmPrinter, values: Sequence[ir.Value], *attributes: ir.Attribute) -> None:
    """`(` ((name `:`)? variadicity? use),* `)`"""
    entries = [printer.name(value) for value in values]
    for attribute in reversed(attributes):
        if isinstance(attribute, ir.ArrayAttr):
            prefixes = [f"{name.value}: " for name in attribute.items if isinstance(name, ir.StringAttr)]
        else:
            prefixes = ["" if each == "single" else f"{each} " for each in variadicities_of(attribute)]
        entries = [prefix + entry for prefix, entry in zip(prefixes, entries, strict=True)]
    printer.attach(f"({', '.join(entries)})")
