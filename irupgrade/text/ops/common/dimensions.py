"""A shape that is written without a type."""

from __future__ import annotations

import re

from irupgrade import ir
from irupgrade.text.ops.asm_parser import OpAsmParser
from irupgrade.text.ops.asm_printer import OpAsmPrinter
from irupgrade.text.ops.state import OperationState
from irupgrade.text.ops.syntax import Syntax

SYNTAX = Syntax()

_DIMENSIONS = re.compile(r"\[\s*\]|(?:\d{1,18}|\?)(?:\s*x\s*(?:\d{1,18}|\?))*")


@SYNTAX.parses_directive("DimensionList")
def parse_dimension_list(parser: OpAsmParser, op: OperationState) -> ir.Attribute:
    """`[` `]` | size (`x` size)*"""
    sizes = re.findall(r"\d+|\?", parser.expect_pattern(_DIMENSIONS, "a list of dimensions")[0])
    return ir.i64_array([ir.DYNAMIC if size == "?" else int(size) for size in sizes])


@SYNTAX.prints_directive("DimensionList")
def print_dimension_list(printer: OpAsmPrinter, shape: ir.Attribute) -> None:
    """`[` `]` | size (`x` size)*"""
    printer.write("x".join("?" if size == ir.DYNAMIC else str(size) for size in ir.integers_of(shape) or ()) or "[]")
