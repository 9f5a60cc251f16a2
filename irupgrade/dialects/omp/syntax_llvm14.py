"""The ops that LLVM 14 parsed in C++. They share one list of clauses, which may come in any order."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from irupgrade import ir
from irupgrade.schema import load_schema
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.lists import int64
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from .attributes import case_in, cases_of, enum_case
from .syntax_clauses import hints_text, parse_hints, parse_schedule_details, print_schedule
from .syntax_lists import parse_allocate, parse_linear, parse_reductions, print_allocate, print_linear, print_reductions
from .syntax_loops import parse_loop_header, print_loop_header
from .syntax_parts import Types, columns, keyword, required_case, typed, typed_use

SYNTAX = Syntax()

Operands = dict[str, tuple[list[Use], Types]]

# By keyword, the group of operands. An op has the clause if it has the group.
_LISTS = {
    "if": ("if_expr", "if_expr_var"),
    "device": ("device",),
    "thread_limit": ("thread_limit",),
    "num_threads": ("num_threads_var",),
    "private": ("private_vars",),
    "firstprivate": ("firstprivate_vars",),
    "lastprivate": ("lastprivate_vars",),
    "shared": ("shared_vars",),
    "copyin": ("copyin_vars",),
}
_CASES = {
    "proc_bind": ("proc_bind_val", "procbindkind"),
    "order": ("order_val", "orderkind"),
    "memory_order": ("memory_order", "memoryorderkind"),
}
_COUNTS = {"collapse": "collapse_val", "ordered": "ordered_val"}
_OTHERS = ("allocate", "default", "hint", "linear", "nowait", "reduction", "schedule")
_KEYWORDS = {*_LISTS, *_CASES, *_COUNTS, *_OTHERS}
_CONSTRUCTS = ("omp.parallel", "omp.sections", "omp.target", "omp.atomic.capture")


def _binary_operators() -> Mapping[str, int]:
    return load_schema("omp").enums.of("AtomicBinOpKind")[14].cases


def _parse_schedule(parser: OpAsmParser, op: OperationState, operands: Operands) -> None:
    kind = keyword(parser).capitalize()
    if kind not in cases_of("schedulekind", parser.release):
        raise parser.error("expected a kind of schedule")
    modifier, simd, chunk, type = parse_schedule_details(parser)
    found = {"schedule_val": enum_case("schedulekind", kind), "schedule_modifier": modifier, "simd_modifier": simd}
    op.attributes.update({name: value for name, value in found.items() if value})
    if chunk:
        operands["schedule_chunk_var"] = [chunk], [type]


def _parse_contents(clause: str, parser: OpAsmParser, op: OperationState, operands: Operands) -> None:
    if clause in _LISTS:
        uses, types = columns(parser, partial(typed_use, parser))
        names = [group.name for group in op.shape.operands if group.name in _LISTS[clause]]
        operands[names[0] if names else clause] = uses, types
    elif clause in _CASES:
        op.attributes[_CASES[clause][0]] = required_case(parser, _CASES[clause][1])
    elif clause in _COUNTS:
        op.attributes[_COUNTS[clause]] = ir.IntegerAttr(int64(parser), ir.I64)
    elif clause == "allocate":
        uses, types, allocators, allocator_types = parse_allocate(parser, op)
        operands.update(allocate_vars=(uses, types), allocators_vars=(allocators, allocator_types))
    elif clause == "linear":
        uses, types, steps = parse_linear(parser, op)
        operands.update(linear_vars=(uses, types), linear_step_vars=(steps, [ir.I32] * len(steps)))
    elif clause == "reduction":
        uses, types, op.attributes["reductions"] = parse_reductions(parser, op)
        operands["reduction_vars"] = uses, types
    elif clause == "default":
        op.attributes["default_val"] = enum_case("clause_default", f"def{keyword(parser)}")
    elif clause == "hint":
        op.attributes["hint"] = parse_hints(parser)
    else:
        _parse_schedule(parser, op, operands)


def _parse_clauses(parser: OpAsmParser, op: OperationState) -> None:
    """Adds the groups of operands that the op does not have yet."""
    operands: Operands = {}
    while parser.peek_word() in _KEYWORDS:
        clause = keyword(parser)
        if clause == "nowait":
            op.attributes["nowait"] = ir.UNIT
        elif clause == "ordered" and not parser.at("("):
            op.attributes["ordered_val"] = ir.IntegerAttr(0, ir.I64)
        else:
            parser.expect("(")
            _parse_contents(clause, parser, op, operands)
            parser.expect(")")
    for group in op.shape.operands[len(op.operand_sizes) :] if op.shape.segmented else ():
        op.add_operands(*operands.pop(group.name, ([], [])))
    if operands or op.attributes.keys() - op.shape.field_names:
        raise parser.error("one of the clauses is not valid for this op", op.start)


def _print_clauses(printer: OpAsmPrinter) -> None:
    groups = dict(zip((group.name for group in printer.shape.operands), printer.operands, strict=True))

    def enclose(clause: str, print_contents: Callable[..., None], *parts: Any) -> None:
        printer.write(clause)
        printer.literal("(")
        print_contents(printer, *parts)
        printer.literal(")")

    for clause, names in _LISTS.items():
        if values := [each for name in names for each in groups.get(name, ())]:
            printer.write(f"{clause}({', '.join(typed(printer, each) for each in values)})")
    if groups.get("allocate_vars"):
        enclose("allocate", print_allocate, groups["allocate_vars"], [], groups["allocators_vars"], [])
    if groups.get("linear_vars"):
        enclose("linear", print_linear, groups["linear_vars"], [], groups["linear_step_vars"])
    if groups.get("reduction_vars"):
        enclose("reduction", print_reductions, groups["reduction_vars"], [], printer.take("reductions"))
    if printer.take("schedule_val"):
        attributes = map(printer.take, ("schedule_val", "schedule_modifier", "simd_modifier"))
        enclose("schedule", print_schedule, *attributes, groups["schedule_chunk_var"], [])
    for clause, (name, _) in _CASES.items():
        printer.write(f"{clause}({case_in(printer.take(name))})" if printer.take(name) else "")
    for clause, name in _COUNTS.items():
        printer.write(f"{clause}({printer.take_as(name, ir.IntegerAttr).value})" if printer.take(name) else "")
    if default := printer.take("default_val"):
        printer.write(f"default({case_in(default).removeprefix('def')})")
    if hints := hints_text(printer.take("hint")):
        printer.write(f"hint({hints})")
    printer.flag("nowait", "nowait")


@SYNTAX.parses(*_CONSTRUCTS)
def parse_construct(parser: OpAsmParser, op: OperationState) -> None:
    """clause* region"""
    _parse_clauses(parser, op)
    op.add_region(parser.region())


@SYNTAX.prints(*_CONSTRUCTS)
def print_construct(printer: OpAsmPrinter, op: ir.Op) -> None:
    _print_clauses(printer)
    printer.write(*op.regions)


@SYNTAX.parses("omp.wsloop")
def parse_wsloop(parser: OpAsmParser, op: OperationState) -> None:
    """header clause* region"""
    header = parse_loop_header(parser)
    for uses in header.bounds:
        op.add_operands(uses, header.type)
    if header.is_inclusive:
        op.attributes["inclusive"] = ir.UNIT
    _parse_clauses(parser, op)
    op.add_region(parser.region(header.variables))


@SYNTAX.prints("omp.wsloop")
def print_wsloop(printer: OpAsmPrinter, op: ir.Op) -> None:
    print_loop_header(printer, printer.operands[:3], printer.take("inclusive"))
    print_construct(printer, op)


@SYNTAX.parses("omp.atomic.read", "omp.atomic.write", "omp.atomic.update")
def parse_atomic(parser: OpAsmParser, op: OperationState) -> None:
    """use `=` use (operator use)? clause* `:` type (`,` type)?"""
    assigned = parser.use()
    parser.expect("=")
    uses = [assigned, parser.use()]
    if op.field("binop"):
        operator = _binary_operators().get(keyword(parser).upper())
        if operator is None:
            raise parser.error("expected a binary operator")
        right = parser.use()
        if uses[1][0] == assigned[0]:
            uses[1], op.attributes["isXBinopExpr"] = right, ir.UNIT
        elif right[0] != assigned[0]:
            raise parser.error("expected the updated variable on one side of the operator")
        op.attributes["binop"] = ir.IntegerAttr(operator, ir.I64)
    _parse_clauses(parser, op)
    parser.expect(":")
    if op.shape.name == "omp.atomic.read":
        op.add_operands(uses[::-1], parser.type())
    else:
        op.add_operands(uses, parser.types())


@SYNTAX.prints("omp.atomic.read", "omp.atomic.write", "omp.atomic.update")
def print_atomic(printer: OpAsmPrinter, op: ir.Op) -> None:
    is_read = op.name == "omp.atomic.read"
    assigned, value = map(printer.name, op.operands[::-1] if is_read else op.operands)
    if printer.field("binop"):
        names = {number: name.lower() for name, number in _binary_operators().items()}
        operator = names[printer.take_as("binop", ir.IntegerAttr).value]
        value = f" {operator} ".join([assigned, value] if printer.take("isXBinopExpr") else [value, assigned])
    printer.write(f"{assigned} = {value}")
    _print_clauses(printer)
    printer.write(":", printer.types(op.operands[:1] if is_read else op.operands))
