"""How ops name the variables that they move or privatize."""

from __future__ import annotations

import re
from typing import Any

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from .attributes import array, element_type, items_of
from .syntax_parts import Types, Values, columns, typed, typed_use

SYNTAX = Syntax()

_AS_POINTER = re.compile(r"\bvarPtr\s*\(")


def _open(parser: OpAsmParser, for_pointer: str, for_value: str) -> None:
    if not parser.accept_keyword(for_pointer):
        parser.expect_keyword(for_value)
    parser.expect("(")


@SYNTAX.parses_directive("Var")
def parse_variable(parser: OpAsmParser, op: OperationState) -> Use:
    """(`varPtr` | `var`) `(` use"""
    _open(parser, "varPtr", "var")
    return parser.use()


@SYNTAX.prints_directive("Var")
def print_variable(printer: OpAsmPrinter, values: Values) -> None:
    printer.write(f"varPtr({printer.uses(values)}")


@SYNTAX.parses_directive("VarPtrType")
def parse_variable_types(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """type `)` (`varType` `(` type `)`)?. Only the keyword before it tells whether a frontend's type is a pointer."""
    is_pointer = _AS_POINTER.search(parser.text, op.start, parser.position) is not None
    type = parser.type()
    parser.expect(")")
    if not parser.accept_keyword("varType"):
        implied = element_type(type) if is_pointer or isinstance(type, ir.MemRefType) else type
        if implied is None:
            raise parser.error("expected `varType`")
        return type, ir.TypeAttr(implied)
    parser.expect("(")
    stated = parser.type()
    parser.expect(")")
    return type, ir.TypeAttr(stated)


@SYNTAX.prints_directive("VarPtrType")
def print_variable_types(printer: OpAsmPrinter, types: Types, stated: ir.Attribute) -> None:
    is_implied = isinstance(types[0], ir.MemRefType) and stated == ir.TypeAttr(types[0].element)
    printer.write(f"{printer.nodes(types[0])})", "" if is_implied else f"varType({printer.nodes(stated)})")


@SYNTAX.parses_directive("AccVar")
def parse_device_variable(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """(`accPtr` | `accVar`) `(` use `:` type `)`"""
    _open(parser, "accPtr", "accVar")
    variable = typed_use(parser)
    parser.expect(")")
    return variable


@SYNTAX.prints_directive("AccVar")
def print_device_variable(printer: OpAsmPrinter, values: Values, types: Types) -> None:
    printer.write(f"accPtr({typed(printer, values)})")


@SYNTAX.parses_directive("RecipeSym")
def parse_recipe(parser: OpAsmParser, op: OperationState) -> ir.Attribute:
    return parser.attribute_of(ir.SymbolRefAttr, "a symbol")


@SYNTAX.prints_directive("RecipeSym")
def print_recipe(printer: OpAsmPrinter, recipe: ir.Attribute) -> None:
    printer.write(printer.nodes(recipe))


@SYNTAX.parses_directive("SymOperandList")
def parse_recipes(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """(symbol `->` use `:` type),+"""

    def row() -> tuple[Any, ...]:
        recipe = parse_recipe(parser, op)
        parser.expect("->")
        return *typed_use(parser), recipe

    uses, types, recipes = columns(parser, row)
    return uses, types, array(recipes)


@SYNTAX.prints_directive("SymOperandList")
def print_recipes(printer: OpAsmPrinter, values: Values, types: Types, recipes: ir.Attribute) -> None:
    pairs = zip(items_of(recipes), values, strict=True)
    printer.write(", ".join(f"{printer.nodes(recipe)} -> {typed(printer, [each])}" for recipe, each in pairs))
