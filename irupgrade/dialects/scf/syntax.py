"""The custom syntax of the scf dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.branches import parse_while_loop, print_while_loop
from irupgrade.text.ops.common.lists import assignments, int64, mixed_indices, typed_arguments
from irupgrade.text.ops.state import Argument, OperationState
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()

_FIRST_WITH_TYPED_FOR = 17

SYNTAX.parses("scf.while")(parse_while_loop)
SYNTAX.prints("scf.while")(print_while_loop)


def _flag(parser: OpAsmParser, op: OperationState, keyword: str, attribute: str) -> None:
    if op.field(attribute) and parser.accept_keyword(keyword):
        op.attributes[attribute] = ir.UNIT


def _parse_carried(parser: OpAsmParser, keyword: str) -> tuple[list[Argument], list[Use], list[ir.Type]]:
    """(keyword assignments `->` result-types)?"""
    if not parser.accept_keyword(keyword):
        return [], [], []
    names, uses = assignments(parser)
    types = parser.arrow_types()
    return typed_arguments(parser, names, types), uses, types


def _induction_variables(parser: OpAsmParser) -> list[Argument]:
    """`(` value,* `)`"""
    return typed_arguments(parser, parser.delimited("(", parser.argument_name, ")"), ir.INDEX)


@SYNTAX.parses("scf.execute_region")
def parse_execute_region(parser: OpAsmParser, op: OperationState) -> None:
    """(`->` result-types)? `no_inline`? region attr-dict"""
    op.add_results(parser.arrow_types())
    _flag(parser, op, "no_inline", "no_inline")
    op.add_region(parser.region())
    op.attribute_dictionary()


@SYNTAX.prints("scf.execute_region")
def print_execute_region(printer: OpAsmPrinter, op: ir.Op) -> None:
    """(`->` result-types)? `no_inline`? region attr-dict"""
    printer.write(printer.arrow_types())
    printer.flag("no_inline", "no_inline")
    _print_body(printer, op)


def _print_body(printer: OpAsmPrinter, op: ir.Op) -> None:
    printer.write(*op.regions)
    printer.dictionary()


@SYNTAX.parses("scf.for")
def parse_for_loop(parser: OpAsmParser, op: OperationState) -> None:
    """`unsigned`? value `=` use `to` use `step` use (`iter_args` carried)? (`:` type)? region attr-dict"""
    _flag(parser, op, "unsigned", "unsignedCmp")
    name = parser.argument_name()
    parser.expect("=")
    bounds = [parser.use()]
    for keyword in ("to", "step"):
        parser.expect_keyword(keyword)
        bounds.append(parser.use())
    arguments, uses, types = _parse_carried(parser, "iter_args")
    type = parser.type() if parser.release >= _FIRST_WITH_TYPED_FOR and parser.accept(":") else ir.INDEX
    op.add_operands(bounds, type)
    op.add_operands(uses, types)
    op.add_results(types)
    op.add_body(parser.region([Argument(name, ir.Value(type)), *arguments]))
    op.attribute_dictionary()


@SYNTAX.prints("scf.for")
def print_for_loop(printer: OpAsmPrinter, op: ir.Op) -> None:
    """`unsigned`? value `=` use `to` use `step` use (`iter_args` carried)? (`:` type)? region attr-dict"""
    counter, *carried = op.regions[0].entry.arguments
    lower, upper, step = map(printer.name, op.operands[:3])
    printer.flag("unsigned", "unsignedCmp")
    printer.write(f"{printer.name(counter)} = {lower} to {upper} step {step}")
    _print_carried(printer, "iter_args", carried, op.operands[3:])
    printer.write("" if counter.type == ir.INDEX else f": {printer.types([counter])}")
    _print_body(printer, op)


def _print_carried(printer: OpAsmPrinter, keyword: str, arguments: list[ir.Value], values: list[ir.Value]) -> None:
    """(keyword assignments `->` result-types)?"""
    if values:
        printer.write(keyword + printer.assignments(arguments, values), printer.arrow_types(parenthesized=True))


@SYNTAX.parses("scf.if")
def parse_conditional(parser: OpAsmParser, op: OperationState) -> None:
    """use (`->` result-types)? region (`else` region)? attr-dict"""
    op.add_operands([parser.use()], ir.I1)
    op.add_results(parser.arrow_types())
    op.add_body(parser.region())
    if parser.accept_keyword("else"):
        op.add_body(parser.region())
    else:
        op.add_region()
    op.attribute_dictionary()


@SYNTAX.prints("scf.if")
def print_conditional(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use (`->` result-types)? region (`else` region)? attr-dict"""
    then, otherwise = op.regions
    printer.write(printer.uses(op.operands), printer.arrow_types(parenthesized=True), then)
    if otherwise.blocks:
        printer.write("else", otherwise)
    printer.dictionary()


@SYNTAX.parses("scf.parallel")
def parse_parallel(parser: OpAsmParser, op: OperationState) -> None:
    """variables `=` (uses) `to` (uses) `step` (uses) (`init` (uses))? (`->` result-types)? region attr-dict"""
    variables = _induction_variables(parser)
    for separator in ("=", "to", "step"):
        parser.expect(separator)
        op.add_operands(parser.uses("()"), [ir.INDEX] * len(variables))
    initial = parser.uses("()") if parser.accept_keyword("init") else []
    types = parser.arrow_types()
    op.add_operands(initial, types)
    op.add_results(types)
    op.add_body(parser.region(variables))
    op.attribute_dictionary()


