"""The clauses that name arguments of an op's region, and the regions that a keyword announces."""

from __future__ import annotations

from functools import partial
from typing import Any

from irupgrade import ir
from irupgrade.schema import OpShape
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.lists import int64, typed_arguments
from irupgrade.text.ops.formats import Custom, Directive, Variable, parse_format, walk
from irupgrade.text.ops.state import Argument, OperationState
from irupgrade.text.ops.syntax import Syntax

from .attributes import case_in, elements_of
from .syntax_parts import Types, Values, array, booleans, byref_marks, columns, required_case

SYNTAX = Syntax()

# By keyword, what the names of a clause's operands and attributes start with. This is the order of the arguments.
_CLAUSES = {
    "has_device_addr": "has_device_addr",
    "host_eval": "host_eval",
    "in_reduction": "in_reduction",
    "map_entries": "map",
    "private": "private",
    "reduction": "reduction",
    "task_reduction": "task_reduction",
    "use_device_addr": "use_device_addr",
    "use_device_ptr": "use_device_ptr",
}
_DIRECTIVES = (
    "HostEvalInReductionMapPrivateRegion",
    "InReductionPrivateReductionRegion",
    "InReductionPrivateRegion",
    "PrivateReductionRegion",
    "PrivateRegion",
    "TargetOpRegion",
    "TaskReductionRegion",
    "UseDeviceAddrUseDevicePtrRegion",
)
_UNMAPPED = -1


def _parts_of(shape: OpShape) -> list[str]:
    """The arguments of the op's directive by name, with `NAME.types` for `type($NAME)`."""
    elements = walk(parse_format(shape.syntax or ""))
    directive = next(each for each in elements if isinstance(each, Custom) and each.name in _DIRECTIVES)
    names = []
    for argument in directive.arguments:
        match argument:
            case Variable(name):
                names.append(name)
            case Directive("type", (Variable(name),)):
                names.append(f"{name}.types")
    return names


def _parse_clause(parser: OpAsmParser, stem: str, parts: dict[str, Any]) -> list[Argument]:
    """`(` (`mod` `:` case `,`)? (`byref`? symbol? use `->` name (`[map_idx=` integer `]`)?),+ `:` type,+ `)`"""

    def row() -> tuple[Any, ...]:
        is_byref = f"{stem}_byref" in parts and parser.accept_keyword("byref")
        symbol = parser.attribute_of(ir.SymbolRefAttr, "a symbol") if f"{stem}_syms" in parts else None
        use = parser.use()
        parser.expect("->")
        name, index = parser.argument_name(), _UNMAPPED
        if f"{stem}_maps" in parts and parser.accept("["):
            parser.expect_keyword("map_idx")
            parser.expect("=")
            index = int64(parser)
            parser.expect("]")
        return is_byref, symbol, use, name, index

    found: dict[str, Any] = {}
    parser.expect("(")
    if f"{stem}_mod" in parts and parser.accept_keyword("mod"):
        parser.expect(":")
        found["mod"] = required_case(parser, "reduction_modifier")
        parser.expect(",")
    byref, symbols, uses, names, indices = columns(parser, row)
    parser.expect(":")
    types = parser.types()
    parser.expect(")")
    if f"{stem}_needs_barrier" in parts and parser.accept_keyword("private_barrier"):
        found["needs_barrier"] = ir.UNIT
    found |= {"vars": uses, "vars.types": types, "byref": booleans(byref), "maps": ir.i64_array(indices)}
    found["syms"] = array(list(filter(None, symbols)))
    parts.update({f"{stem}_{name}": value for name, value in found.items() if f"{stem}_{name}" in parts})
    return typed_arguments(parser, names, types)


