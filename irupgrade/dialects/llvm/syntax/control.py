"""The llvm dialect's calls and terminators."""

from __future__ import annotations

from collections.abc import Sequence

from irupgrade import ir
from irupgrade.dialects.llvm.types import VOID, as_array, function_of, pointer_to
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter, split
from irupgrade.text.ops.common.branches import destinations, parse_destination, print_destination
from irupgrade.text.ops.common.functions import parse_signature, result_list, with_attributes
from irupgrade.text.ops.common.lists import int64, uses_with_types
from irupgrade.text.ops.common.simple import print_returned
from irupgrade.text.ops.state import OperationState, segment_sizes
from irupgrade.text.ops.syntax import Syntax

from .keywords import flag, other_attributes, parse_optional_keywords, print_optional_keywords

SYNTAX = Syntax()

FIRST_WITH_CALLEE_POINTER_TYPE = 17
FIRST_WITH_BRACKETS_IN_CASES = 17
Destination = tuple[ir.Block, list[Use], list[ir.Type]]


def _parse_callee(parser: OpAsmParser, op: OperationState) -> list[Use]:
    """convention? tail-kind? (symbol-name | use) `(` use,* `)`"""
    parse_optional_keywords(parser, op, "CConv", "TailCallKind")
    if parser.at("%"):
        return [parser.use(), *parser.uses("()")]
    op.attributes["callee"] = ir.SymbolRefAttr(parser.symbol_name())
    return parser.uses("()")


def _parse_variadic_type(parser: OpAsmParser, op: OperationState) -> None:
    """(`vararg` `(` type `)`)?"""
    field = op.field("var_callee_type") or op.field("callee_type")
    if field and parser.accept_keyword("vararg"):
        parser.expect("(")
        op.attributes[field.name] = ir.TypeAttr(parser.type())
        parser.expect(")")


def _bundles(parser: OpAsmParser, op: OperationState) -> tuple[list[Use], list[ir.Type]]:
    """(`[` (string `(` (use,+ `:` type,+)? `)`),* `]`)?"""
    if not op.field("op_bundle_sizes"):
        return [], []
    bundles = []
    if parser.at("["):
        bundles = parser.delimited("[", lambda: (parser.string(), *uses_with_types(parser)), "]")
    op.attributes["op_bundle_sizes"] = ir.i32_array([len(uses) for _, uses, _ in bundles])
    if bundles:
        op.attributes["op_bundle_tags"] = ir.ArrayAttr(tuple(ir.StringAttr(tag) for tag, _, _ in bundles))
    return [use for _, uses, _ in bundles for use in uses], [type for _, _, types in bundles for type in types]


@SYNTAX.parses_directive("OpBundles")
def parse_operand_bundles(parser: OpAsmParser, op: OperationState) -> tuple[object, ...]:
    return *_bundles(parser, op), None


@SYNTAX.prints_directive("OpBundles")
def print_operand_bundles(printer: OpAsmPrinter, *_: object) -> None:
    """(`[` (string `(` (use,+ `:` type,+)? `)`),* `]`)?"""
    if not printer.field("op_bundle_sizes"):
        return
    sizes = printer.take_integers("op_bundle_sizes")
    if sizes:
        pairs = zip(
            printer.take_as("op_bundle_tags", ir.ArrayAttr).items, split(printer.operands[-1], sizes), strict=True
        )
        listed = (printer.nodes(tag) + (printer.uses_and_types(values) or "()") for tag, values in pairs)
        printer.write(f"[{', '.join(listed)}]")


def _call_type(parser: OpAsmParser, op: OperationState) -> ir.FunctionType:
    """function-type, in which since LLVM 21 each type may have a dictionary"""
    start = parser.position
    if op.field("arg_attrs"):
        found = parse_signature(parser)
        if "->" not in parser.text[start : parser.last_end]:
            raise parser.error("expected `->`")
        found.add_attributes(op)
        type = ir.FunctionType(tuple(found.inputs), tuple(found.results))
    else:
        type = parser.function_type()
    if len(type.results) > 1:
        raise parser.error("expected a function with at most one result", start)
    return type


def _parse_call_types(parser: OpAsmParser, op: OperationState, uses: list[Use], *, is_direct: bool) -> None:
    """attr-dict `:` (type `,`)? function-type. The first type is that of a pointer to the callee."""
    other_attributes(parser, op)
    parser.expect(":")
    pointer = []
    if not is_direct and parser.release >= FIRST_WITH_CALLEE_POINTER_TYPE:
        pointer = [parser.type()]
        parser.expect(",")
    start, type = parser.position, _call_type(parser, op)
    if not is_direct and not pointer:
        pointer = [pointer_to(function_of(type.inputs, type.results))]
    if VOID in type.results and parser.release >= FIRST_WITH_CALLEE_POINTER_TYPE:
        raise parser.error("expected `()` in place of a void result", start)
    op.add_operands(uses, [*pointer, *type.inputs])
    results = list(type.results)
    if op.shape.name == "llvm.call":
        results = [each for each in results if each != VOID]
    elif not is_direct and parser.release < FIRST_WITH_CALLEE_POINTER_TYPE:
        results = results or [VOID]  # those releases give an indirect `invoke` a result even if it returns nothing
    op.add_results(results)


