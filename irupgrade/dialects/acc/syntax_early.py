"""The two ops that were parsed in C++ until LLVM 17. Their clauses come in a fixed order."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from .attributes import LEVELS
from .syntax_loops import gang_arguments_text, parse_gang_arguments
from .syntax_parts import Values, typed, typed_use

SYNTAX = Syntax()

# One for each group of operands.
_OF_PARALLEL = (
    *("async", "wait", "num_gangs", "num_workers", "vector_length", "if", "self", "reduction", "copy", "copyin"),
    *("copyin_readonly", "copyout", "copyout_zero", "create", "create_zero", "no_create", "present", "deviceptr"),
    *("attach", "private", "firstprivate"),
)
_OF_LOOP = ("tile", "private", "reduction")
_CONDITIONS = ("if", "self")


def _add_list(parser: OpAsmParser, op: OperationState) -> None:
    """(`(` (use `:` type),* `)`)?"""
    rows = parser.delimited("(", partial(typed_use, parser), ")") if parser.at("(") else []
    op.add_operands([use for use, _ in rows], [type for _, type in rows])


def _parse_clauses(parser: OpAsmParser, op: OperationState, keywords: Sequence[str]) -> None:
    for keyword in keywords:
        if not parser.accept_keyword(keyword):
            op.add_operands([], [])
        elif keyword in _CONDITIONS:
            op.add_operands(parser.uses("()"), ir.I1)
        else:
            _add_list(parser, op)


def _print_clauses(printer: OpAsmPrinter, keywords: Sequence[str], groups: Sequence[Values]) -> None:
    for keyword, values in zip(keywords, groups, strict=True):
        if values:
            printer.write(f"{keyword}({printer.uses(values) if keyword in _CONDITIONS else typed(printer, values)})")


@SYNTAX.parses("acc.parallel")
def parse_parallel(parser: OpAsmParser, op: OperationState) -> None:
    """clause* region attr-dict-with-keyword"""
    _parse_clauses(parser, op, _OF_PARALLEL)
    op.add_region(parser.region())
    op.attribute_dictionary(keyword=True)


@SYNTAX.prints("acc.parallel")
def print_parallel(printer: OpAsmPrinter, op: ir.Op) -> None:
    _print_clauses(printer, _OF_PARALLEL, printer.operands)
    printer.write(*op.regions)
    printer.dictionary("attributes")


@SYNTAX.parses("acc.loop")
def parse_loop(parser: OpAsmParser, op: OperationState) -> None:
    """(`gang` arguments)? (`worker` list)? (`vector` list)? clause* (`->` types)? region attr-dict-with-keyword"""
    mapping = LEVELS["gang"] if parser.accept_keyword("gang") else 0
    arguments = parse_gang_arguments(parser) if mapping else {}
    for kind in ("num", "static"):
        op.add_operands(*arguments.pop(kind, ([], [])))
    if arguments:
        raise parser.error("expected `num` or `static`")
    for level in ("worker", "vector"):
        mapping |= LEVELS[level] if parser.peek_word() == level else 0
        _parse_clauses(parser, op, [level])
    _parse_clauses(parser, op, _OF_LOOP)
    if mapping:
        op.attributes["exec_mapping"] = ir.IntegerAttr(mapping, ir.I64)
    op.add_results(parser.arrow_types())
    op.add_region(parser.region())
    op.attribute_dictionary(keyword=True)


@SYNTAX.prints("acc.loop")
def print_loop(printer: OpAsmPrinter, op: ir.Op) -> None:
    number, static, workers, length, *lists = printer.operands
    mapping = getattr(printer.take("exec_mapping"), "value", 0)
    arguments = gang_arguments_text(printer, [number, [], static]), *map(printer.uses_and_types, (workers, length))
    printer.write(
        *(level + text for (level, bit), text in zip(LEVELS.items(), arguments, strict=True) if mapping & bit)
    )
    _print_clauses(printer, _OF_LOOP, lists)
    printer.write(printer.arrow_types(parenthesized=True), *op.regions)
    printer.dictionary("attributes")
