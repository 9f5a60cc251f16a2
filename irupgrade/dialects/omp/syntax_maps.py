"""How ops say what is mapped to a device, and what is allocated there."""

from __future__ import annotations

from functools import partial
from typing import Any, NamedTuple

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.lists import int64, uses_with_types
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from .attributes import (
    FIRST_WITH_MAP_FLAGS,
    elements_of,
    map_flags,
    map_type,
    member_lists,
    member_paths,
    member_table,
    runtime_number,
)
from .syntax_parts import Types, Values, array, columns, keyword, typed, typed_use

SYNTAX = Syntax()

_FIRST_WITH_MAP_INFO = 18
_FIRST_WITH_MEMBER_LISTS = 20


class _Word(NamedTuple):
    flags: tuple[str, ...]
    since: int = 16
    until: int = 99


# In the order in which they are printed.
_WORDS = {
    "always": _Word(("always",)),
    "implicit": _Word(("implicit",), 18),
    "ompx_hold": _Word(("ompx_hold",), 21),
    "close": _Word(("close",)),
    "present": _Word(("present",)),
    "tofrom": _Word(("to", "from")),
    "from": _Word(("from",)),
    "to": _Word(("to",)),
    "delete": _Word(("del",)),
    "return_param": _Word(("return_param",), 21),
    "storage": _Word(("storage",), 22),
    "private": _Word(("priv",), 22),
    "literal": _Word(("literal",), 22),
    "attach": _Word(("attach",), 22),
    "attach_always": _Word(("attach_always",), 22),
    "attach_none": _Word(("attach_none",), 22, 22),
    "attach_never": _Word(("attach_never",), 23),
    "attach_auto": _Word(("attach_auto",), 22),
    "ref_ptr": _Word(("ref_ptr",), 22),
    "ref_ptee": _Word(("ref_ptee",), 22),
    "ref_ptr_ptee": _Word(("ref_ptr_ptee",), 22, 22),
    "is_device_ptr": _Word(("is_device_ptr",), 22),
}


def _parse_flags(parser: OpAsmParser) -> set[str]:
    """keyword,+. A release passes over a word that it does not know, but such a word shows whose text this is."""
    flags: set[str] = set()
    for text in parser.separated(partial(keyword, parser)):
        word = _WORDS.get(text)
        if word and word.since <= parser.release <= word.until:
            flags.update(word.flags)
        elif word and parser.is_guessing:
            raise parser.error(f"LLVM {parser.release} has no map type `{text}`")
    return flags


def _words(attribute: ir.Attribute) -> list[str]:
    left, words = map_flags(attribute), []
    for text, word in _WORDS.items():
        if left.issuperset(word.flags):
            left.difference_update(word.flags)
            words.append(text)
    return words


@SYNTAX.parses_directive("MapClause")
def parse_map_clause(parser: OpAsmParser, op: OperationState) -> Any:
    """keyword,+, and before there was an op for each entry, (`(` keyword,+ `->` use `:` type `)`),+"""

    def entry() -> tuple[Any, ...]:
        parser.expect("(")
        number = runtime_number(_parse_flags(parser))
        parser.expect("->")
        variable = typed_use(parser)
        parser.expect(")")
        return *variable, ir.IntegerAttr(number, ir.I64)

    if parser.release >= _FIRST_WITH_MAP_INFO:
        return map_type(_parse_flags(parser), parser.release)
    uses, types, numbers = columns(parser, entry)
    return uses, types, array(numbers)


@SYNTAX.prints_directive("MapClause")
def print_map_clause(printer: OpAsmPrinter, *parts: Any) -> None:
    if printer.release >= _FIRST_WITH_MAP_INFO:
        nothing = "none" if printer.release >= FIRST_WITH_MAP_FLAGS else "exit_release_or_enter_alloc"
        printer.write(", ".join(_words(parts[0])) or nothing)
        return
    entries = []
    for variable, number in zip(parts[0], elements_of(parts[2]), strict=True):
        words = _words(number)
        if not map_flags(number) & {"to", "from", "del"}:
            words.append("release" if printer.op.name == "omp.target_exit_data" else "alloc")
        entries.append(f"({', '.join(words)} -> {typed(printer, variable)})")
    printer.write(", ".join(entries))


@SYNTAX.parses_directive("MapEntries")
def parse_map_entries(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """(use (`->` name)?),+ `:` type,+. The names declare nothing: the entry block has a label."""

    def entry() -> Use:
        use = parser.use()
        if parser.accept("->"):
            parser.use()
        elif parser.release == _FIRST_WITH_MAP_INFO:
            raise parser.error("expected `->`")
        return use

    uses = parser.separated(entry)
    parser.expect(":")
    return uses, parser.types()


@SYNTAX.prints_directive("MapEntries")
def print_map_entries(printer: OpAsmPrinter, entries: Values, types: Types) -> None:
    names = list(map(printer.name, entries))
    if printer.op.name == "omp.target":
        arguments = printer.op.regions[0].entry.arguments
        names = [f"{name} -> {printer.name(arguments[at])}" for at, name in enumerate(names)]
    printer.write(", ".join(names), ":", printer.types(entries))


@SYNTAX.parses_directive("MembersIndex")
def parse_members_index(parser: OpAsmParser, op: OperationState) -> ir.Attribute:
    """(`[` integer,+ `]`),+"""
    paths = parser.separated(lambda: parser.delimited("[", partial(int64, parser), "]"))
    if parser.release >= _FIRST_WITH_MEMBER_LISTS:
        return member_lists(paths)
    if len({len(path) for path in paths}) != 1 or not paths[0]:
        raise parser.error("expected equally many indices for each member")
    return member_table(paths)


@SYNTAX.prints_directive("MembersIndex")
def print_members_index(printer: OpAsmPrinter, index: ir.Attribute) -> None:
    printer.write(", ".join(map(str, member_paths(index))))


@SYNTAX.parses_directive("HeapAllocClause")
def parse_heap_allocation(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """type (`(` use,+ `:` type,+ `)`)? (`,` use,+)?"""
    allocated = ir.TypeAttr(parser.type())
    parameters, types = uses_with_types(parser) if parser.at("(") else ([], [])
    shape = parser.uses() if parser.accept(",") else []
    return allocated, parameters, types, shape, [ir.INDEX] * len(shape)


@SYNTAX.prints_directive("HeapAllocClause")
def print_heap_allocation(
    printer: OpAsmPrinter, allocated: ir.Attribute, parameters: Values, _: Types, shape: Values, __: Types
) -> None:
    printer.write(printer.nodes(allocated) + printer.uses_and_types(parameters))
    printer.attach(f", {printer.uses(shape)}" if shape else "")


@SYNTAX.parses("omp.target_allocmem")
def parse_target_allocmem(parser: OpAsmParser, op: OperationState) -> None:
    """use `:` type `,` allocation attr-dict"""
    device, type = typed_use(parser)
    parser.expect(",")
    op.attributes["in_type"], parameters, types, shape, _ = parse_heap_allocation(parser, op)
    op.add_operands([device], type)
    op.add_operands(parameters, types)
    op.add_operands(shape, ir.INDEX)
    op.add_results([ir.I64])
    op.attribute_dictionary()


@SYNTAX.prints("omp.target_allocmem")
def print_target_allocmem(printer: OpAsmPrinter, op: ir.Op) -> None:
    (device,), parameters, shape = printer.operands
    printer.write(f"{typed(printer, device)},")
    print_heap_allocation(printer, printer.take_as("in_type", ir.TypeAttr), parameters, [], shape, [])
    printer.dictionary()