@SYNTAX.prints("scf.parallel")
def print_parallel(printer: OpAsmPrinter, op: ir.Op) -> None:
    """variables `=` (uses) `to` (uses) `step` (uses) (`init` (uses))? (`->` result-types)? region attr-dict"""
    lower, upper, steps, initial = map(printer.uses, printer.operands)
    printer.write(f"({printer.uses(op.regions[0].entry.arguments)}) = ({lower}) to ({upper}) step ({steps})")
    printer.write(f"init ({initial})" if initial else "", printer.arrow_types())
    _print_body(printer, op)


@SYNTAX.parses("scf.reduce")
def parse_reduce(parser: OpAsmParser, op: OperationState) -> None:
    """`(` use `)` `:` type region"""
    op.add_operands(parser.uses("()"), [parser.colon_type()])
    op.add_region(parser.region())


@SYNTAX.prints("scf.reduce")
def print_reduce(printer: OpAsmPrinter, op: ir.Op) -> None:
    """`(` use `)` `:` type region"""
    printer.attach(f"({printer.uses(op.operands)})")
    printer.write(":", printer.types(op.operands), *op.regions)


@SYNTAX.parses("scf.foreach_thread")
def parse_foreach_thread(parser: OpAsmParser, op: OperationState) -> None:
    """variables `in` (uses) (`shared_outs` carried)? region attr-dict. LLVM 15 has result types and no outputs."""
    variables = _induction_variables(parser)
    parser.expect_keyword("in")
    op.add_operands(parser.uses("()"), [ir.INDEX] * len(variables))
    if op.shape.segmented:
        _shared_outputs_and_body(parser, op, variables)
        return
    op.add_results(parser.arrow_types())
    op.add_body(parser.region(variables))
    op.attribute_dictionary()


@SYNTAX.prints("scf.foreach_thread")
def print_foreach_thread(printer: OpAsmPrinter, op: ir.Op) -> None:
    """variables `in` (uses) (`shared_outs` carried)? region attr-dict. LLVM 15 has result types and no outputs."""
    counts, *outputs = printer.operands
    arguments = op.regions[0].entry.arguments
    printer.write(f"({printer.uses(arguments[: len(counts)])}) in ({printer.uses(counts)})")
    if outputs:
        _print_carried(printer, "shared_outs", arguments[len(counts) :], outputs[0])
    else:
        printer.write(printer.arrow_types(parenthesized=True))
    _print_body(printer, op)


@SYNTAX.parses("scf.forall")
def parse_forall(parser: OpAsmParser, op: OperationState) -> None:
    """variables (`in` indices | `=` indices `to` indices `step` indices) (`shared_outs` carried)? region attr-dict"""
    variables = _induction_variables(parser)
    bounds: list[tuple[list[Use], list[int]]] = []
    if parser.accept_keyword("in"):
        bounds = [([], [0] * len(variables)), mixed_indices(parser, "()"), ([], [1] * len(variables))]
    else:
        for separator in ("=", "to", "step"):
            parser.expect(separator)
            bounds.append(mixed_indices(parser, "()"))
    for name, (uses, static) in zip(("staticLowerBound", "staticUpperBound", "staticStep"), bounds, strict=True):
        op.add_operands(uses, ir.INDEX)
        op.attributes[name] = ir.i64_array(static)
    _shared_outputs_and_body(parser, op, variables)


def _shared_outputs_and_body(parser: OpAsmParser, op: OperationState, variables: list[Argument]) -> None:
    arguments, uses, types = _parse_carried(parser, "shared_outs")
    op.add_operands(uses, types)
    op.add_results(types)
    op.add_body(parser.region(variables + arguments))
    op.attribute_dictionary()


@SYNTAX.prints("scf.forall")
def print_forall(printer: OpAsmPrinter, op: ir.Op) -> None:
    """variables (`in` indices | `=` indices `to` indices `step` indices) (`shared_outs` carried)? region attr-dict"""
    *bounds, outputs = printer.operands
    static = [printer.take_integers(name) for name in ("staticLowerBound", "staticUpperBound", "staticStep")]
    lower, upper, steps = map(printer.mixed_indices, bounds, static)
    arguments, rank = op.regions[0].entry.arguments, len(static[0])
    is_normalized = set(static[0]) <= {0} and set(static[2]) <= {1}
    printer.write(f"({printer.uses(arguments[:rank])})")
    printer.write(f"in ({upper})" if is_normalized else f"= ({lower}) to ({upper}) step ({steps})")
    _print_carried(printer, "shared_outs", arguments[rank:], outputs)
    _print_body(printer, op)


@SYNTAX.parses("scf.forall.in_parallel", "scf.foreach_thread.perform_concurrently")
def parse_in_parallel(parser: OpAsmParser, op: OperationState) -> None:
    """region attr-dict"""
    op.add_body(parser.region())
    op.attribute_dictionary()


SYNTAX.prints("scf.forall.in_parallel", "scf.foreach_thread.perform_concurrently")(_print_body)


@SYNTAX.parses("scf.index_switch", despite_schema=True)
def parse_index_switch(parser: OpAsmParser, op: OperationState) -> None:
    """use attr-dict (`->` type,+)? (`case` integer region)* `default` region. Only the last may omit its terminator."""
    op.add_operands([parser.use()], ir.INDEX)
    op.attribute_dictionary()
    op.add_results(parser.types() if parser.accept("->") else [])
    cases = []
    while parser.accept_keyword("case"):
        cases.append((int64(parser), parser.region()))
    op.attributes["cases"] = ir.i64_array([value for value, _ in cases])
    parser.expect_keyword("default")
    op.add_body(parser.region())
    for _, region in cases:
        op.add_region(region)


@SYNTAX.prints_directive("SwitchCases")
def print_switch_cases(printer: OpAsmPrinter, values: ir.Attribute, regions: list[ir.Region]) -> None:
    """(`case` integer region)*"""
    for value, region in zip(ir.integers_of(values) or (), regions, strict=True):
        printer.attach(f"\ncase {value}")
        printer.write(region)
