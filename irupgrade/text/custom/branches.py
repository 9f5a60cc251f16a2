"""Control flow that several dialects share."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.custom_parser import CustomParser
from irupgrade.text.ops.state import OperationState, Use, segment_sizes

from .lists import assignments, typed_arguments, uses_with_types


def destination(parser: CustomParser) -> tuple[ir.Block, list[Use], list[ir.Type]]:
    """destination ::= block (`(` use,* `:` type,* `)`)?"""
    block = parser.successor()
    uses, types = uses_with_types(parser) if parser.at("(") else ([], [])
    return block, uses, types


def switch_cases(parser: CustomParser, op: OperationState, flag_types: list[ir.Type]) -> tuple[object, ...]:
    """`default` `:` destination (`,` integer `:` destination)*"""
    if not isinstance(flag_types[0], ir.IntegerType):
        raise parser.error("expected the flag to be an integer", op.start)
    parser.expect_keyword("default")
    parser.expect(":")
    default, values, cases = destination(parser), [], []
    while parser.accept(","):
        values.append(ir.wrap_integer(parser.integer(), flag_types[0]))
        parser.expect(":")
        cases.append(destination(parser))
    op.attributes["case_operand_segments"] = segment_sizes(
        [len(each[1]) for each in cases], parser.release, ir.TensorType
    )
    return (
        *default,
        ir.dense_of(ir.VectorType((len(values),), flag_types[0]), values) if values else None,
        [block for block, _, _ in cases],
        [use for _, uses, _ in cases for use in uses],
        [type for _, _, types in cases for type in types],
    )


def while_loop(parser: CustomParser, op: OperationState) -> None:
    """assignments? `:` function-type region `do` region attr-dict-with-keyword"""
    names, uses = assignments(parser) if parser.at("(") else ([], [])
    parser.expect(":")
    type = parser.function_type()
    op.add_operands(uses, type.inputs)
    op.add_results(type.results)
    op.add_region(parser.region(typed_arguments(parser, names, type.inputs)))
    parser.expect_keyword("do")
    op.add_region(parser.region())
    op.attribute_dictionary(keyword=True)
