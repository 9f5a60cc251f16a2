"""The affine dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.schema import load_schema
from irupgrade.text.ops.custom_parser import CustomParser
from irupgrade.text.ops.fields import number
from irupgrade.text.ops.state import Argument, OperationState, Use

from .affine_maps import InlineMap, constant_of, variable_uses
from .lists import assignments, declare_index_lists, typed_arguments
from .registry import completes, parses

declare_index_lists("affine")


@completes("affine.linearize_index")
def add_disjoint(parser: CustomParser, op: OperationState) -> None:
    """Generic syntax shows this native property also where it is not set."""
    if op.shape.properties:
        op.attributes.setdefault("disjoint", ir.FALSE)


@parses("affine.apply")
def apply(parser: CustomParser, op: OperationState) -> None:
    """map variable-uses attr-dict"""
    op.attributes["map"] = map = parser.attribute_of(ir.AffineMapAttr, "an affine map")
    op.add_operands(variable_uses(parser, map), ir.INDEX)
    op.add_results([ir.INDEX] * len(map.results))
    op.attribute_dictionary()


@parses("affine.min", "affine.max")
def extremum(parser: CustomParser, op: OperationState) -> None:
    """map `(` use,* `)` (`[` use,* `]`)? attr-dict. Which list a value is in does not matter."""
    op.attributes["map"] = parser.attribute_of(ir.AffineMapAttr, "an affine map")
    op.add_operands(parser.uses("()") + (parser.uses("[]") if parser.at("[") else []), ir.INDEX)
    op.add_results([ir.INDEX])
    op.attribute_dictionary()


def _access(parser: CustomParser, op: OperationState, name: str = "map") -> list[Use]:
    """access ::= use `[` affine-expr,* `]`. Gives the memref and then the operands of the map."""
    memref, map = parser.use(), InlineMap(parser)
    map.read("[]")
    op.attributes[name] = map.attribute
    return [memref, *map.uses]


def _add_access(op: OperationState, access: list[Use], type: ir.Type) -> None:
    op.add_operands(access[:1], type)
    op.add_operands(access[1:], ir.INDEX)


def _access_types(parser: CustomParser, op: OperationState) -> tuple[ir.Type, ir.Type]:
    """attr-dict `:` memref-type (`,` vector-type)?. Gives the first, and the type of what is loaded or stored."""
    op.attribute_dictionary()
    parser.expect(":")
    memref = parser.type_of(ir.MemRefType, "a memref type")
    if not op.shape.name.startswith("affine.vector_"):
        return memref, memref.element
    parser.expect(",")
    return memref, parser.type_of(ir.VectorType, "a vector type")


@parses("affine.load", "affine.vector_load")
def load(parser: CustomParser, op: OperationState) -> None:
    """access access-types"""
    access = _access(parser, op)
    memref, loaded = _access_types(parser, op)
    _add_access(op, access, memref)
    op.add_results([loaded])


@parses("affine.store", "affine.vector_store")
def store(parser: CustomParser, op: OperationState) -> None:
    """use `,` access access-types"""
    value = parser.use()
    parser.expect(",")
    access = _access(parser, op)
    memref, stored = _access_types(parser, op)
    op.add_operands([value], stored)
    _add_access(op, access, memref)


@parses("affine.prefetch")
def prefetch(parser: CustomParser, op: OperationState) -> None:
    """access `,` (`read` | `write`) `,` `locality` `<` integer `>` `,` (`instr` | `data`) access-types"""
    access = _access(parser, op)
    op.attributes["isWrite"] = _choice(parser, "read", "write")
    for literal in (",", "locality", "<"):
        parser.expect(literal)
    op.attributes["localityHint"] = number(parser, ir.I32)
    parser.expect(">")
    op.attributes["isDataCache"] = _choice(parser, "instr", "data")
    _add_access(op, access, _access_types(parser, op)[0])


def _choice(parser: CustomParser, false: str, true: str) -> ir.Attribute:
    """`,` (false | true)"""
    parser.expect(",")
    word = parser.peek_word()
    if word not in (false, true):
        raise parser.error(f"expected `{false}` or `{true}`")
    parser.accept(word)
    return ir.bool_attr(word == true)


def _transfer(parser: CustomParser, op: OperationState, maps: tuple[str, ...], counts: tuple[int, ...]) -> None:
    """(access `,`)+ use,+ `:` type,+, with an access and a type for each of `maps`"""
    accesses = []
    for name in maps:
        accesses.append(_access(parser, op, name))
        parser.expect(",")
    start, sizes = parser.position, parser.uses()
    if len(sizes) not in counts:
        raise parser.error(f"expected {' or '.join(map(str, counts))} values here", start)
    parser.accept(",")  # MLIR lets it pass
    for position, access in enumerate(accesses):
        parser.expect("," if position else ":")
        _add_access(op, access, parser.type())
    op.add_operands(sizes, ir.INDEX)


@parses("affine.dma_start")
def dma_start(parser: CustomParser, op: OperationState) -> None:
    """access `,` access `,` access `,` use (`,` use `,` use)? `:` type `,` type `,` type"""
    _transfer(parser, op, ("src_map", "dst_map", "tag_map"), (1, 3))


@parses("affine.dma_wait")
def dma_wait(parser: CustomParser, op: OperationState) -> None:
    """access `,` use `:` type"""
    _transfer(parser, op, ("tag_map",), (1,))


@parses("affine.if")
def conditional(parser: CustomParser, op: OperationState) -> None:
    """set variable-uses (`->` result-types)? region (`else` region)? attr-dict"""
    op.attributes["condition"] = condition = parser.attribute_of(ir.IntegerSetAttr, "an affine set")
    op.add_operands(variable_uses(parser, condition), ir.INDEX)
    op.add_results(parser.arrow_types())
    op.add_body(parser.region())
    if parser.accept_keyword("else"):
        op.add_body(parser.region())
    else:
        op.add_region()
    op.attribute_dictionary()


@parses("affine.for")
def for_loop(parser: CustomParser, op: OperationState) -> None:
    """value `=` bound `to` bound (`step` integer)? (`iter_args` assignments `->` result-types)? region attr-dict"""
    lower, upper = ("lowerBoundMap", "upperBoundMap") if op.field("step") else ("lower_bound", "upper_bound")
    counter = Argument(parser.argument_name(), ir.Value(ir.INDEX))
    parser.expect("=")
    op.attributes[lower] = _bound(parser, op, "max")
    parser.expect_keyword("to")
    op.attributes[upper] = _bound(parser, op, "min")
    op.attributes["step"] = _step(parser)
    names: list[Use] = []
    uses: list[Use] = []
    types: list[ir.Type] = []
    if parser.accept_keyword("iter_args"):
        names, uses = assignments(parser)
        parser.expect("->")
        types = parser.result_types()
    op.add_operands(uses, types)
    op.add_results(types)
    op.add_body(parser.region([counter, *typed_arguments(parser, names, types)]))
    op.attribute_dictionary()


def _bound(parser: CustomParser, op: OperationState, keyword: str) -> ir.AffineMapAttr:
    """bound ::= keyword? (use | integer | map variable-uses). A map of several results needs the keyword."""
    has_keyword, start = parser.accept_keyword(keyword), parser.position
    if parser.at("%"):
        op.add_operands([parser.use()], ir.INDEX)
        return ir.AffineMapAttr(0, 1, (ir.Symbol(0),))
    bound = parser.attribute() if parser.at("affine_map") else number(parser, ir.INDEX)
    if isinstance(bound, ir.IntegerAttr):
        op.add_operands([], ir.INDEX)
        return ir.AffineMapAttr(0, 0, (bound.value,))
    if not isinstance(bound, ir.AffineMapAttr):
        raise parser.error("expected a value, an integer or an affine map", start)
    if len(bound.results) > 1 and not has_keyword:
        raise parser.error(f"expected `{keyword}` before a map of several results", start)
    op.add_operands(variable_uses(parser, bound), ir.INDEX)
    return bound


def _step(parser: CustomParser) -> ir.Attribute:
    """(`step` integer)?"""
    if not parser.accept_keyword("step"):
        return ir.IntegerAttr(1, ir.INDEX)
    start, step = parser.position, number(parser, ir.INDEX)
    if not isinstance(step, ir.IntegerAttr) or step.value < 0:
        raise parser.error("expected a step that is not negative", start)
    return step


@parses("affine.parallel")
def parallel(parser: CustomParser, op: OperationState) -> None:
    """`(` value,* `)` `=` bounds `to` bounds steps reductions (`->` result-types)? region attr-dict"""
    counters = typed_arguments(parser, parser.delimited("(", parser.argument_name, ")"), ir.INDEX)
    parser.expect("=")
    _bounds(parser, op, "lower", "max")
    parser.expect_keyword("to")
    _bounds(parser, op, "upper", "min")
    op.attributes["steps"] = ir.integer_list(_steps(parser) if parser.accept_keyword("step") else [1] * len(counters))
    kinds = parser.delimited("(", lambda: _reduction(parser), ")") if parser.accept_keyword("reduce") else []
    op.attributes["reductions"] = ir.integer_list(kinds)
    op.add_results(parser.arrow_types())
    op.add_body(parser.region(counters))
    op.attribute_dictionary()


def _bounds(parser: CustomParser, op: OperationState, side: str, keyword: str) -> None:
    """bounds ::= `(` (affine-expr | keyword `(` affine-expr,* `)`),* `)`"""
    map = InlineMap(parser)
    groups = parser.delimited("(", lambda: map.read("()" if parser.accept_keyword(keyword) else ""), ")")
    stored = groups[:1] if len(set(groups)) == 1 else groups
    op.attributes[f"{side}BoundsMap"] = map.attribute
    op.attributes[f"{side}BoundsGroups"] = ir.dense_of(ir.TensorType((len(groups),), ir.I32), stored)
    op.add_operands(map.uses, ir.INDEX)


def _steps(parser: CustomParser) -> list[int]:
    """`(` affine-expr,* `)`, each of them constant"""
    start, map = parser.position, InlineMap(parser)
    map.read("()")
    steps = [step for each in map.results if (step := constant_of(each)) is not None]
    if len(steps) != len(map.results):
        raise parser.error("expected constant steps", start)
    return [ir.wrap_integer(each, ir.I64) for each in steps]


def _reduction(parser: CustomParser) -> int:
    """string-literal"""
    cases = load_schema("affine").enums.of("AtomicRMWKind")[parser.release].cases
    start, case = parser.position, parser.string()
    if case not in cases:
        raise parser.error(f"expected one of {', '.join(f'`{each}`' for each in cases)}", start)
    return cases[case]
