"""Control flow that several dialects share."""

from __future__ import annotations

from collections.abc import Sequence

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser, Use
from irupgrade.text.ops.asm_printer import OpAsmPrinter, split
from irupgrade.text.ops.state import OperationState, segment_sizes

from .lists import assignments, typed_arguments, uses_with_types


def parse_destination(parser: OpAsmParser) -> tuple[ir.Block, list[Use], list[ir.Type]]:
    """destination ::= block (`(` use,* `:` type,* `)`)?"""
    block = parser.successor()
    uses, types = uses_with_types(parser) if parser.at("(") else ([], [])
    return block, uses, types


def print_destination(printer: OpAsmPrinter, block: ir.Block, values: Sequence[ir.Value]) -> str:
    """destination ::= block uses-and-types?"""
    return printer.name(block) + printer.uses_and_types(values)


def parse_switch_cases(parser: OpAsmParser, op: OperationState, flag_types: list[ir.Type]) -> tuple[object, ...]:
    """`default` `:` destination (`,` integer `:` destination)*"""
    if not isinstance(flag_types[0], ir.IntegerType):
        raise parser.error("expected the flag to be an integer", op.start)
    parser.expect_keyword("default")
    parser.expect(":")
    default, values, cases = parse_destination(parser), [], []
    while parser.accept(","):
        values.append(ir.wrap_integer(parser.integer(), flag_types[0]))
        parser.expect(":")
        cases.append(parse_destination(parser))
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


def print_switch_cases(printer: OpAsmPrinter, *_: object) -> None:
    """`default` `:` destination (`,` integer `:` destination)*"""
    default, *blocks = printer.op.successors
    values = ir.integers_of(printer.op.attributes.get("case_values")) or []
    targets = destinations(printer, blocks, printer.operands[2], "case_operand_segments")
    cases = [("default", print_destination(printer, default, printer.operands[1])), *zip(values, targets, strict=True)]
    printer.attach(",".join(f"\n  {value}: {target}" for value, target in cases) + "\n")


def parse_while_loop(parser: OpAsmParser, op: OperationState) -> None:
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


def print_while_loop(printer: OpAsmPrinter, op: ir.Op) -> None:
    """assignments? `:` function-type region `do` region attr-dict-with-keyword"""
    condition, body = op.regions
    printer.write(printer.assignments(condition.entry.arguments, op.operands) if op.operands else "")
    printer.write(":", printer.signature(), condition, "do", body)
    printer.dictionary("attributes")


def destinations(
    printer: OpAsmPrinter, blocks: Sequence[ir.Block], values: Sequence[ir.Value], sizes: str
) -> list[str]:
    """The attribute `sizes` says how many of the values go to each block."""
    return [
        print_destination(printer, *each)
        for each in zip(blocks, split(values, printer.take_integers(sizes)), strict=True)
    ]
