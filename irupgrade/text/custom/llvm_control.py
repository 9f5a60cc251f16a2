"""The llvm dialect's calls and terminators."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.dialects.llvm.types import VOID, function_of, pointer_to
from irupgrade.text.ops.custom_parser import CustomParser
from irupgrade.text.ops.state import OperationState, Use, segment_sizes

from .branches import destination
from .functions import signature
from .lists import int64, uses_with_types
from .llvm_keywords import flag, optional_keywords, other_attributes
from .registry import directive, parses

FIRST_WITH_CALLEE_POINTER_TYPE = 17
FIRST_WITH_BRACKETS_IN_CASES = 17

Destination = tuple[ir.Block, list[Use], list[ir.Type]]


def _callee(parser: CustomParser, op: OperationState) -> list[Use]:
    """convention? tail-kind? (symbol-name | use) `(` use,* `)`"""
    optional_keywords(parser, op, "CConv", "TailCallKind")
    if parser.at("%"):
        return [parser.use(), *parser.uses("()")]
    op.attributes["callee"] = ir.SymbolRefAttr(parser.symbol_name())
    return parser.uses("()")


def _variadic_type(parser: CustomParser, op: OperationState) -> None:
    """(`vararg` `(` type `)`)?"""
    field = op.field("var_callee_type") or op.field("callee_type")
    if field and parser.accept_keyword("vararg"):
        parser.expect("(")
        op.attributes[field.name] = ir.TypeAttr(parser.type())
        parser.expect(")")


def _bundles(parser: CustomParser, op: OperationState) -> tuple[list[Use], list[ir.Type]]:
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


@directive("llvm.OpBundles")
def operand_bundles(parser: CustomParser, op: OperationState) -> tuple[object, ...]:
    return *_bundles(parser, op), None


def _call_type(parser: CustomParser, op: OperationState) -> ir.FunctionType:
    """function-type, in which since LLVM 21 each type may have a dictionary"""
    start = parser.position
    if op.field("arg_attrs"):
        found = signature(parser)
        if "->" not in parser.text[start : parser.last_end]:
            raise parser.error("expected `->`")
        found.add_attributes(op)
        type = ir.FunctionType(tuple(found.inputs), tuple(found.results))
    else:
        type = parser.function_type()
    if len(type.results) > 1:
        raise parser.error("expected a function with at most one result", start)
    return type


def _call_types(parser: CustomParser, op: OperationState, uses: list[Use], *, is_direct: bool) -> None:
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


@parses("llvm.call")
def call(parser: CustomParser, op: OperationState) -> None:
    """callee variadic-type bundles call-types"""
    uses = _callee(parser, op)
    _variadic_type(parser, op)
    bundled = _bundles(parser, op)
    _call_types(parser, op, uses, is_direct="callee" in op.attributes)
    op.add_operands(*bundled)


@parses("llvm.call_intrinsic")
def call_intrinsic(parser: CustomParser, op: OperationState) -> None:
    """string `(` use,* `)` bundles call-types"""
    op.attributes["intrin"] = ir.StringAttr(parser.string())
    uses, bundled = parser.uses("()"), _bundles(parser, op)
    _call_types(parser, op, uses, is_direct=True)
    op.add_operands(*bundled)


@parses("llvm.invoke")
def invoke(parser: CustomParser, op: OperationState) -> None:
    """callee `to` destination `unwind` destination variadic-type bundles call-types"""
    uses, destinations = _callee(parser, op), []
    for word in ("to", "unwind"):
        parser.expect_keyword(word)
        destinations.append(destination(parser))
    _variadic_type(parser, op)
    bundled = _bundles(parser, op)
    _call_types(parser, op, uses, is_direct="callee" in op.attributes)
    op.op.successors = tuple(block for block, _, _ in destinations)
    for _, passed, types in destinations:
        op.add_operands(passed, types)
    if op.field("op_bundle_sizes"):
        op.add_operands(*bundled)


@parses("llvm.landingpad")
def landing_pad(parser: CustomParser, op: OperationState) -> None:
    """`cleanup`? (`(` (`catch` | `filter`) use `:` type `)`)* `:` type"""
    flag(parser, op, "cleanup", "cleanup")
    while parser.accept("("):
        if not (parser.accept_keyword("catch") or parser.accept_keyword("filter")):
            raise parser.error("expected `catch` or `filter`")
        op.add_operands([parser.use()], parser.colon_type())
        parser.expect(")")
    op.add_results([parser.colon_type()])


@parses("llvm.return")
def return_value(parser: CustomParser, op: OperationState) -> None:
    """use? attr-dict (`:` type)?"""
    uses = parser.uses()
    op.attribute_dictionary()
    op.add_operands(uses, [parser.colon_type()] if uses else [])


def _joined(
    parser: CustomParser, op: OperationState, sizes: str, destinations: list[Destination]
) -> tuple[list[ir.Block], list[Use], list[ir.Type]]:
    """Notes in the attribute `sizes` how many of the operands go to each block."""
    op.attributes[sizes] = segment_sizes([len(uses) for _, uses, _ in destinations], parser.release, ir.TensorType)
    return (
        [block for block, _, _ in destinations],
        [use for _, uses, _ in destinations for use in uses],
        [type for _, _, types in destinations for type in types],
    )


@directive("llvm.SwitchOpCases")
def switch_cases(parser: CustomParser, op: OperationState, flag_types: list[ir.Type]) -> tuple[object, ...]:
    """`[` (integer `:` destination),* `]`. Until LLVM 16 the brackets belong to the format."""
    type = flag_types[0]
    if not isinstance(type, ir.IntegerType):
        raise parser.error("expected the value to be an integer", op.start)

    def case() -> tuple[int, Destination]:
        value = ir.wrap_integer(int64(parser), type)
        parser.expect(":")
        return value, destination(parser)

    if parser.release >= FIRST_WITH_BRACKETS_IN_CASES:
        cases = parser.delimited("[", case, "]")
    else:
        cases = [] if parser.at("]") else parser.separated(case)
    values = ir.dense_of(ir.VectorType((len(cases),), type), [value for value, _ in cases]) if cases else None
    return values, *_joined(parser, op, "case_operand_segments", [each for _, each in cases])


@directive("llvm.IndirectBrOpSucessors")
def indirect_destinations(parser: CustomParser, op: OperationState, address_types: list[ir.Type]) -> tuple[object, ...]:
    """`[` destination,* `]`"""
    return _joined(parser, op, "indbr_operand_segments", parser.delimited("[", lambda: destination(parser), "]"))