@SYNTAX.parses("llvm.call")
def parse_call(parser: OpAsmParser, op: OperationState) -> None:
    """callee variadic-type bundles call-types"""
    uses = _parse_callee(parser, op)
    _parse_variadic_type(parser, op)
    bundled = _bundles(parser, op)
    _parse_call_types(parser, op, uses, is_direct="callee" in op.attributes)
    op.add_operands(*bundled)


@SYNTAX.prints("llvm.call")
def print_call(printer: OpAsmPrinter, op: ir.Op) -> None:
    """callee variadic-type bundles call-types"""
    _print_callee(printer, printer.operands[0])
    _print_variadic_type(printer)
    print_operand_bundles(printer)
    _print_call_types(printer, printer.operands[0], is_direct="callee" in op.attributes)


def _print_call_types(printer: OpAsmPrinter, values: Sequence[ir.Value], *, is_direct: bool) -> None:
    """attr-dict `:` (type `,`)? function-type. The first type is that of a pointer to the callee."""
    printer.dictionary()
    printer.write(":")
    if not is_direct and printer.release >= FIRST_WITH_CALLEE_POINTER_TYPE:
        printer.write(f"{printer.types(values[:1])},")
    arguments = values if is_direct else values[1:]
    if printer.field("arg_attrs"):
        inputs = ", ".join(with_attributes(printer, [each.type for each in arguments], "arg_attrs"))
        printer.write(f"({inputs}) -> {result_list(printer, [each.type for each in printer.op.results])}")
    else:
        printer.write(printer.signature(arguments))


def _print_variadic_type(printer: OpAsmPrinter) -> None:
    """(`vararg` `(` type `)`)?"""
    field = printer.field("var_callee_type") or printer.field("callee_type")
    if field and (type := printer.take(field.name)):
        printer.write(f"vararg({printer.nodes(type)})")


def _print_callee(printer: OpAsmPrinter, values: list[ir.Value]) -> None:
    """convention? tail-kind? (symbol-name | use) `(` use,* `)`"""
    print_optional_keywords(printer, "CConv", "TailCallKind")
    callee = printer.take("callee")
    name, arguments = (printer.nodes(callee), values) if callee else (printer.name(values[0]), values[1:])
    printer.write(f"{name}({printer.uses(arguments)})")


@SYNTAX.parses("llvm.call_intrinsic")
def parse_call_intrinsic(parser: OpAsmParser, op: OperationState) -> None:
    """string `(` use,* `)` bundles call-types"""
    op.attributes["intrin"] = ir.StringAttr(parser.string())
    uses, bundled = parser.uses("()"), _bundles(parser, op)
    _parse_call_types(parser, op, uses, is_direct=True)
    op.add_operands(*bundled)


@SYNTAX.prints("llvm.call_intrinsic")
def print_call_intrinsic(printer: OpAsmPrinter, op: ir.Op) -> None:
    """string `(` use,* `)` bundles call-types"""
    printer.write(f"{printer.nodes(printer.take_as('intrin', ir.StringAttr))}({printer.uses(printer.operands[0])})")
    print_operand_bundles(printer)
    _print_call_types(printer, printer.operands[0], is_direct=True)


@SYNTAX.parses("llvm.invoke")
def parse_invoke(parser: OpAsmParser, op: OperationState) -> None:
    """callee `to` destination `unwind` destination variadic-type bundles call-types"""
    uses, destinations = _parse_callee(parser, op), []
    for word in ("to", "unwind"):
        parser.expect_keyword(word)
        destinations.append(parse_destination(parser))
    _parse_variadic_type(parser, op)
    bundled = _bundles(parser, op)
    _parse_call_types(parser, op, uses, is_direct="callee" in op.attributes)
    op.op.successors = tuple(block for block, _, _ in destinations)
    for _, passed, types in destinations:
        op.add_operands(passed, types)
    if op.field("op_bundle_sizes"):
        op.add_operands(*bundled)


