"""The custom syntax of the spirv dialect's control flow."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.common.branches import destinations, parse_destination, parse_switch_cases, print_destination
from irupgrade.text.ops.fields import number
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

from .names import ops
from .syntax_enums import bare, set_case

SYNTAX = Syntax()

SYNTAX.parses_directive("SwitchOpCases")(parse_switch_cases)


@SYNTAX.prints_directive("SwitchOpCases")
def print_switch_cases(printer: OpAsmPrinter, *_: object) -> None:
    """`default` `:` destination (`,` integer `:` destination)*"""
    default, *blocks = printer.op.successors
    literals = ir.integers_of(printer.op.attributes.get("literals")) or []
    targets = destinations(printer, blocks, printer.operands[2], "case_operand_segments")
    cases = [
        ("default", print_destination(printer, default, printer.operands[1])),
        *zip(literals, targets, strict=True),
    ]
    printer.attach(",\n  ".join(f"{literal}: {target}" for literal, target in cases) + "\n")


@SYNTAX.parses(*ops("BranchConditional"))
def parse_conditional_branch(parser: OpAsmParser, op: OperationState) -> None:
    """use (`[` integer,+ `]`)? `,` destination `,` destination"""
    op.add_operands([parser.use()], ir.I1)
    if parser.at("["):
        weights = parser.delimited("[", lambda: number(parser, ir.I32), "]")
        op.attributes["branch_weights"] = ir.ArrayAttr(tuple(weights))
    for _ in range(2):
        parser.expect(",")
        block, uses, types = parse_destination(parser)
        op.add_operands(uses, types)
        op.op.successors += (block,)


@SYNTAX.prints(*ops("BranchConditional"))
def print_conditional_branch(printer: OpAsmPrinter, op: ir.Op) -> None:
    """use (`[` integer,+ `]`)? `,` destination `,` destination"""
    condition, *passed = printer.operands
    weights = str(printer.take_integers("branch_weights")) if "branch_weights" in op.attributes else ""
    printer.write(printer.uses(condition), weights)
    for block, values in zip(op.successors, passed, strict=True):
        printer.attach(f", {print_destination(printer, block, values)}")


@SYNTAX.parses(*ops("mlir.loop", "mlir.selection"))
def parse_construct(parser: OpAsmParser, op: OperationState) -> None:
    """(`control` `(` case `)`)? (`->` type,+)? region"""
    control = "None"
    if parser.accept_keyword("control"):
        parser.expect("(")
        control = parser.peek_word()
        parser.accept(control)
        parser.expect(")")
    set_case(op, op.shape.attributes[0].name, control)
    op.add_results(parser.types() if op.shape.results and parser.accept("->") else [])
    op.add_region(parser.region())


@SYNTAX.prints(*ops("mlir.loop", "mlir.selection"))
def print_construct(printer: OpAsmPrinter, op: ir.Op) -> None:
    """(`control` `(` case `)`)? (`->` type,+)? region"""
    control = bare(printer, printer.shape.attributes[0].name)
    printer.write("" if control == "None" else f"control({control})")
    printer.write(f"-> {printer.types(op.results)}" if op.results else "", *op.regions)


@SYNTAX.parses(*ops("SpecConstantOperation"))
def parse_wrapped_op(parser: OpAsmParser, op: OperationState) -> None:
    """`wraps` generic-operation attr-dict. It is printed generically."""
    parser.expect_keyword("wraps")
    wrapped = parser.generic_operation()
    op.attribute_dictionary()
    body = op.op.add_region().add_block()
    body.insert(wrapped)
    body.insert(ir.Op(f"{op.op.dialect}.mlir.yield", wrapped.results))
    op.add_results([each.type for each in wrapped.results])
