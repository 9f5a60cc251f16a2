"""The scf dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.custom_parser import CustomParser
from irupgrade.text.ops.state import Argument, OperationState, Use

from .branches import while_loop
from .lists import assignments, int64, mixed_indices, typed_arguments
from .registry import parses

_FIRST_WITH_TYPED_FOR = 17

parses("scf.while")(while_loop)


def _flag(parser: CustomParser, op: OperationState, keyword: str, attribute: str) -> None:
    if op.field(attribute) and parser.accept_keyword(keyword):
        op.attributes[attribute] = ir.UNIT


def _carried(parser: CustomParser, keyword: str) -> tuple[list[Argument], list[Use], list[ir.Type]]:
    """(keyword assignments `->` result-types)?"""
    if not parser.accept_keyword(keyword):
        return [], [], []
    names, uses = assignments(parser)
    types = parser.arrow_types()
    return typed_arguments(parser, names, types), uses, types


def _induction_variables(parser: CustomParser) -> list[Argument]:
    """`(` value,* `)`"""
    return typed_arguments(parser, parser.delimited("(", parser.argument_name, ")"), ir.INDEX)


@parses("scf.execute_region")
def execute_region(parser: CustomParser, op: OperationState) -> None:
    """(`->` result-types)? `no_inline`? region attr-dict"""
    op.add_results(parser.arrow_types())
    _flag(parser, op, "no_inline", "no_inline")
    op.add_region(parser.region())
    op.attribute_dictionary()


@parses("scf.for")
def for_loop(parser: CustomParser, op: OperationState) -> None:
    """`unsigned`? value `=` use `to` use `step` use (`iter_args` carried)? (`:` type)? region attr-dict"""
    _flag(parser, op, "unsigned", "unsignedCmp")
    name = parser.argument_name()
    parser.expect("=")
    bounds = [parser.use()]
    for keyword in ("to", "step"):
        parser.expect_keyword(keyword)
        bounds.append(parser.use())
    arguments, uses, types = _carried(parser, "iter_args")
    type = parser.type() if parser.release >= _FIRST_WITH_TYPED_FOR and parser.accept(":") else ir.INDEX
    op.add_operands(bounds, type)
    op.add_operands(uses, types)
    op.add_results(types)
    op.add_body(parser.region([Argument(name, ir.Value(type)), *arguments]))
    op.attribute_dictionary()


@parses("scf.if")
def conditional(parser: CustomParser, op: OperationState) -> None:
    """use (`->` result-types)? region (`else` region)? attr-dict"""
    op.add_operands([parser.use()], ir.I1)
    op.add_results(parser.arrow_types())
    op.add_body(parser.region())
    if parser.accept_keyword("else"):
        op.add_body(parser.region())
    else:
        op.add_region()
    op.attribute_dictionary()


@parses("scf.parallel")
def parallel(parser: CustomParser, op: OperationState) -> None:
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


@parses("scf.reduce")
def reduce(parser: CustomParser, op: OperationState) -> None:
    """`(` use `)` `:` type region"""
    op.add_operands(parser.uses("()"), [parser.colon_type()])
    op.add_region(parser.region())


@parses("scf.foreach_thread")
def foreach_thread(parser: CustomParser, op: OperationState) -> None:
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


@parses("scf.forall")
def forall(parser: CustomParser, op: OperationState) -> None:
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


def _shared_outputs_and_body(parser: CustomParser, op: OperationState, variables: list[Argument]) -> None:
    arguments, uses, types = _carried(parser, "shared_outs")
    op.add_operands(uses, types)
    op.add_results(types)
    op.add_body(parser.region(variables + arguments))
    op.attribute_dictionary()


@parses("scf.forall.in_parallel", "scf.foreach_thread.perform_concurrently")
def in_parallel(parser: CustomParser, op: OperationState) -> None:
    """region attr-dict"""
    op.add_body(parser.region())
    op.attribute_dictionary()


@parses("scf.index_switch", despite_schema=True)
def index_switch(parser: CustomParser, op: OperationState) -> None:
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
