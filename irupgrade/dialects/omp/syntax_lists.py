"""The clauses that list operands, each with something of its own."""

from __future__ import annotations

from functools import partial
from typing import Any

from irupgrade import ir
from irupgrade.dialects.llvm.types import pointee_of
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from .attributes import case_in, elements_of
from .syntax_parts import (
    Types,
    Values,
    array,
    booleans,
    byref_marks,
    columns,
    optional_case,
    required_case,
    typed,
    typed_use,
)

SYNTAX = Syntax()

_FIRST_WITH_BYREF = 19
_FIRST_WITH_ITERATORS = 23
_FIRST_WITH_TYPED_STEPS = 23


def _is_iterated(type: ir.Type) -> bool:
    return isinstance(type, ir.DialectType) and (type.dialect, type.mnemonic) == ("omp", "iterated")


@SYNTAX.parses_directive("AllocateAndAllocator")
def parse_allocate(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """(allocator `:` type `->` use `:` type),+"""

    def row() -> tuple[Any, ...]:
        allocator = typed_use(parser)
        parser.expect("->")
        return *typed_use(parser), *allocator

    return columns(parser, row)


@SYNTAX.prints_directive("AllocateAndAllocator")
def print_allocate(printer: OpAsmPrinter, variables: Values, _: Types, allocators: Values, __: Types) -> None:
    pairs = zip(allocators, variables, strict=True)
    printer.write(", ".join(f"{typed(printer, allocator)} -> {typed(printer, each)}" for allocator, each in pairs))


@SYNTAX.parses_directive("AlignedClause")
def parse_aligned(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """(use `:` type `->` attribute),+"""

    def row() -> tuple[Any, ...]:
        variable = typed_use(parser)
        parser.expect("->")
        return *variable, parser.attribute()

    uses, types, alignments = columns(parser, row)
    return uses, types, array(alignments)


@SYNTAX.prints_directive("AlignedClause")
def print_aligned(printer: OpAsmPrinter, variables: Values, types: Types, alignments: ir.Attribute) -> None:
    pairs = zip(variables, elements_of(alignments), strict=True)
    printer.write(", ".join(f"{typed(printer, each)} -> {printer.nodes(alignment)}" for each, alignment in pairs))


@SYNTAX.parses_directive("LinearClause")
def parse_linear(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """(use `=` step `:` type),+, and later (modifier `(`)? use `:` type `=` step `:` type `)`?"""

    def untyped_step() -> tuple[Any, ...]:
        variable = parser.use()
        parser.expect("=")
        step, type = typed_use(parser)
        return variable, type, step

    def typed_step() -> tuple[Any, ...]:
        if modifier := optional_case(parser, "linear_modifier"):
            parser.expect("(")
        variable = typed_use(parser)
        parser.expect("=")
        step = typed_use(parser)
        if modifier:
            parser.expect(")")
        return *variable, *step, modifier or ir.UNIT

    if parser.release < _FIRST_WITH_TYPED_STEPS:
        return columns(parser, untyped_step)
    *operands, modifiers = columns(parser, typed_step)
    return *operands, array(modifiers) if set(modifiers) != {ir.UNIT} else None


@SYNTAX.prints_directive("LinearClause")
def print_linear(printer: OpAsmPrinter, variables: Values, types: Types, steps: Values, *later: Any) -> None:
    pairs = list(zip(variables, steps, strict=True))
    if not later:
        printer.write(
            ", ".join(
                f"{printer.uses([each])} = {printer.uses([step])} : {printer.types([each])}" for each, step in pairs
            )
        )
        return
    rows = [f"{typed(printer, each)} = {typed(printer, step)}" for each, step in pairs]
    for at, modifier in enumerate(elements_of(later[-1])):
        if modifier != ir.UNIT:
            rows[at] = f"{case_in(modifier)}({rows[at]})"
    printer.write(", ".join(rows))


@SYNTAX.parses_directive("ReductionVarList")
def parse_reductions(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """(`byref`? symbol `->` use `:` type),+"""
    has_byref = parser.release >= _FIRST_WITH_BYREF

    def row() -> tuple[Any, ...]:
        is_byref = has_byref and parser.accept_keyword("byref")
        symbol = parser.attribute_of(ir.SymbolRefAttr, "a symbol")
        parser.expect("->")
        return *typed_use(parser), is_byref, symbol

    uses, types, byref, symbols = columns(parser, row)
    return (uses, types, booleans(byref), array(symbols)) if has_byref else (uses, types, array(symbols))


@SYNTAX.prints_directive("ReductionVarList")
def print_reductions(printer: OpAsmPrinter, variables: Values, types: Types, *attributes: ir.Attribute | None) -> None:
    rows = zip(byref_marks(attributes[0], len(variables)), elements_of(attributes[-1]), variables, strict=True)
    printer.write(", ".join(f"{mark}{printer.nodes(symbol)} -> {typed(printer, each)}" for mark, symbol, each in rows))


@SYNTAX.parses("omp.reduction", until=16, despite_schema=True)
def parse_reduction(parser: OpAsmParser, op: OperationState) -> None:
    """use `,` use attr-dict `:` type. The first operand has the type that the second points to."""
    uses = parser.uses()
    op.attribute_dictionary()
    pointer = parser.colon_type()
    pointee = pointer.element if isinstance(pointer, ir.MemRefType) else pointee_of(pointer)
    if pointee is None:
        raise parser.error("expected a memref or a typed pointer")
    op.add_operands(uses, [pointee, pointer])


@SYNTAX.parses_directive("CopyPrivateVarList", "Copyprivate")
def parse_copyprivate(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """(use `->` symbol `:` type),+"""

    def row() -> tuple[Any, ...]:
        variable = parser.use()
        parser.expect("->")
        symbol = ir.SymbolRefAttr(parser.symbol_name())
        return variable, parser.colon_type(), symbol

    uses, types, symbols = columns(parser, row)
    return uses, types, array(symbols)


@SYNTAX.prints_directive("CopyPrivateVarList", "Copyprivate")
def print_copyprivate(printer: OpAsmPrinter, variables: Values, types: Types, symbols: ir.Attribute) -> None:
    rows = zip(variables, elements_of(symbols), strict=True)
    printer.write(
        ", ".join(f"{printer.name(each)} -> {printer.nodes(symbol)} : {printer.types([each])}" for each, symbol in rows)
    )


@SYNTAX.parses_directive("DependVarList")
def parse_depend(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """(kind `->` use `:` type),+. The type says whether an operand is one of the iterated."""

    def row() -> tuple[Use, ir.Type, ir.Attribute]:
        kind = required_case(parser, "clause_task_depend")
        parser.expect("->")
        return *typed_use(parser), kind

    def parts(rows: list[tuple[Use, ir.Type, ir.Attribute]]) -> tuple[Any, ...]:
        return (
            [use for use, _, _ in rows],
            [type for _, type, _ in rows],
            ir.ArrayAttr(tuple(kind for _, _, kind in rows)),
        )

    rows = parser.separated(row)
    if parser.release < _FIRST_WITH_ITERATORS:
        return parts(rows)
    iterated = [each for each in rows if _is_iterated(each[1])]
    return *parts([each for each in rows if each not in iterated]), *parts(iterated)


@SYNTAX.prints_directive("DependVarList")
def print_depend(printer: OpAsmPrinter, *parts: Any) -> None:
    variables = [each for group in parts[::3] for each in group]
    kinds = [each for group in parts[2::3] for each in elements_of(group)]
    rows = zip(kinds, variables, strict=True)
    printer.write(", ".join(f"{case_in(kind)} -> {typed(printer, each)}" for kind, each in rows))


@SYNTAX.parses_directive("UniformClause")
def parse_uniform(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """(use `:` type),+"""
    return columns(parser, partial(typed_use, parser))


@SYNTAX.prints_directive("UniformClause")
def print_uniform(printer: OpAsmPrinter, variables: Values, types: Types) -> None:
    printer.write(", ".join(typed(printer, each) for each in variables))


@SYNTAX.parses_directive("AffinityClause")
def parse_affinity(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """(use `:` type),+. The type says whether an operand is one of the iterated."""
    rows = parser.separated(partial(typed_use, parser))
    groups = [[row for row in rows if _is_iterated(row[1]) == wanted] for wanted in (True, False)]
    return tuple([row[part] for row in group] for part in (0, 1) for group in groups)


@SYNTAX.prints_directive("AffinityClause")
def print_affinity(printer: OpAsmPrinter, iterated: Values, variables: Values, *types: Types) -> None:
    printer.write(", ".join(typed(printer, each) for each in variables + iterated))