@SYNTAX.parses_directive(*_DIRECTIVES)
def parse_clauses_and_region(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    parts: dict[str, Any] = dict.fromkeys(_parts_of(op.shape))
    arguments = []
    for keyword, stem in _CLAUSES.items():
        if f"{stem}_vars" in parts and parser.accept_keyword(keyword):
            arguments += _parse_clause(parser, stem, parts)
    parts["region"] = parser.region(arguments)
    return tuple(parts.values())


def _bindings(printer: OpAsmPrinter, variables: Values, arguments: Values, symbols: Any, byref: Any) -> list[str]:
    """`byref`? symbol? use `->` name, for each variable. It takes their arguments off the list."""
    prefixes = [f"{printer.nodes(each)} " for each in elements_of(symbols)] or [""] * len(variables)
    rows = zip(byref_marks(byref, len(variables)), prefixes, variables, strict=True)
    return [f"{mark}{prefix}{printer.name(each)} -> {printer.name(arguments.pop(0))}" for mark, prefix, each in rows]


@SYNTAX.prints_directive(*_DIRECTIVES)
def print_clauses_and_region(printer: OpAsmPrinter, *values: Any) -> None:
    parts = dict(zip(_parts_of(printer.shape), values, strict=True))
    (region,) = parts["region"]
    arguments = list(region.entry.arguments) if region.blocks else []
    for keyword, stem in _CLAUSES.items():
        if not (variables := parts.get(f"{stem}_vars")):
            continue
        rows = _bindings(printer, variables, arguments, parts.get(f"{stem}_syms"), parts.get(f"{stem}_byref"))
        for at, index in enumerate(ir.integers_of(parts.get(f"{stem}_maps")) or ()):
            rows[at] += "" if index == _UNMAPPED else f" [map_idx={index}]"
        if modifier := parts.get(f"{stem}_mod"):
            rows.insert(0, f"mod: {case_in(modifier)}")
        printer.write(f"{keyword}({', '.join(rows)} : {printer.types(variables)})")
        printer.write("private_barrier" if parts.get(f"{stem}_needs_barrier") else "")
    printer.write(region)


def _parse_typed_bindings(parser: OpAsmParser, *, has_byref: bool) -> tuple[list[Any], ...]:
    """(`byref`? symbol use `->` name `:` type),+, as LLVM 19 has it"""

    def row() -> tuple[Any, ...]:
        is_byref = has_byref and parser.accept_keyword("byref")
        symbol, use = parser.attribute_of(ir.SymbolRefAttr, "a symbol"), parser.use()
        parser.expect("->")
        name = parser.argument_name()
        return use, parser.colon_type(), is_byref, symbol, name

    return columns(parser, row)


def _parse_typed_clause(parser: OpAsmParser, keyword: str, arguments: list[Argument]) -> tuple[Any, ...]:
    if not parser.accept_keyword(keyword):
        return None, None, None, None
    parser.expect("(")
    uses, types, byref, symbols, names = _parse_typed_bindings(parser, has_byref=keyword == "reduction")
    parser.expect(")")
    arguments += typed_arguments(parser, names, types)
    return uses, types, booleans(byref), array(symbols)


@SYNTAX.parses_directive("Wsloop", "ParallelRegion")
def parse_typed_clauses_and_region(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """(`reduction` bindings)? (`private` bindings)? region"""
    arguments: list[Argument] = []
    parts = _parse_typed_clause(parser, "reduction", arguments)
    if op.field("privatizers"):
        uses, types, _, symbols = _parse_typed_clause(parser, "private", arguments)
        parts += (uses, types, symbols)
    return parser.region(arguments), *parts


def _typed_bindings(
    printer: OpAsmPrinter, variables: Values, arguments: Values, symbols: Any, byref: Any = None
) -> str:
    rows = zip(_bindings(printer, variables, arguments, symbols, byref), variables, strict=True)
    return ", ".join(f"{row} : {printer.types([each])}" for row, each in rows)


@SYNTAX.prints_directive("Wsloop", "ParallelRegion")
def print_typed_clauses_and_region(printer: OpAsmPrinter, regions: list[ir.Region], *parts: Any) -> None:
    reduced, _, byref, symbols, *private = parts
    arguments = list(regions[0].entry.arguments) if regions[0].blocks else []
    if reduced:
        printer.write(f"reduction({_typed_bindings(printer, reduced, arguments, symbols, byref)})")
    if private and private[0]:
        printer.write(f"private({_typed_bindings(printer, private[0], arguments, private[2])})")
    printer.write(*regions)


@SYNTAX.parses_directive("PrivateList")
def parse_private_list(parser: OpAsmParser, op: OperationState) -> tuple[Any, ...]:
    """The names declare nothing: the entry block has a label."""
    uses, types, _, symbols, _ = _parse_typed_bindings(parser, has_byref=False)
    return uses, types, array(symbols)


@SYNTAX.prints_directive("PrivateList")
def print_private_list(printer: OpAsmPrinter, variables: Values, types: Types, symbols: ir.Attribute) -> None:
    arguments = printer.op.regions[0].entry.arguments[-len(variables) :]
    printer.write(_typed_bindings(printer, variables, arguments, symbols))


def _parse_announced(keyword: str, parser: OpAsmParser, op: OperationState) -> ir.Region | None:
    return parser.region() if parser.accept_keyword(keyword) else None


def _print_announced(keyword: str, printer: OpAsmPrinter, regions: list[ir.Region]) -> None:
    if regions[0].blocks:
        printer.write(keyword, *regions)


for _directive, _keyword in (("AtomicReductionRegion", "atomic"), ("CleanupReductionRegion", "cleanup")):
    SYNTAX.parses_directive(_directive)(partial(_parse_announced, _keyword))
    SYNTAX.prints_directive(_directive)(partial(_print_announced, _keyword))