@SYNTAX.prints("llvm.invoke")
def print_invoke(printer: OpAsmPrinter, op: ir.Op) -> None:
    """callee `to` destination `unwind` destination variadic-type bundles call-types"""
    _print_callee(printer, printer.operands[0])
    for word, block, values in zip(("to", "unwind"), op.successors, printer.operands[1:3], strict=True):
        printer.write(word, print_destination(printer, block, values))
    _print_variadic_type(printer)
    print_operand_bundles(printer)
    _print_call_types(printer, printer.operands[0], is_direct="callee" in op.attributes)


@SYNTAX.parses("llvm.landingpad")
def parse_landing_pad(parser: OpAsmParser, op: OperationState) -> None:
    """`cleanup`? (`(` (`catch` | `filter`) use `:` type `)`)* `:` type"""
    flag(parser, op, "cleanup", "cleanup")
    while parser.accept("("):
        if not (parser.accept_keyword("catch") or parser.accept_keyword("filter")):
            raise parser.error("expected `catch` or `filter`")
        op.add_operands([parser.use()], parser.colon_type())
        parser.expect(")")
    op.add_results([parser.colon_type()])


@SYNTAX.prints("llvm.landingpad")
def print_landing_pad(printer: OpAsmPrinter, op: ir.Op) -> None:
    """`cleanup`? (`(` (`catch` | `filter`) use `:` type `)`)* `:` type"""
    printer.flag("cleanup", "cleanup")
    for each in op.operands:
        printer.write(
            f"({'filter' if as_array(each.type) else 'catch'} {printer.name(each)} : {printer.types([each])})"
        )
    printer.write(":", printer.types(op.results))


@SYNTAX.parses("llvm.return")
def parse_return_value(parser: OpAsmParser, op: OperationState) -> None:
    """use? attr-dict (`:` type)?"""
    uses = parser.uses()
    op.attribute_dictionary()
    op.add_operands(uses, [parser.colon_type()] if uses else [])


SYNTAX.prints("llvm.return")(print_returned)


def _joined(
    parser: OpAsmParser, op: OperationState, sizes: str, destinations: list[Destination]
) -> tuple[list[ir.Block], list[Use], list[ir.Type]]:
    """Notes in the attribute `sizes` how many of the operands go to each block."""
    op.attributes[sizes] = segment_sizes([len(uses) for _, uses, _ in destinations], parser.release, ir.TensorType)
    return (
        [block for block, _, _ in destinations],
        [use for _, uses, _ in destinations for use in uses],
        [type for _, _, types in destinations for type in types],
    )


@SYNTAX.parses_directive("SwitchOpCases")
def parse_switch_cases(parser: OpAsmParser, op: OperationState, flag_types: list[ir.Type]) -> tuple[object, ...]:
    """`[` (integer `:` destination),* `]`. Until LLVM 16 the brackets belong to the format."""
    type = flag_types[0]
    if not isinstance(type, ir.IntegerType):
        raise parser.error("expected the value to be an integer", op.start)

    def case() -> tuple[int, Destination]:
        value = ir.wrap_integer(int64(parser), type)
        parser.expect(":")
        return value, parse_destination(parser)

    if parser.release >= FIRST_WITH_BRACKETS_IN_CASES:
        cases = parser.delimited("[", case, "]")
    else:
        cases = [] if parser.at("]") else parser.separated(case)
    values = ir.dense_of(ir.VectorType((len(cases),), type), [value for value, _ in cases]) if cases else None
    return values, *_joined(parser, op, "case_operand_segments", [each for _, each in cases])


@SYNTAX.prints_directive("SwitchOpCases")
def print_switch_cases(
    printer: OpAsmPrinter, _: object, values: ir.Attribute | None, blocks: list[ir.Block], *__: object
) -> None:
    """`[` (integer `:` destination),* `]`. Until LLVM 16 the brackets belong to the format."""
    targets = destinations(printer, blocks, printer.operands[-1], "case_operand_segments")
    cases = ",".join(f"\n  {value}: {each}" for value, each in zip(ir.integers_of(values) or (), targets, strict=True))
    printer.attach(f" [{cases}\n]" if printer.release >= FIRST_WITH_BRACKETS_IN_CASES else f"{cases.lstrip()}\n")


@SYNTAX.parses_directive("IndirectBrOpSucessors")
def parse_indirect_destinations(
    parser: OpAsmParser, op: OperationState, address_types: list[ir.Type]
) -> tuple[object, ...]:
    """`[` destination,* `]`"""
    return _joined(parser, op, "indbr_operand_segments", parser.delimited("[", lambda: parse_destination(parser), "]"))


@SYNTAX.prints_directive("IndirectBrOpSucessors")
def print_indirect_destinations(
    printer: OpAsmPrinter, _: object, blocks: list[ir.Block], values: list[ir.Value], __: object
) -> None:
    """`[` destination,* `]`"""
    printer.write(f"[{', '.join(destinations(printer, blocks, values, 'indbr_operand_segments'))}]")
