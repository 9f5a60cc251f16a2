"""Lists that the ops of several dialects share: of indices, of assignments and of block arguments."""

from __future__ import annotations

from collections.abc import Sequence

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.state import Argument, OperationState
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()

_OLD_DYNAMIC_SIZE = -1


def mixed_indices(parser: OpAsmParser, brackets: str = "[]", dynamic: int = ir.DYNAMIC) -> tuple[list[Use], list[int]]:
    """`[` (use | integer),* `]`. Gives the uses, and the integers with `dynamic` in the place of each use."""
    uses: list[Use] = []

    def index() -> int:
        if not parser.at("%"):
            return int64(parser)
        uses.append(parser.use())
        return dynamic

    return uses, parser.delimited(brackets[0], index, brackets[1])


@SYNTAX.parses_directive("DynamicIndexList")
def parse_dynamic_index_list(parser: OpAsmParser, op: OperationState, *options: str) -> tuple[list[Use], ir.Attribute]:
    """custom<DynamicIndexList>. The format's quoted `options` may ask for parentheses in place of square brackets."""
    uses, static = mixed_indices(parser, "()" if any(each.endswith("Paren") for each in options) else "[]")
    return uses, ir.i64_array(static)


@SYNTAX.parses_directive("OperandsOrIntegersSizesList")
def parse_operands_or_sizes(parser: OpAsmParser, op: OperationState) -> tuple[list[Use], ir.Attribute]:
    """custom<OperandsOrIntegersSizesList>, of the releases before 16, where -1 stands for a dynamic size"""
    uses, static = mixed_indices(parser, dynamic=-1)
    return uses, ir.integer_list(static)


@SYNTAX.parses_directive("OperandsOrIntegersOffsetsOrStridesList")
def parse_operands_or_offsets(parser: OpAsmParser, op: OperationState) -> tuple[list[Use], ir.Attribute]:
    """custom<OperandsOrIntegersOffsetsOrStridesList>, of the releases before 16"""
    uses, static = mixed_indices(parser)
    return uses, ir.integer_list(static)


@SYNTAX.prints_directive("DynamicIndexList", "OperandsOrIntegersOffsetsOrStridesList")
def print_index_list(
    printer: OpAsmPrinter, values: list[ir.Value], static: ir.Attribute | None, *options: object
) -> None:
    """`[` (use | integer),* `]`, or in parentheses if an option asks for them"""
    brackets = "()" if any("Paren" in each for each in options if isinstance(each, str)) else "[]"
    _bracketed(printer, brackets, printer.mixed_indices(values, ir.integers_of(static) or ()))


@SYNTAX.prints_directive("OperandsOrIntegersSizesList")
def print_old_size_list(printer: OpAsmPrinter, values: list[ir.Value], static: ir.Attribute | None) -> None:
    """The same, from when -1 stood for a dynamic size."""
    _bracketed(printer, "[]", printer.mixed_indices(values, ir.integers_of(static) or (), _OLD_DYNAMIC_SIZE))


def _bracketed(printer: OpAsmPrinter, brackets: str, text: str) -> None:
    printer.write(f"{brackets[0]}{text}{brackets[1]}")


def int64(parser: OpAsmParser) -> int:
    """integer, of at most 64 bits"""
    start, value = parser.position, parser.integer()
    if not ir.DYNAMIC <= value < -2 * ir.DYNAMIC:
        raise parser.error("the integer does not fit in 64 bits", start)
    return ir.wrap_integer(value, ir.I64)


def assignments(parser: OpAsmParser) -> tuple[list[Use], list[Use]]:
    """assignments ::= `(` (value `=` use),* `)`. Gives the names and the uses."""

    def assignment() -> tuple[Use, Use]:
        name = parser.argument_name()
        parser.expect("=")
        return name, parser.use()

    pairs = parser.delimited("(", assignment, ")")
    return [name for name, _ in pairs], [use for _, use in pairs]


def typed_arguments(parser: OpAsmParser, names: Sequence[Use], types: Sequence[ir.Type] | ir.Type) -> list[Argument]:
    """A single type is that of all the arguments."""
    if isinstance(types, ir.Type):
        types = [types] * len(names)
    if len(names) != len(types):
        raise parser.error(f"expected {len(names)} types before this, and found {len(types)}")
    return [Argument(name, ir.Value(type)) for name, type in zip(names, types, strict=True)]


def uses_with_types(parser: OpAsmParser) -> tuple[list[Use], list[ir.Type]]:
    """`(` (use,+ `:` type,+)? `)`"""
    parser.expect("(")
    uses, types = parser.uses(), []
    if uses:
        parser.expect(":")
        types = parser.types()
    if len(uses) != len(types):
        raise parser.error(f"expected {len(uses)} types before this, and found {len(types)}")
    parser.expect(")")
    return uses, types
